// Meshes each tile, gives it materials, and passes it to the writer of its format.
#include "core/base/host.h"
#include "core/base/maths.h"
#include "core/base/region.h"
#include "files/export/cave_textures.h"
#include "files/export/job.h"
#include "files/export/scene.h"
#include "files/export/texture_bake.h"
#include "files/export/water.h"
#include "karst/adaptive.h"

#include <float.h>
#include <string.h>

typedef struct mesh_export {
    karst_export_job *job;
    karst_adaptive_desc mesher;
    karst_texture_bake bake;
    export_scatter selection;
    uint32_t texture_size; /**< 0 when none is baked. */
    uint32_t written_tiles;
    uint64_t triangles;
    bool lacks_volumes;
} mesh_export;

static uint32_t pick_texture_size(const karst_export_job *job, karst_region cells) {
    if (job->desc.content != KARST_EXPORT_GROUND || job->desc.texture_size >= 0) {
        return job->desc.content == KARST_EXPORT_GROUND ? (uint32_t)job->desc.texture_size : 0;
    }
    int32_t size = 64;
    while (size < 2 * max_int(cells.width, cells.depth) && size < 2048) {
        size *= 2;
    }
    return (uint32_t)size;
}

/** With square pixels, as nearly as can be. */
static export_grid texture_grid(const mesh_export *out, karst_region cells) {
    const double width = cells.width * out->job->info->spacing_x;
    const double depth = cells.depth * out->job->info->spacing_z;
    const double density = out->texture_size / max_double(width, depth);
    return (export_grid){.width = (uint32_t)max_double(width * density + 0.5, 1),
                         .height = (uint32_t)max_double(depth * density + 0.5, 1),
                         .cells = cells};
}

/** Undoes the float's rounding at a sample, so that a tile's edges are at exactly 0 and 1. */
static double uv_to_samples(float uv, int32_t samples) {
    const double place = (double)uv * (samples - 1), nearest = floor(place + 0.5);
    return fabs(place - nearest) <= place * FLT_EPSILON ? nearest : place;
}

static void stretch_uvs_over_tile(const karst_terrain_info *info, karst_region cells, karst_mesh *mesh) {
    for (float *uv = mesh->uvs; uv < mesh->uvs + 2 * (size_t)mesh->vertex_count; uv += 2) {
        uv[0] = (float)((uv_to_samples(uv[0], info->samples_x) - cells.x) / cells.width);
        uv[1] = (float)((uv_to_samples(uv[1], info->samples_z) - cells.z) / cells.depth);
    }
}

static karst_status bake_surface(mesh_export *out, karst_mesh *mesh, export_surface *surface) {
    karst_export_job *job = out->job;
    const export_grid grid = texture_grid(out, out->mesher.cells);
    stretch_uvs_over_tile(job->info, grid.cells, mesh);
    karst_image image = {0};
    karst_status status = karst_bake_color(&out->bake, &grid, &image);
    status = status == KARST_OK ? karst_png_encode(&image, &job->host, &surface->color_png, job->error) : status;
    karst_image_release(&image, &job->host);
    karst_mesh ground_mesh = *mesh;
    ground_mesh.triangle_count = surface->triangle_count;
    status = status == KARST_OK ? karst_bake_normals(&out->bake, &grid, &ground_mesh, &image) : status;
    status = status == KARST_OK ? karst_png_encode(&image, &job->host, &surface->normal_png, job->error) : status;
    karst_image_release(&image, &job->host);
    return status;
}

/** Whether at least two corners lie on the heightfield. The textures that are baked from above suit no other triangle.
 */
static bool is_on_ground(const karst_export_job *job, const karst_mesh *mesh, const uint32_t corners[3]) {
    const karst_terrain_info *info = job->info;
    const bool has_caves = karst_terrain_get_info(job->source)->cave_triangle_count > 0;
    int off_ground = 0;
    for (int i = 0; has_caves && i < 3; i++) {
        const float *uv = mesh->uvs + 2 * (size_t)corners[i];
        const karst_vec3 ground = karst_sample_to_world(job->terrain, (double)uv[0] * (info->samples_x - 1),
                                                        (double)uv[1] * (info->samples_z - 1));
        const double height = mesh->origin.y + mesh->positions[3 * (size_t)corners[i] + 1];
        off_ground += fabs(height - karst_point_to_local(job->terrain, ground).y) >
                      min_double(info->spacing_x, info->spacing_z) / 2;
    }
    return off_ground < 2;
}

/** A triangle's material: 0 for the baked textures, or else its layer plus 1. */
static uint32_t material_of(const mesh_export *out, const karst_mesh *mesh, const uint32_t corners[3],
                            uint32_t triangle) {
    return out->texture_size > 0 && is_on_ground(out->job, mesh, corners) ? 0 : 1U + mesh->layers[triangle];
}

