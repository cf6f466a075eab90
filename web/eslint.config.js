// For all TypeScript and JavaScript in the repository. scripts/lint runs it from the top folder.
import js from '@eslint/js';
import {defineConfig} from 'eslint/config';
import globals from 'globals';
import typescript from 'typescript-eslint';

export default defineConfig(
    js.configs.recommended,
    {
        languageOptions: {globals: {...globals.node, ...globals.browser}},
        rules: {curly: 'error', eqeqeq: 'error', 'prefer-const': 'error'},
    },
    {
        files: ['**/*.ts', '**/*.tsx'],
        extends: [typescript.configs.strictTypeChecked],
        languageOptions: {parserOptions: {projectService: true, tsconfigRootDir: import.meta.dirname}},
        rules: {'@typescript-eslint/restrict-template-expressions': ['error', {allowNumber: true}]},
    },
);
