#include "files/export/instances.h"

#include "core/base/desc.h"
#include "core/base/host.h"
#include "core/base/model.h"
#include "core/base/quaternion.h"
#include "core/base/region.h"
#include "core/scatter/scatter.h"
#include "karst/query.h"
#include "karst/world.h"

/* An on-demand entry with more instances than this is left out by default, since importers make an object of each node.
 */
#define MOST_ON_DEMAND_NODES 1e5
#define MOST_ON_DEMAND_INSTANCED 1e6

static bool is_exported(karst_export_job *job, const karst_scatter_entry *entry) {
    if (!entry->model && !karst_model_is_built_in(entry->mesh)) {
        karst_export_warn(job, "\"%s\" has no mesh, and is left out; karst scatter lists its instances", entry->name);
        return false;
    }
    if (entry->on_demand && job->desc.scatter_mode != KARST_EXPORT_SCATTER_ALL &&
        entry->density * job->info->width * job->info->depth >
            (job->desc.gpu_instancing ? MOST_ON_DEMAND_INSTANCED : MOST_ON_DEMAND_NODES)) {
        NOTE(job, "Left out for its size, unless --scatter is all", "%s", entry->name);
        return false;
    }
    return true;
}

static karst_status prepare_model(export_entry *group, karst_export_job *job) {
    KARST_TRY(karst_model_shapes_create(&group->shapes, group->entry, group->entry->model, &job->host, job->error));
    group->foot = karst_model_find_foot(group->shapes.model, group->entry);
    for (uint32_t i = 0; i < group->shapes.model->part_count; i++) {
        const karst_image *image = &group->shapes.model->parts[i].image;
        if (image->pixels && model_image_owner(group->shapes.model, i) == i) {
            KARST_TRY(karst_png_encode(image, &job->host, &group->pngs[i], job->error));
        }
    }
    return KARST_OK;
}

karst_status karst_export_scatter_start(export_scatter *selection, karst_export_job *job) {
    const karst_scatter_desc *given = job->desc.scatter;
    if (!given && job->desc.document) {
        given = karst_document_get_info(job->desc.document)->scatter;
    }
    if (job->desc.content != KARST_EXPORT_GROUND || job->desc.scatter_mode == KARST_EXPORT_SCATTER_NONE) {
        return KARST_OK;
    }
    karst_scatter_desc desc;
    KARST_TRY(KARST_READ_DESC(karst_scatter_desc, &desc, given, job->error));
    if (job->format != EXPORT_GLB) {
        if (desc.entry_count > 0) {
            karst_export_warn(job, "an .obj cannot repeat a mesh, so scatter is left out; a .glb keeps it");
        }
        return KARST_OK;
    }
    if (job->level > 0) {
        if (desc.entry_count > 0) {
            karst_export_warn(
                job, "scatter stands on the full-detail ground, so it is left out; export a part with --bounds");
        }
        return KARST_OK;
    }
    desc.on_demand = true;
    desc.host = &job->host;
    const karst_status status = karst_scatter_create(job->source, &desc, &selection->scatter, job->error);
    if (status != KARST_OK) {
        if (!job->desc.scatter && job->desc.document) {
            karst_document_locate(job->desc.document, job->error);
        }
        return status;
    }
    selection->entries = karst_arena_allocate(&job->arena, desc.entry_count + 1, sizeof *selection->entries);
    if (!selection->entries) {
        return KARST_FAIL_MEMORY(job->error);
    }
    for (uint32_t i = 0; i < desc.entry_count; i++) {
        const karst_scatter_entry *entry = karst_scatter_get_info(selection->scatter, i)->entry;
        if (is_exported(job, entry)) {
            export_entry *group = &selection->entries[selection->entry_count++];
            *group = (export_entry){.index = i, .entry = entry};
            KARST_TRY(prepare_model(group, job));
        }
    }
    return KARST_OK;
}