/** Sorts the indices by material, which leaves the mesh's own `layers` stale, and gives each a surface. */
static karst_status assign_materials(mesh_export *out, karst_mesh *mesh, export_part *part, export_surface *surfaces) {
    karst_export_job *job = out->job;
    uint32_t(*unsorted)[3] = karst_duplicate(&job->host, mesh->indices, mesh->triangle_count, sizeof *unsorted);
    if (unsorted == NULL) {
        return KARST_FAIL_MEMORY(job->error);
    }
    uint32_t places[1 + KARST_MAX_LAYERS] = {0};
    for (uint32_t i = 0; i < mesh->triangle_count; i++) {
        places[material_of(out, mesh, unsorted[i], i)]++;
    }
    if (places[0] > 0) {
        surfaces[part->surface_count++] =
            (export_surface){.name = part->name, .triangle_count = places[0], .color = {1, 1, 1}};
    }
    uint32_t first = places[0];
    places[0] = 0;
    karst_status status = KARST_OK;
    for (uint32_t layer = 0; layer < job->info->layer_count; layer++) {
        const uint32_t triangles = places[1 + layer];
        if (triangles > 0) {
            surfaces[part->surface_count++] = (export_surface){.name = karst_layer_name(job->terrain, layer),
                                                               .first_triangle = first,
                                                               .triangle_count = triangles,
                                                               .color = out->bake.layers[layer].average};
            if (status == KARST_OK && out->texture_size > 0) {
                status = karst_cave_texture(&out->bake, layer, out->texture_size, &surfaces[part->surface_count - 1]);
            }
        }
        places[1 + layer] = first;
        first += triangles;
    }
    for (uint32_t i = 0; i < mesh->triangle_count; i++) {
        memcpy(mesh->indices + 3 * (size_t)places[material_of(out, mesh, unsorted[i], i)]++, unsorted[i],
               sizeof *unsorted);
    }
    karst_release(&job->host, unsorted);
    return status == KARST_OK && places[0] > 0 ? bake_surface(out, mesh, surfaces) : status;
}

/** Writes a tile's ground, which may be NULL, and any water that goes with it. */
static karst_status write_scene(mesh_export *out, const export_part *ground, const char *suffix) {
    karst_export_job *job = out->job;
    export_water water = {0};
    const bool wants_water = job->desc.content == KARST_EXPORT_GROUND || job->desc.content == KARST_EXPORT_WATER;
    karst_status status = wants_water ? karst_export_water_mesh(job, out->mesher.cells, &water) : KARST_OK;
    const export_surface surface = {.name = "lakes_and_rivers",
                                    .triangle_count = water.mesh.triangle_count,
                                    .color = {0.02, 0.09, 0.12},
                                    .is_water = true};
    const export_part parts[] = {ground ? *ground : (export_part){0},
                                 {karst_export_text(job, "water%s", suffix), &water.mesh, &surface, 1}};
    const export_scene scene = {parts + !ground, (uint32_t)(!!ground + (surface.triangle_count > 0)), &out->selection};
    if (status == KARST_OK && scene.part_count > 0) {
        const char *stem = karst_export_text(job, "%s%s", job->stem, suffix);
        status = job->format == EXPORT_GLB ? karst_export_glb(job, stem, &scene) : karst_export_obj(job, stem, &scene);
        out->written_tiles++;
        out->triangles += surface.triangle_count;
    }
    karst_export_water_release(job, &water);
    return status;
}

static karst_status write_mesh(mesh_export *out, karst_mesh *mesh, const char *suffix) {
    karst_export_job *job = out->job;
    const char *name = karst_export_text(job, "%s%s", job->name, suffix);
    export_surface surfaces[1 + KARST_MAX_LAYERS] = {{0}};
    export_part ground = {name, mesh, surfaces, 0};
    karst_status status = assign_materials(out, mesh, &ground, surfaces);
    karst_mesh mapped = {0};
    for (uint32_t i = 0; status == KARST_OK && i < ground.surface_count && ground.mesh == mesh; i++) {
        if (surfaces[i].repeat > 0) {
            status = karst_cave_uvs(job, &ground, &mapped);
            ground.mesh = &mapped;
        }
    }
    status = status == KARST_OK ? karst_export_scatter_gather(&out->selection, job, out->mesher.cells) : status;
    status = status == KARST_OK ? write_scene(out, &ground, suffix) : status;
    karst_cave_uvs_release(job, &mapped);
    for (uint32_t i = 0; i < ground.surface_count; i++) {
        karst_bytes_release(&surfaces[i].color_png, &job->host);
    }
    karst_bytes_release(&surfaces[0].normal_png, &job->host);
    return status;
}

