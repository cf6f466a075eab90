#include "files/export/water.h"

#include "core/base/host.h"
#include "core/base/region.h"
#include "core/water/mesh.h"

/** A world's water is meshed a part at a time, so that only one part's ground need be in memory. */
enum { PART_SHIFT = 8 };
#define NO_VERTEX UINT32_MAX
#define SURFACE_ERROR 0.02F /**< Metres. */

/** What a flow map's brightest red and green, and its brightest blue, stand for. */
#define FASTEST_FLOW 6.0
#define DEEPEST_WATER 10.0

/** One part's mesh, as it is copied into a tile's. */
typedef struct mesh_copy {
    const karst_export_job *job;
    karst_region cells;
    const karst_water_mesh *part;
    uint32_t *numbers; /**< For each of the part's vertices, its place in the tile's mesh. */
    karst_mesh *mesh;
} mesh_copy;

static uint32_t copy_vertex(const mesh_copy *work, uint32_t index) {
    if (work->numbers[index] != NO_VERTEX) {
        return work->numbers[index];
    }
    const karst_terrain_info *info = work->job->info;
    const karst_water_vertex *vertex = &work->part->vertices[index];
    const size_t number = work->numbers[index] = work->mesh->vertex_count++;
    const double x = work->part->origin.x + vertex->position[0] - work->job->centre.x;
    // The exported ground is simplified by up to a tenth of its spacing, and must not cover a river that lies on it.
    const float y = vertex->position[1] + vertex->draped * (float)(info->spacing_x / 8);
    const double z = work->part->origin.z + vertex->position[2] + work->job->centre.z;
    const float speed = sqrtf(vertex->flow[0] * vertex->flow[0] + vertex->flow[1] * vertex->flow[1]);
    const float fall = speed > 0 ? vertex->slope / speed : 0;
    const float up = 1 / sqrtf(1 + fall * speed * fall * speed);
    memcpy(work->mesh->positions + 3 * number, (float[3]){(float)x, y, (float)z}, sizeof(float[3]));
    memcpy(work->mesh->normals + 3 * number, (float[3]){fall * vertex->flow[0] * up, up, fall * vertex->flow[1] * up},
           sizeof(float[3]));
    work->mesh->uvs[2 * number] =
        (float)(((x + info->width / 2) / info->spacing_x - work->cells.x) / work->cells.width);
    work->mesh->uvs[2 * number + 1] =
        (float)(((info->depth / 2 - z) / info->spacing_z - work->cells.z) / work->cells.depth);
    return (uint32_t)number;
}

/** False when memory runs out. */
static bool copy_triangles(const mesh_copy *work) {
    const karst_water_mesh *part = work->part;
    uint32_t *indices = work->mesh->indices + 3 * (size_t)work->mesh->triangle_count;
    uint32_t count = part->triangle_count;
    if (count == 0) {
        return true;
    }
    memcpy(indices, part->indices, count * sizeof(uint32_t[3]));
    memset(work->numbers, 0xFF, part->vertex_count * sizeof *work->numbers);
    const bool done = karst_decimate_water(part, SURFACE_ERROR, &work->job->host, indices, &count);
    for (size_t i = 0; i < 3 * (size_t)count; i++) {
        indices[i] = copy_vertex(work, indices[i]);
    }
    work->mesh->triangle_count += count;
    return done;
}

