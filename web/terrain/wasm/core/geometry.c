/** Colliders, chunk meshes, and the choice of their levels. */
#include "bridge.h"
#include "karst/caves.h"
#include "karst/lod.h"

static karst_collider_desc describe_collider(const karst_region *samples, int32_t stride, uint32_t conventions) {
    karst_collider_desc desc = karst_collider_desc_default();
    desc.samples = *samples;
    desc.stride = stride;
    desc.conventions = conventions;
    return desc;
}

karst_status web_collider_heightfield(const karst_terrain *terrain, const karst_region *samples, int32_t stride,
                                      uint32_t conventions, karst_error *error) {
    const karst_collider_desc desc = describe_collider(samples, stride, conventions);
    karst_heightfield *field;
    KARST_TRY(karst_collider_heightfield(terrain, &desc, &field, error));
    REPORT(ADDRESS(field), field->samples_x, field->samples_z, field->spacing_x, field->spacing_z, XYZ(field->center),
           field->range.low, field->range.high, field->splits_from_first_sample, ADDRESS(field->heights),
           ADDRESS(field->holes), ADDRESS(field->layers));
    return KARST_OK;
}

karst_status web_collider_mesh(const karst_terrain *terrain, const karst_region *samples, int32_t stride,
                               uint32_t conventions, bool caves_alone, karst_error *error) {
    const karst_collider_desc desc = describe_collider(samples, stride, conventions);
    karst_mesh *mesh;
    KARST_TRY(caves_alone ? karst_cave_mesh(terrain, &desc, &mesh, error)
                          : karst_collider_mesh(terrain, &desc, &mesh, error));
    REPORT(ADDRESS(mesh), mesh->vertex_count, mesh->triangle_count, XYZ(mesh->origin), ADDRESS(mesh->positions),
           ADDRESS(mesh->normals), ADDRESS(mesh->uvs), ADDRESS(mesh->indices), ADDRESS(mesh->layers));
    return KARST_OK;
}

void web_chunk_size(const karst_terrain *terrain, int32_t x, int32_t z, uint32_t level) {
    const karst_chunk_size size = karst_chunk_mesh_size(terrain, (karst_chunk){x, z, level});
    REPORT(size.vertex_count, size.index_count);
}

/** Fills `arrays` with positions, normals, UVs and indices, one after the other. */
karst_status web_chunk_write(const karst_terrain *terrain, int32_t x, int32_t z, uint32_t level, uint32_t conventions,
                             const karst_vec3 *origin, bool seal_skirts, float *arrays, karst_error *error) {
    const karst_chunk chunk = {x, z, level};
    karst_chunk_buffers buffers = karst_chunk_buffers_default();
    buffers.conventions = conventions;
    buffers.capacity = karst_chunk_mesh_size(terrain, chunk);
    buffers.origin = *origin;
    buffers.seal_skirts = seal_skirts;
    const size_t count = buffers.capacity.vertex_count;
    buffers.positions = arrays;
    buffers.normals = arrays + 3 * count;
    buffers.uvs = arrays + 6 * count;
    buffers.indices = (void *)(arrays + 8 * count);
    return karst_chunk_mesh_write(terrain, chunk, &buffers, error);
}

/** Writes a byte for each chunk: its level, plus 128 when it is visible. */
karst_status web_view_update(karst_chunk_view *view, const karst_terrain *terrain, const karst_vec3 *position,
                             const float *view_projection, double lod_bias, uint32_t conventions, uint8_t *states,
                             karst_error *error) {
    karst_chunk_camera camera = karst_chunk_camera_default();
    camera.conventions = conventions;
    camera.eye = *position;
    camera.view_projection = view_projection;
    camera.lod_bias = lod_bias;
    KARST_TRY(karst_chunk_view_update(view, &camera, error));
    const int32_t across = karst_terrain_get_info(terrain)->chunks_x;
    const karst_chunk_list *list = karst_chunk_view_get_list(view);
    for (int32_t i = 0; i < (int32_t)list->chunk_count; i++) {
        states[i] = (uint8_t)karst_chunk_view_level(view, i % across, i / across);
    }
    for (uint32_t i = 0; i < list->visible_chunks; i++) {
        states[list->visible[i].z * across + list->visible[i].x] |= 128;
    }
    return KARST_OK;
}
