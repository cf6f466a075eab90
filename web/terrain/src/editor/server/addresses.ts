/** Addresses of assets, which count from the asset root. */

export const isDocument = (address: string): boolean => /\.terrain\.json$/i.test(address);
export const isSculptFile = (address: string): boolean => /\.terrain\.sculpt$/i.test(address);
export const sculptAddressOf = (document: string): string => document.replace(/\.json$/i, '.sculpt');

/** The address of a file that a document names. */
export function resolveAddress(document: string, name: string): string {
    const parts = name.startsWith('/') ? [] : document.split('/').slice(0, -1);
    for (const part of name.split('/')) {
        if (part === '..') {
            parts.pop();
        } else if (part && part !== '.') {
            parts.push(part);
        }
    }
    return parts.join('/');
}

/** How a document names a file. */
export function relativeAddress(document: string, address: string): string {
    const [from, to] = [document.split('/').slice(0, -1), address.split('/')];
    const shared = [...from, ''].findIndex((part, i) => part !== to[i]);
    return [...from.slice(shared).map(() => '..'), ...to.slice(shared)].join('/');
}
