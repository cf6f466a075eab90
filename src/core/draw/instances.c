#include "core/draw/instances.h"

#include "core/base/digest.h"
#include "core/base/error.h"
#include "core/base/host.h"
#include "core/base/lanes.h"
#include "core/base/region.h"
#include "core/base/vec3.h"
#include "core/draw/tile_choice.h"
#include "core/model/foot.h"
#include "core/scatter/scatter.h"
#include "karst/query.h"

/** An impostor with a smaller radius on screen is left out. */
#define LEAST_PIXELS 0.5
/** Past this, a triangle budget shortens the draw distances too. */
#define MESH_COARSENING 8.0

/** The batches of an entry: one for each mesh, and then that of the impostors. */
enum { LEVELS = KARST_MESH_LEVELS + 1 };

typedef struct karst_drawn_entry {
    const karst_scatter_info *info;
    const karst_prototype *prototype;
    karst_tile_window window;
    karst_instance_uniforms uniforms;
} karst_drawn_entry;

/** One batch's instances in sight, or its casters that are out of sight. */
typedef struct instance_array {
    karst_drawn_instance *instances;
    size_t capacity;
    uint32_t count;
    uint64_t hash; /**< Of which instances they are, which is quicker than comparing them with the last frame's. */
} instance_array;

typedef struct karst_batch_store {
    instance_array listed, casters; /**< In the end the casters are appended to the others. */
    uint64_t last_hash;
} karst_batch_store;

/**
 * A tile's `memory` holds its packed instances, and from when it is first needed those that are drawn too. Its `hash`
 * is of the latter, and 0 until then.
 */
enum { HELD_BYTES = sizeof(karst_packed_instance) + sizeof(karst_drawn_instance) };

static karst_drawn_instance *expanded_of(const karst_tile_slot *slot) {
    return (void *)((karst_packed_instance *)slot->memory + slot->count);
}

static karst_tile_mender mend_tile;

static void describe_batches(karst_instance_batch *batches, uint32_t entry, const karst_prototype *prototype) {
    for (uint32_t level = 0; level < LEVELS; level++) {
        batches[level] = (karst_instance_batch){.entry = entry, .level = level};
        if (level < KARST_MESH_LEVELS) {
            batches[level].first_index = level > 0 ? prototype->index_counts[0] : 0;
            batches[level].index_count = prototype->index_counts[level];
        }
    }
}

karst_status karst_instance_list_create(karst_instance_list *list, const karst_host *host, const karst_terrain *terrain,
                                        const karst_scatter *scatter, const karst_prototype *const *prototypes,
                                        karst_error *error) {
    *list = (karst_instance_list){.host = host};
    uint32_t entry_count = 0, batch_count = 0;
    for (; scatter && karst_scatter_get_info(scatter, entry_count); entry_count++) {
        batch_count += prototypes[entry_count] ? LEVELS : 0;
    }
    list->entries = karst_allocate_zeroed(host, entry_count, sizeof *list->entries);
    list->batches = karst_allocate_zeroed(host, batch_count, sizeof *list->batches);
    list->stores = karst_allocate_zeroed(host, batch_count, sizeof *list->stores);
    if (!list->entries || !list->batches || !list->stores) {
        return KARST_FAIL_MEMORY(error);
    }
    for (uint32_t i = 0; i < entry_count; i++) {
        if (prototypes[i]) {
            karst_drawn_entry *drawn = &list->entries[list->entry_count++];
            *drawn = (karst_drawn_entry){
                .info = karst_scatter_get_info(scatter, i),
                .prototype = prototypes[i],
                .window = {.terrain = terrain, .scatter = scatter, .entry = i, .host = host, .mend = mend_tile}};
            describe_batches(list->batches + list->batch_count, i, prototypes[i]);
            list->batch_count += LEVELS;
            KARST_TRY(karst_tile_window_fit(&drawn->window, error));
        }
    }
    return KARST_OK;
}

void karst_instance_list_destroy(karst_instance_list *list) {
    for (uint32_t i = 0; i < list->entry_count; i++) {
        karst_tile_window_destroy(&list->entries[i].window);
    }
    for (uint32_t i = 0; i < list->batch_count; i++) {
        karst_release(list->host, list->stores[i].listed.instances);
        karst_release(list->host, list->stores[i].casters.instances);
    }
    if (list->host) {
        karst_release(list->host, list->entries);
        karst_release(list->host, list->batches);
        karst_release(list->host, list->stores);
    }
    *list = (karst_instance_list){0};
}

