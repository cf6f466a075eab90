// What a fragment of TypeScript in the manual may use without declaring it.
declare const terrain: import('karst-terrain').Terrain;
declare const objects: import('karst-terrain/objects').Objects;
declare const createHit: typeof import('karst-terrain').createHit;
declare const renderer: import('karst-terrain/render').Renderer;
declare const canvas: HTMLCanvasElement;
declare const eye: import('karst-terrain').Vec3, direction: import('karst-terrain').Vec3;
declare function reload(change: unknown): void;
