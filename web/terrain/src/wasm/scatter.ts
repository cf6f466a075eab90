import type {Address, Status} from './core.js';

/** The exports of scatter.wasm, which wasm/Makefile reads from here. */
export interface ScatterCalls {
    web_scatter_create: (terrain: Address, document: Address, error: Address) => Status;
    web_scatter_query: (
        scatter: Address,
        host: Address,
        entry: number,
        x0: number,
        z0: number,
        x1: number,
        z1: number,
        error: Address,
    ) => Status;
}