void karst_instance_list_forget(karst_instance_list *list) {
    for (uint32_t i = 0; i < list->entry_count; i++) {
        list->entries[i].window.revision = 0;
    }
}

/** One entry in one frame. */
typedef struct entry_survey {
    karst_instance_list *list;
    const karst_drawn_entry *drawn;
    karst_batch_store *stores; /**< The entry's. */
    const karst_horizon *horizon;
    karst_vec3 origin;
    uint64_t hidden_entries;
    float eye[3];                  /**< Less the origin. */
    float ends[KARST_MESH_LEVELS]; /**< The distances from which each mesh gives way. */
    float draw_distance;
    bool out_of_memory;
} entry_survey;

static karst_status keep_tiles(void *user, const karst_placed_tiles *placed, karst_error *error) {
    const karst_tile_window *window = &((const entry_survey *)user)->drawn->window;
    const karst_packed_instance *next = NULL;
    for (uint32_t i = 0; i < placed->count; i++) {
        karst_tile_slot *slot = placed->slots[i];
        next = i % BATCH_TILES == 0 ? placed->batches[i / BATCH_TILES] : next;
        if (slot->count > 0) {
            slot->memory = karst_allocate(window->host, slot->count, HELD_BYTES);
            if (!slot->memory) {
                return KARST_FAIL_MEMORY(error);
            }
            memcpy(slot->memory, next, slot->count * sizeof *next);
            next += slot->count;
        }
    }
    return KARST_OK;
}

/** `chance` is from 0 to 1, and the same for as long as the instance stands. */
static karst_drawn_instance drawn_instance(const entry_survey *self, const karst_instance *instance, uint32_t shape,
                                           float chance) {
    const karst_terrain *terrain = self->drawn->window.terrain;
    karst_vec3 position = vec3_subtract(instance->position, self->origin);
    const karst_model_foot foot = self->drawn->prototype->foot;
    if (foot.reach > 0 && !instance->off_ground) {
        position.y -=
            karst_terrain_get_info(terrain)->transform.scale.y *
            karst_foot_sink(foot, terrain, karst_point_to_local(terrain, instance->position), instance->scale);
    }
    karst_drawn_instance result = {.scale = (float)instance->scale,
                                   .up = {(float)instance->up.x, (float)instance->up.z},
                                   .yaw = (float)(instance->yaw * KARST_PI / 180),
                                   .variant = (float)shape + chance};
    store_vec3(result.position, position);
    return result;
}

static float chance_of(uint32_t x, uint32_t z) {
    return (float)(((x * 0x9E3779B1U ^ z) * 0x85EBCA77U) >> 20) / 4096;
}

static karst_vec2 local_place(const entry_survey *self, const karst_tile_slot *slot, karst_packed_instance packed) {
    const karst_prepared_entry *prepared = &self->drawn->window.scatter->entries[self->drawn->window.entry];
    return (karst_vec2){unpack_coordinate(prepared, slot->x, packed.x), unpack_coordinate(prepared, slot->z, packed.z)};
}

static karst_drawn_instance expand(const entry_survey *self, const karst_tile_slot *slot,
                                   karst_packed_instance packed) {
    const karst_terrain *terrain = self->drawn->window.terrain;
    const karst_scatter_entry *entry = self->drawn->info->entry;
    const karst_vec2 place = local_place(self, slot, packed);
    karst_instance instance = {.position = karst_point_to_world(terrain, (karst_vec3){place.x, packed.y, place.z}),
                               .yaw = packed.yaw * (360.0 / 65536) + karst_terrain_get_info(terrain)->transform.yaw,
                               .scale = mix(entry->scale.low, entry->scale.high, packed.scale / 255.0)};
    if (entry->align_to_normal) {
        instance.up = karst_normal_at(terrain, instance.position.x, instance.position.z);
    }
    const uint32_t shape = karst_model_shape_of_slot(packed.slot, self->drawn->prototype->shape_count);
    return drawn_instance(self, &instance, shape, chance_of(packed.x, packed.z));
}