/** Moves a mesh of the source into the space of the exported region, with UVs that span the region. */
static void move_to_region(const karst_export_job *job, karst_mesh *mesh) {
    stretch_uvs_over_tile(karst_terrain_get_info(job->source), job->cells, mesh);
    for (float *position = mesh->positions; position < mesh->positions + 3 * (size_t)mesh->vertex_count;
         position += 3) {
        position[0] = (float)(position[0] - job->centre.x);
        position[2] = (float)(position[2] + job->centre.z);
    }
}

/** A region's copy lacks the free-standing volumes, so a source that has any is meshed itself. */
static karst_status mesh_tile(mesh_export *out, karst_mesh **mesh) {
    karst_export_job *job = out->job;
    karst_adaptive_desc mesher = out->mesher;
    const karst_region in_source = {job->cells.x + mesher.cells.x, job->cells.z + mesher.cells.z, mesher.cells.width,
                                    mesher.cells.depth};
    bool from_source = false;
    if (job->piece != NULL && job->level == 0 && karst_export_has_volumes(job)) {
        KARST_TRY(karst_export_load_cells(job, region_grow(in_source, 1), &from_source));
        out->lacks_volumes |= !from_source;
    }
    const karst_terrain *terrain = from_source ? job->source : job->terrain;
    mesher.cells = from_source ? in_source : mesher.cells;
    KARST_TRY(job->desc.content == KARST_EXPORT_OCCLUDER ? karst_occluder_mesh(terrain, &mesher, mesh, job->error)
                                                         : karst_adaptive_mesh(terrain, &mesher, mesh, job->error));
    if (from_source) {
        move_to_region(job, *mesh);
    }
    return KARST_OK;
}

static karst_status write_tile(mesh_export *out, uint32_t x, uint32_t z) {
    karst_export_job *job = out->job;
    out->mesher.cells = karst_export_tile_cells(job, x, z);
    if (job->desc.content == KARST_EXPORT_WATER) {
        return write_scene(out, NULL, karst_export_tile_suffix(job, x, z));
    }
    karst_mesh *mesh;
    KARST_TRY(mesh_tile(out, &mesh));
    karst_status status = KARST_OK;
    if (mesh->triangle_count > 0) {
        status = write_mesh(out, mesh, karst_export_tile_suffix(job, x, z));
        out->triangles += mesh->triangle_count;
    }
    karst_mesh_destroy(mesh);
    return status;
}

static karst_status write_tiles(mesh_export *out) {
    karst_export_job *job = out->job;
    const uint32_t tiles = job->desc.tiles_x * job->desc.tiles_z;
    for (uint32_t i = 0; i < tiles; i++) {
        KARST_TRY(write_tile(out, i % job->desc.tiles_x, i / job->desc.tiles_x));
    }
    if (out->written_tiles == 0) {
        return KARST_FAIL(job->error, KARST_INVALID, EXPORT_CODE_EMPTY, "there is nothing to export: %s",
                          job->desc.content == KARST_EXPORT_WALKABLE
                              ? "no ground is level enough to walk on; allow a steeper slope"
                          : job->desc.content == KARST_EXPORT_WATER ? "there is no lake or river"
                                                                    : "every cell is a hole");
    }
    if (out->lacks_volumes) {
        karst_export_warn(job, "free-standing volumes are left out where a tile exceeds the world's budget; ask for "
                               "more --tiles, or a larger --budget");
    }
    if (out->written_tiles < tiles) {
        NOTE(job, "Empty tiles left out", "%u", tiles - out->written_tiles);
    }
    NOTE(job, "Triangles", "%llu", (unsigned long long)out->triangles);
    if (out->selection.entry_count > 0) {
        NOTE(job, "Instances", "%llu", (unsigned long long)out->selection.total);
    }
    NOTE(job, "Largest error", "%s m%s", DECIMAL(out->mesher.max_error),
         job->level > 0 ? " from the samples taken" : "");
    return KARST_OK;
}

karst_status karst_export_meshes(karst_export_job *job) {
    const karst_region first_tile = karst_export_tile_cells(job, 0, 0);
    mesh_export out = {
        .job = job, .mesher = karst_adaptive_desc_default(), .texture_size = pick_texture_size(job, first_tile)};
    out.mesher.conventions = KARST_RIGHT_HANDED;
    out.mesher.max_error = karst_export_max_error(job);
    out.mesher.max_slope = job->desc.content == KARST_EXPORT_WALKABLE ? job->desc.max_slope : 90;
    out.mesher.host = &job->host;

    job->paints_ground_mesh = true;
    const export_grid grid = texture_grid(&out, first_tile);
    karst_status status = karst_texture_bake_start(&out.bake, job, &grid);
    status = status == KARST_OK ? karst_export_scatter_start(&out.selection, job) : status;
    status = status == KARST_OK ? write_tiles(&out) : status;
    karst_export_scatter_release(&out.selection, job);
    karst_texture_bake_release(&out.bake);
    return status;
}
