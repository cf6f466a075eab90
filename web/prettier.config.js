// The layout of the C code, as far as JavaScript has it.
export default {printWidth: 120, tabWidth: 4, singleQuote: true, bracketSpacing: false};
