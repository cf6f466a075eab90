import {defineConfig} from 'vite';
import {karst} from 'vite-plugin-karst';

export default defineConfig({
    plugins: [karst()],
    build: {rolldownOptions: {input: ['index.html', 'lite.html']}},
});
