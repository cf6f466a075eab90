import type {Address, Status} from './core.js';

/** The exports of world.wasm, which wasm/Makefile reads from here. */
export interface WorldCalls {
    web_world_open: (
        index: Address,
        size: number,
        folder: Address,
        budget: number,
        host: Address,
        error: Address,
    ) => Status;
    web_world_info: (world: Address) => void;
    web_world_next_request: (world: Address, request: Address) => number;
    web_world_has_area: (world: Address, west: number, south: number, east: number, north: number) => number;
    karst_world_has_ray: (world: Address, ray: Address, hit: Address) => number;
    karst_world_set_focus: (world: Address, focuses: Address, count: number, error: Address) => Status;
    karst_world_update: (world: Address, error: Address) => Status;
    karst_world_retry: (world: Address) => void;
    karst_world_give_tile: (world: Address, ticket: number, bytes: Address, size: number) => void;
    karst_world_fail_tile: (world: Address, ticket: number, reason: Address) => void;
}