static karst_vec3 local_normal(const karst_terrain *terrain, karst_vec3 local) {
    const karst_vec3 world = karst_point_to_world(terrain, local);
    const karst_vec3 tip = karst_point_to_local(terrain, vec3_add(world, karst_normal_at(terrain, world.x, world.z)));
    // A direction is divided by the scale on its way to local space, and a normal must be multiplied.
    const karst_vec3 scale = karst_terrain_get_info(terrain)->transform.scale;
    return vec3_normalize(vec3_multiply(vec3_subtract(tip, local), vec3_multiply(scale, scale)));
}

/** `given` is in local space, and has no `up` yet. */
static export_instance convert(const karst_export_job *job, const export_entry *group, karst_instance given) {
    const karst_vec3 local = given.position;
    const bool leans = group->entry->align_to_normal && !given.off_ground;
    given.up = leans ? local_normal(job->source, local) : (karst_vec3){0, 1, 0};
    karst_vec3 axes[3];
    karst_instance_axes(&given, axes);
    const float scale = (float)given.scale;
    const double height = local.y - (given.off_ground ? 0 : karst_foot_sink(group->foot, job->source, local, scale));
    export_instance result = {
        .translation = {(float)(local.x - job->centre.x), (float)height, (float)-(local.z - job->centre.z)},
        .scale = {scale, scale, scale},
        .shape = karst_model_shape_of(given.id, group->shapes.count)};
    const karst_quaternion turn = quaternion_mirrored(quaternion_of_axes(axes));
    store_vec3(result.rotation, turn.axis);
    result.rotation[3] = (float)turn.w;
    return result;
}

/** The instances of one entry in one tile of the export. */
typedef struct instance_gathering {
    export_scatter *selection;
    export_entry *group;
    karst_export_job *job;
    karst_area bounds; /**< Local, and without its east and north edges. */
    karst_status status;
} instance_gathering;

/** In a world, loads the ground on which the instances of a local area depend, as far as it lies within the bounds. */
static karst_status load_ground(const instance_gathering *self, karst_area area) {
    const karst_terrain *terrain = self->job->source;
    karst_world *world = karst_terrain_get_world(terrain);
    const double reach = karst_scatter_get_info(self->selection->scatter, self->group->index)->reach;
    karst_box box = {{INFINITY, 0, INFINITY}, {-INFINITY, 0, -INFINITY}};
    for (int corner = 0; world != NULL && corner < 4; corner++) {
        const karst_vec3 local = {corner % 2 ? min_double(area.east, self->bounds.east) + reach
                                             : max_double(area.west, self->bounds.west) - reach,
                                  0,
                                  corner / 2 ? min_double(area.north, self->bounds.north) + reach
                                             : max_double(area.south, self->bounds.south) - reach};
        const karst_vec3 at = karst_point_to_world(terrain, local);
        box = (karst_box){vec3_min(box.min, at), vec3_max(box.max, at)};
    }
    return world == NULL ? KARST_OK
                         : karst_world_wait_for_area(world, (karst_vec2){box.min.x, box.min.z},
                                                     (karst_vec2){box.max.x, box.max.z}, self->job->error);
}

static karst_status add_instance(const instance_gathering *self, karst_instance local) {
    export_entry *group = self->group;
    if (local.position.x >= self->bounds.east || local.position.z >= self->bounds.north ||
        !area_holds(self->bounds, (karst_vec2){local.position.x, local.position.z})) {
        return KARST_OK;
    }
    if (group->count == KARST_MAX_INSTANCES) {
        return KARST_FAIL_LIMIT(self->job->error, "\"%s\" has more than %d instances in one file; export tiles",
                                group->entry->name, KARST_MAX_INSTANCES);
    }
    if (!karst_reserve(&self->job->host, (void *)&group->instances, &group->capacity, group->count + 1,
                       sizeof(export_instance))) {
        return KARST_FAIL_MEMORY(self->job->error);
    }
    group->instances[group->count++] = convert(self->job, group, local);
    self->selection->total++;
    return KARST_OK;
}