static uint64_t hash_expanded(const karst_tile_slot *slot) {
    return karst_hash_bytes(0, expanded_of(slot), slot->count * sizeof(karst_drawn_instance)) | 1;
}

static void expand_tile(const entry_survey *self, karst_tile_slot *slot) {
    for (uint32_t i = 0; i < slot->count; i++) {
        expanded_of(slot)[i] = expand(self, slot, ((const karst_packed_instance *)slot->memory)[i]);
    }
    slot->hash = hash_expanded(slot);
}

/** Places again only what stands near the edit. The tile ends as it would if it were placed whole, in the same order.
 */
static bool mend_tile(void *user, karst_tile_slot *slot, const karst_change *change) {
    const entry_survey *self = user;
    const karst_tile_window *window = &self->drawn->window;
    const karst_prepared_entry *prepared = &window->scatter->entries[window->entry];
    const karst_area changed = karst_changed_area(window->scatter, prepared, change);
    const double foot = self->drawn->prototype->foot.reach * prepared->entry.scale.high;
    const karst_area area = {changed.west - foot, changed.south - foot, changed.east + foot, changed.north + foot};
    karst_packed_instance fresh[KARST_TILE_INSTANCES], packed[KARST_TILE_INSTANCES];
    karst_drawn_instance expanded[KARST_TILE_INSTANCES];
    const uint32_t fresh_count = karst_place_tile(window->scatter, prepared, slot->x, slot->z, area, fresh);
    const karst_packed_instance *old = slot->memory;
    const bool is_expanded = slot->hash != 0;
    karst_tile_slot mended = {.x = slot->x, .z = slot->z, .low = INFINITY, .high = -INFINITY, .filled = true};
    for (uint32_t i = 0, j = 0; i < slot->count || j < fresh_count;) {
        const bool is_fresh = j < fresh_count && (i == slot->count || fresh[j].slot < old[i].slot);
        const karst_packed_instance next = is_fresh ? fresh[j++] : old[i++];
        if (is_fresh || !area_holds(area, local_place(self, slot, next))) {
            if (is_expanded) {
                expanded[mended.count] = is_fresh ? expand(self, slot, next) : expanded_of(slot)[i - 1];
            }
            packed[mended.count++] = next;
            mended.low = min_float(mended.low, next.y);
            mended.high = max_float(mended.high, next.y);
        }
    }
    if (mended.count > 0) {
        mended.memory = karst_allocate(window->host, mended.count, HELD_BYTES);
        if (!mended.memory) {
            return false;
        }
        memcpy(mended.memory, packed, mended.count * sizeof *packed);
        memcpy(expanded_of(&mended), expanded, is_expanded ? mended.count * sizeof *expanded : 0);
        mended.hash = is_expanded ? hash_expanded(&mended) : 0;
    }
    karst_release(window->host, slot->memory);
    *slot = mended;
    return true;
}

static bool make_room(entry_survey *self, instance_array *array, uint32_t more) {
    const bool fits =
        array->count + more <= array->capacity || karst_reserve(self->list->host, &array->instances, &array->capacity,
                                                                array->count + more, sizeof *array->instances);
    self->out_of_memory |= !fits;
    return fits;
}

static void append(entry_survey *self, instance_array *array, const karst_drawn_instance *instances, uint32_t count,
                   uint64_t hash) {
    if (count > 0 && make_room(self, array, count)) {
        memcpy(array->instances + array->count, instances, count * sizeof *instances);
        array->count += count;
        array->hash = hash_with(array->hash, hash);
    }
}

