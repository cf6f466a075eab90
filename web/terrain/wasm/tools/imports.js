// Prints the functions and data that the shared libraries named on the command line import, one a line.
import {readFileSync} from 'node:fs';

const names = process.argv
    .slice(2)
    .flatMap((path) => WebAssembly.Module.imports(new WebAssembly.Module(readFileSync(path))))
    .filter(({kind, module}) => kind === 'function' || module.startsWith('GOT.'))
    .map(({name}) => name);
console.log([...new Set(names)].sort().join('\n'));