static karst_status gather_tile(const instance_gathering *self, int32_t x, int32_t z) {
    const karst_prepared_entry *prepared = &self->selection->scatter->entries[self->group->index];
    KARST_TRY(load_ground(self, (karst_area){unpack_coordinate(prepared, x, 0), unpack_coordinate(prepared, z, 0),
                                             unpack_coordinate(prepared, x, TILE_REACH),
                                             unpack_coordinate(prepared, z, TILE_REACH)}));
    karst_packed_instance packed[KARST_TILE_INSTANCES];
    const uint32_t count = karst_scatter_read_tile(self->selection->scatter, self->group->index, x, z, packed);
    for (uint32_t i = 0; i < count; i++) {
        const karst_vec2 place = unpack_place(prepared, x, z, packed[i]);
        KARST_TRY(add_instance(self, (karst_instance){.position = {place.x, packed[i].y, place.z},
                                                      .yaw = packed[i].yaw * (360.0 / 65536),
                                                      .scale = unpack_scale(prepared, packed[i]),
                                                      .id = unpack_id(x, z, packed[i])}));
    }
    return KARST_OK;
}

static bool gather_placed(void *user, const karst_instance_record *record) {
    instance_gathering *self = user;
    const karst_terrain *terrain = self->job->source;
    karst_instance local = {record->position, .yaw = record->yaw, .scale = record->scale, .id = record->id,
                            .off_ground = record->state == INSTANCE_AT_HEIGHT};
    self->status = load_ground(self, area_around((karst_vec2){local.position.x, local.position.z}, 0, 0));
    if (!local.off_ground) {
        karst_vec3 world = karst_point_to_world(terrain, local.position);
        world.y = karst_height_at(terrain, world.x, world.z);
        local.position.y = karst_point_to_local(terrain, world).y;
    }
    self->status = self->status == KARST_OK ? add_instance(self, local) : self->status;
    return self->status == KARST_OK;
}

karst_status karst_export_scatter_gather(export_scatter *selection, karst_export_job *job, karst_region cells) {
    const karst_terrain_info *info = karst_terrain_get_info(job->source);
    cells.x += job->cells.x;
    cells.z += job->cells.z;
    // At the terrain's own east and north edges, it also has what was placed right on them.
    const int32_t east = cells.x + cells.width, north = cells.z + cells.depth;
    const karst_area bounds = {cells.x * info->spacing_x - info->width / 2, cells.z * info->spacing_z - info->depth / 2,
                               (east + (east == info->samples_x - 1)) * info->spacing_x - info->width / 2,
                               (north + (north == info->samples_z - 1)) * info->spacing_z - info->depth / 2};
    for (export_entry *group = selection->entries; group && group < selection->entries + selection->entry_count;
         group++) {
        const karst_region tiles =
            karst_scatter_changed_tiles(selection->scatter, group->index, &(karst_change){.holes = cells});
        instance_gathering self = {selection, group, job, bounds, KARST_OK};
        group->count = 0;
        for (int32_t row = 0; row < tiles.depth; row++) {
            KARST_TRY(karst_progress(&job->host, "scattering", (double)row / tiles.depth, job->error));
            for (int32_t column = 0; column < tiles.width; column++) {
                KARST_TRY(gather_tile(&self, tiles.x + column, tiles.z + row));
            }
        }
        karst_visit_by_hand(selection->scatter, &selection->scatter->entries[group->index], bounds, gather_placed,
                            &self);
        KARST_TRY(self.status);
    }
    return KARST_OK;
}

void karst_export_scatter_release(export_scatter *selection, const karst_export_job *job) {
    for (uint32_t i = 0; i < selection->entry_count; i++) {
        export_entry *group = &selection->entries[i];
        for (int part = 0; part < KARST_MAX_MODEL_PARTS; part++) {
            karst_bytes_release(&group->pngs[part], &job->host);
        }
        karst_model_shapes_release(&group->shapes, &job->host);
        karst_release(&job->host, group->instances);
    }
    karst_scatter_destroy(selection->scatter);
}