/** Culls instances one by one. Each changes level at a distance of its own, so that no line runs through a forest. */
static void list_instances(entry_survey *self, const karst_drawn_instance *instances, uint32_t count, uint64_t hash,
                           bool is_hidden) {
    const karst_viewpoint *viewpoint = self->horizon->viewpoint;
    const karst_scatter_entry *entry = self->drawn->info->entry;
    const lanes along_x = lanes_load_rows(viewpoint->sides[0], 0), along_y = lanes_load_rows(viewpoint->sides[1], 0);
    const lanes along_z = lanes_load_rows(viewpoint->sides[2], 0), offsets = lanes_load_rows(viewpoint->sides[3], 0);
    const float reach = (float)(prototype_reach(self->drawn->prototype, entry->scale.high) / entry->scale.high);
    const float shadow_distance = entry->cast_shadows ? (float)viewpoint->shadow_distance : 0;
    for (uint32_t i = 0; i < count; i++) {
        const karst_drawn_instance *instance = &instances[i];
        const float x = instance->position[0] - self->eye[0], y = instance->position[1] - self->eye[1],
                    z = instance->position[2] - self->eye[2];
        const float distance = sqrtf(x * x + y * y + z * z);
        const lanes inward =
            lanes_add(lanes_add(lanes_multiply(along_x, lanes_all(x)), offsets),
                      lanes_add(lanes_multiply(along_y, lanes_all(y)), lanes_multiply(along_z, lanes_all(z))));
        const uint32_t sides_outside = lanes_at_most(inward, lanes_all(-reach * instance->scale));
        const bool in_sight = !is_hidden && sides_outside == 0;
        if (distance >= self->draw_distance ||
            !(in_sight || (distance < shadow_distance && !(sides_outside & viewpoint->sides_that_stop_shadows)))) {
            continue;
        }
        const float delay = 1 + (float)(KARST_LOD_FADE - 1) * (instance->variant - floorf(instance->variant));
        karst_batch_store *store =
            &self->stores[(distance >= delay * self->ends[0]) + (distance >= delay * self->ends[1])];
        instance_array *array = in_sight ? &store->listed : &store->casters;
        if (array->count < array->capacity || make_room(self, array, 1)) {
            array->instances[array->count++] = *instance;
            array->hash = hash_with(array->hash, hash + i + 1);
        }
    }
}

static void list_chosen(void *user, const karst_chosen_tile *chosen) {
    entry_survey *self = user;
    karst_tile_slot *slot = chosen->slot;
    const bool is_hidden = chosen->visibility != IN_SIGHT;
    if (!slot) {
        const uint64_t id = chosen->by_hand->id;
        const karst_drawn_instance drawn =
            drawn_instance(self, chosen->by_hand, karst_model_shape_of(id, self->drawn->prototype->shape_count),
                           chance_of((uint32_t)id, (uint32_t)(id >> 32)));
        list_instances(self, &drawn, 1, karst_hash_bytes(0, &drawn, sizeof drawn), is_hidden);
        return;
    }
    if (slot->hash == 0) {
        expand_tile(self, slot);
    }
    // A tile of impostors alone goes in whole, as culling one costs more than drawing it.
    if (!is_hidden && chosen->nearest >= KARST_LOD_FADE * self->ends[KARST_MESH_LEVELS - 1] &&
        chosen->farthest < self->draw_distance) {
        append(self, &self->stores[KARST_MESH_LEVELS].listed, expanded_of(slot), slot->count, slot->hash);
    } else {
        list_instances(self, expanded_of(slot), slot->count, slot->hash, is_hidden);
    }
}

/** Coarsening brings in the meshes first. Only when that is far from enough does it shorten the draw distance. */
static void choose_distances(entry_survey *self) {
    const karst_scatter_entry *entry = self->drawn->info->entry;
    const double focal_pixels = self->horizon->viewpoint->focal_pixels, coarsening = self->list->budget.coarsening;
    double ends[KARST_MESH_LEVELS];
    karst_prototype_lod_distances(self->drawn->prototype, entry, focal_pixels, ends);
    for (int level = 0; level < KARST_MESH_LEVELS; level++) {
        self->ends[level] = (float)(ends[level] / coarsening);
    }
    const double vanishing = self->drawn->prototype->bounds.radius * window_largest_scale(&self->drawn->window) *
                             focal_pixels / LEAST_PIXELS;
    self->draw_distance =
        (float)(min_double(self->drawn->window.draw_distance, vanishing) / max_double(coarsening / MESH_COARSENING, 1));
}