static karst_status add_part(karst_export_job *job, karst_region cells, karst_region part_cells, export_water *water) {
    const karst_host *host = &job->host;
    bool is_loaded;
    KARST_TRY(job->level == 0 ? karst_export_load_cells(job, part_cells, &is_loaded) : KARST_OK);
    karst_water_mesh_desc desc = karst_water_mesh_desc_default();
    desc.conventions = KARST_RIGHT_HANDED;
    desc.cells = part_cells;
    desc.level = job->level;
    const karst_ground_copy copy = {job->level > 0 ? job->piece : NULL, job->cells};
    karst_water_mesh *part;
    KARST_TRY(karst_water_mesh_over(job->source, &desc, copy, &part, job->error));
    karst_mesh *mesh = &water->mesh;
    const size_t vertices = (size_t)mesh->vertex_count + part->vertex_count;
    const mesh_copy work = {job, cells, part, karst_allocate(host, part->vertex_count, sizeof(uint32_t)), mesh};
    const bool has_room =
        work.numbers && karst_reserve(host, &mesh->positions, &water->position_capacity, 3 * vertices, sizeof(float)) &&
        karst_reserve(host, &mesh->normals, &water->normal_capacity, 3 * vertices, sizeof(float)) &&
        karst_reserve(host, &mesh->uvs, &water->uv_capacity, 2 * vertices, sizeof(float)) &&
        karst_reserve(host, &mesh->indices, &water->index_capacity,
                      3 * ((size_t)mesh->triangle_count + part->triangle_count), sizeof(uint32_t));
    const bool done = has_room && copy_triangles(&work);
    karst_release(host, work.numbers);
    karst_water_mesh_destroy(part);
    return done ? KARST_OK : KARST_FAIL_MEMORY(job->error);
}

karst_status karst_export_water_mesh(karst_export_job *job, karst_region cells, export_water *water) {
    const karst_vec2 low = karst_export_source_place(job, (karst_vec2){cells.x, cells.z});
    const karst_vec2 high = karst_export_source_place(job, (karst_vec2){cells.x + cells.width, cells.z + cells.depth});
    const int32_t whole_cells = -(1 << job->level);
    const karst_region in_source =
        region_between((int32_t)(low.x + 0.5) & whole_cells, (int32_t)(low.z + 0.5) & whole_cells,
                       (int32_t)(high.x + 0.5) & whole_cells, (int32_t)(high.z + 0.5) & whole_cells);
    for (size_t i = 0; i < region_part_count(in_source, PART_SHIFT + job->level); i++) {
        const karst_region part = region_part(in_source, PART_SHIFT + job->level, i);
        KARST_TRY(karst_has_inland_water(job->source, part) ? add_part(job, cells, part, water) : KARST_OK);
    }
    return KARST_OK;
}

void karst_export_water_release(karst_export_job *job, export_water *water) {
    karst_release(&job->host, water->mesh.positions);
    karst_release(&job->host, water->mesh.normals);
    karst_release(&job->host, water->mesh.uvs);
    karst_release(&job->host, water->mesh.indices);
}

/** The flow runs on under the banks, so that filtering does not slow it at the water's edge. */
static void paint_flow(const karst_export_job *job, const void *context, karst_vec2 place, void *pixel) {
    (void)context;
    const karst_vec2 at = karst_export_source_place(job, place);
    const karst_region sample = {(int32_t)(at.x + 0.5), (int32_t)(at.z + 0.5), 1, 1};
    karst_water_sample water;
    karst_read_water(job->source, sample, 1, &water);
    const double depth = water.level - karst_place_height(job, place);
    uint8_t *rgba = pixel;
    rgba[0] = unit_to_byte(0.5 + 0.5 * water.flow[0] / FASTEST_FLOW);
    rgba[1] = unit_to_byte(0.5 + 0.5 * water.flow[1] / FASTEST_FLOW);
    rgba[2] = unit_to_byte(max_double(depth, 0) / DEEPEST_WATER);
    rgba[3] = depth > 0 ? 255 : 0;
}

karst_status karst_export_flow_map(karst_export_job *job, const export_grid *grid) {
    NOTE(job, "Flow",
         "red east and green north, from -%s to %s m/s; blue is depth, up to %s m; alpha is white in water",
         DECIMAL(FASTEST_FLOW), DECIMAL(FASTEST_FLOW), DECIMAL(DEEPEST_WATER));
    return karst_export_painted_png(job, job->desc.path, grid, (export_painter){paint_flow, NULL, 4, KARST_PIXEL_U8});
}
