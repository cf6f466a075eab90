/**
 * The exports of core.wasm, which wasm/Makefile reads from here. `karst_` functions are those of include/karst/, where
 * a struct is passed by its address, and returned through a first parameter. `web_` functions are in wasm/core/.
 */
export type Address = number;
export type Status = number;
type Terrain = Address;
type Flag = number;

export interface Core {
    readonly memory: WebAssembly.Memory;
    readonly __indirect_function_table: WebAssembly.Table;
    _initialize(): void;
    malloc: (size: number) => Address;
    free: (memory: Address) => void;

    web_host: () => Address;
    web_document_read: (path: Address, text: Address, size: number, forWorld: Flag, error: Address) => Status;
    web_document_list: (document: Address, purpose: number) => void;
    web_document_fill: (document: Address, purpose: number, error: Address) => Status;
    web_document_build: (document: Address, error: Address) => Status;
    web_image_allocate: (
        decoding: Address,
        width: number,
        height: number,
        channels: number,
        type: number,
        error: Address,
    ) => Status;
    karst_document_destroy: (document: Address) => void;

    web_terrain_info: (terrain: Terrain) => void;
    web_terrain_place: (terrain: Terrain, position: Address, scale: Address, yaw: number, error: Address) => Status;
    karst_layer_name: (terrain: Terrain, layer: number) => Address;
    karst_local_to_world: (result: Address, terrain: Terrain, point: Address) => void;
    karst_world_to_local: (result: Address, terrain: Terrain, point: Address) => void;
    karst_world_to_sample: (result: Address, terrain: Terrain, x: number, z: number) => void;
    karst_sample_to_world: (result: Address, terrain: Terrain, x: number, z: number) => void;
    karst_terrain_bounds: (result: Address, terrain: Terrain) => void;

    karst_height_range: (result: Address, terrain: Terrain, corner: Address, opposite: Address) => void;
    karst_raycast: (terrain: Terrain, ray: Address, hit: Address) => Flag;
    karst_line_of_sight: (terrain: Terrain, from: Address, to: Address) => Flag;
    karst_sweep_capsule: (terrain: Terrain, path: Address, capsule: Address, hit: Address) => Flag;

    karst_height_at_batch: (terrain: Terrain, points: Address, count: number, heights: Address) => void;
    karst_normal_at_batch: (terrain: Terrain, points: Address, count: number, normals: Address) => void;
    karst_slope_at_batch: (terrain: Terrain, points: Address, count: number, slopes: Address) => void;
    karst_hole_at_batch: (terrain: Terrain, points: Address, count: number, holes: Address) => void;
    karst_weights_at_batch: (terrain: Terrain, points: Address, count: number, weights: Address) => void;
    karst_layer_at_batch: (terrain: Terrain, points: Address, count: number, layers: Address) => void;
    karst_floor_at_batch: (terrain: Terrain, points: Address, count: number, heights: Address) => void;
    karst_solid_at_batch: (terrain: Terrain, points: Address, count: number, solid: Address) => void;
    karst_surface_weights_at_batch: (terrain: Terrain, points: Address, count: number, weights: Address) => void;
    karst_raycast_batch: (terrain: Terrain, rays: Address, count: number, hits: Address) => number;
    karst_line_of_sight_batch: (terrain: Terrain, from: Address, to: Address, count: number, clear: Address) => number;

    karst_read_heights: (terrain: Terrain, samples: Address, step: number, heights: Address) => void;
    karst_read_control: (terrain: Terrain, texels: Address, step: number, map: number, rgba: Address) => void;

    karst_terrain_set_heights: (terrain: Terrain, samples: Address, heights: Address, error: Address) => Status;
    karst_terrain_set_weights: (
        terrain: Terrain,
        layer: number,
        texels: Address,
        weights: Address,
        error: Address,
    ) => Status;
    karst_terrain_set_holes: (terrain: Terrain, cells: Address, holes: Address, error: Address) => Status;
    web_terrain_listen: (terrain: Terrain) => void;
    web_terrain_commit: (terrain: Terrain, error: Address) => Status;
    karst_terrain_discard: (terrain: Terrain) => void;
    karst_terrain_encode_edits: (terrain: Terrain, bytes: Address, capacity: number) => number;
    karst_terrain_encode_state: (terrain: Terrain, bytes: Address, capacity: number) => number;
    karst_terrain_decode_edits: (terrain: Terrain, bytes: Address, size: number, error: Address) => Status;
    karst_terrain_hash: (terrain: Terrain) => bigint;

    web_brush_put: (terrain: Terrain, holder: Address, id: bigint, error: Address) => Status;
    karst_terrain_move_brush: (terrain: Terrain, id: bigint, position: Address, error: Address) => Status;
    karst_terrain_remove_brush: (terrain: Terrain, id: bigint, error: Address) => Status;
    karst_terrain_next_brush: (terrain: Terrain, after: bigint) => bigint;
    web_terrain_dab: (
        terrain: Terrain,
        tool: number,
        position: Address,
        radius: number,
        softness: number,
        strength: number,
        layer: number,
        error: Address,
    ) => Status;
    karst_sculpt_encode: (terrain: Terrain, bytes: Address, capacity: number) => number;

    web_collider_heightfield: (
        terrain: Terrain,
        samples: Address,
        stride: number,
        conventions: number,
        error: Address,
    ) => Status;
    karst_heightfield_destroy: (heightfield: Address) => void;
    web_collider_mesh: (
        terrain: Terrain,
        samples: Address,
        stride: number,
        conventions: number,
        cavesAlone: Flag,
        error: Address,
    ) => Status;
    karst_mesh_destroy: (mesh: Address) => void;
    web_chunk_size: (terrain: Terrain, x: number, z: number, level: number) => void;
    web_chunk_write: (
        terrain: Terrain,
        x: number,
        z: number,
        level: number,
        conventions: number,
        origin: Address,
        sealSkirts: Flag,
        arrays: Address,
        error: Address,
    ) => Status;
    karst_chunk_bounds: (result: Address, terrain: Terrain, x: number, z: number) => void;
    karst_chunk_view_create: (terrain: Terrain, view: Address, error: Address) => Status;
    web_view_update: (
        view: Address,
        terrain: Terrain,
        position: Address,
        matrix: Address,
        lodBias: number,
        conventions: number,
        states: Address,
        error: Address,
    ) => Status;
    karst_chunk_view_destroy: (view: Address) => void;
}