static karst_instance_uniforms make_uniforms(const entry_survey *self) {
    const karst_prototype *prototype = self->drawn->prototype;
    const karst_wind wind = prototype->wind;
    karst_instance_uniforms uniforms = {.origin = {-self->eye[0], -self->eye[1], -self->eye[2]},
                                        .draw_distance = self->draw_distance,
                                        .wind = {(float)wind.strength, (float)wind.frequency, (float)wind.height},
                                        .color_variation = (float)self->drawn->info->entry->color_variation,
                                        .middle = prototype->bounds.middle,
                                        .half_width = prototype->bounds.half_width,
                                        .translucency = prototype->bounds.translucency,
                                        .grows_upright = prototype->grows_upright,
                                        .vertex_count = prototype->vertex_count};
    memcpy(uniforms.spans, prototype->bounds.spans, sizeof uniforms.spans);
    return uniforms;
}

/** Returns the triangles in sight. */
static uint64_t finish_batches(entry_survey *self) {
    uint64_t triangles = 0;
    for (karst_batch_store *store = self->stores; store < self->stores + LEVELS; store++) {
        karst_instance_batch *batch = &self->list->batches[store - self->list->stores];
        batch->count = store->listed.count;
        append(self, &store->listed, store->casters.instances, store->casters.count, store->casters.hash);
        batch->instances = store->listed.instances;
        batch->shadow_count = self->drawn->info->entry->cast_shadows ? store->listed.count : 0;
        batch->uniforms = &self->drawn->uniforms;
        batch->version += store->listed.hash != store->last_hash;
        store->last_hash = store->listed.hash;
        triangles += (uint64_t)batch->count * (batch->level < KARST_MESH_LEVELS ? batch->index_count / 3 : 2);
    }
    return triangles;
}

static karst_status choose_entry(entry_survey *self, karst_drawn_entry *drawn, bool gradual, karst_error *error) {
    const karst_viewpoint *viewpoint = self->horizon->viewpoint;
    const karst_scatter_entry *entry = drawn->info->entry;
    self->drawn = drawn;
    self->stores = self->list->stores + LEVELS * (drawn - self->list->entries);
    for (karst_batch_store *store = self->stores; store < self->stores + LEVELS; store++) {
        store->listed.count = store->casters.count = 0;
        store->listed.hash = store->casters.hash = 0;
    }
    if (self->hidden_entries >> drawn->window.entry & 1) {
        return KARST_OK;
    }
    KARST_TRY(karst_tile_window_update(&drawn->window, viewpoint->world_eye,
                                       prototype_reach(drawn->prototype, entry->scale.high), gradual, keep_tiles, self,
                                       error));
    self->list->unsettled |= drawn->window.has_outdated;
    choose_distances(self);
    drawn->uniforms = make_uniforms(self);
    karst_choose_tiles(&drawn->window, &(karst_tile_choice){.prototype = drawn->prototype,
                                                            .viewpoint = viewpoint,
                                                            .horizon = self->horizon,
                                                            .draw_distance = self->draw_distance,
                                                            .least = entry->cast_shadows ? CASTS_SHADOW : IN_SIGHT,
                                                            .take = list_chosen,
                                                            .user = self});
    return KARST_OK;
}

karst_status karst_instance_list_choose(karst_instance_list *list, const karst_horizon *horizon,
                                        const karst_draw_view *view, bool gradual, karst_draw_frame *frame,
                                        karst_error *error) {
    entry_survey self = {
        .list = list, .horizon = horizon, .origin = frame->origin, .hidden_entries = view->hidden_entries};
    store_vec3(self.eye, vec3_subtract(horizon->viewpoint->world_eye, frame->origin));
    const double limit = view->triangle_limit > 0 ? (double)view->triangle_limit - (double)frame->triangles : INFINITY;
    uint64_t triangles = 0;
    list->unsettled = false;
    budget_begin(&list->budget, gradual);
    do {
        triangles = 0;
        for (uint32_t i = 0; i < list->entry_count; i++) {
            KARST_TRY(choose_entry(&self, &list->entries[i], gradual, error));
            triangles += finish_batches(&self);
        }
    } while (!budget_accepts(&list->budget, (double)triangles, limit));
    list->unsettled |= gradual && list->budget.has_room;
    frame->triangles += triangles;
    frame->instances = list->batches;
    frame->instance_batch_count = list->batch_count;
    return self.out_of_memory ? KARST_FAIL_MEMORY(error) : KARST_OK;
}
