/** The life of a karst_objects, and its edits. */
#include "core/objects/objects.h"

#include "core/base/desc.h"
#include "core/base/error.h"
#include "core/base/host.h"

/** Every query in a place tries all the objects that overlap there. */
#define MOST_OVERLAPPING 1000

static karst_status add_entry(karst_objects *objects, uint32_t index, karst_error *error) {
    const karst_prepared_entry *prepared = &objects->scatter->entries[index];
    const karst_scatter_entry *entry = &prepared->entry;
    karst_entry_shape *shape = &objects->shapes[index];
    KARST_TRY(karst_entry_shape_make(shape, entry, prepared->is_ground_cover, &objects->arena, error));
    if (!shape->exists) {
        return KARST_OK;
    }
    const double largest_grown = entry->density > 0 ? entry->scale.high : 0;
    const double overlapping =
        KARST_PI * entry->density * (shape->reach * largest_grown) * (shape->reach * largest_grown);
    if (overlapping > MOST_OVERLAPPING) {
        return KARST_FAIL_LIMIT(
            error,
            "about %.0f of its colliders would overlap in each place, and the limit is %d; set \"collider\" to false",
            overlapping, MOST_OVERLAPPING);
    }
    objects->density += entry->density;
    objects->widest_shape = max_double(objects->widest_shape, shape->reach);
    objects->largest_listed = max_double(objects->largest_listed, shape->reach * prepared->largest_listed_scale);
    objects->farthest_reach = max_double(objects->farthest_reach, shape->reach * largest_grown);
    objects->tallest = max_double(objects->tallest,
                                  (shape->radius + vec3_length(shape->centre) + shape->foot.deepest) * largest_grown);
    objects->footprint_reach =
        max_double(objects->footprint_reach, prepared->info.reach + shape->foot.reach * entry->scale.high);
    return KARST_OK;
}

static karst_status fill(karst_objects *objects, karst_scatter_desc desc, karst_error *error) {
    desc.on_demand = true;
    KARST_TRY(karst_scatter_create(objects->terrain, &desc, &objects->scatter, error));
    objects->shapes = karst_arena_allocate(&objects->arena, desc.entry_count + 1, sizeof *objects->shapes);
    KARST_TRY(objects->shapes ? KARST_OK : KARST_FAIL_MEMORY(error));
    for (uint32_t i = 0; i < desc.entry_count; i++) {
        const karst_status status = add_entry(objects, i, error);
        if (status != KARST_OK) {
            karst_error_set_pointer(error, "/scatter/%u", i);
            return status;
        }
    }
    return karst_objects_update(objects, error);
}

karst_status karst_objects_create(karst_terrain *terrain, const karst_scatter_desc *given, karst_objects **created,
                                  karst_error *error) {
    if (!terrain || !created) {
        return KARST_FAIL_ARGUMENT(error, "karst_objects_create needs a terrain, and a place for the objects");
    }
    *created = NULL;
    karst_scatter_desc desc;
    karst_host host;
    KARST_TRY(KARST_READ_DESC(karst_scatter_desc, &desc, given, error));
    KARST_TRY(karst_host_read(&host, desc.host, error));
    karst_objects *objects = karst_allocate(&host, 1, sizeof *objects);
    if (!objects) {
        return KARST_FAIL_MEMORY(error);
    }
    *objects = (karst_objects){.terrain = terrain, .host = host, .arena.host = &objects->host};
    objects->find = KARST_PICK_KERNEL(&terrain->host, karst_find_object);
    const karst_status status = fill(objects, desc, error);
    if (status != KARST_OK) {
        karst_objects_destroy(objects);
        return status;
    }
    *created = objects;
    return KARST_OK;
}

void karst_objects_destroy(karst_objects *objects) {
    if (objects) {
        const karst_host host = objects->host;
        karst_object_index_release(objects);
        karst_scatter_destroy(objects->scatter);
        karst_arena_release(&objects->arena);
        karst_release(&host, objects);
    }
}

const karst_scatter *karst_objects_get_scatter(const karst_objects *objects) {
    return objects->scatter;
}

size_t karst_objects_memory(const karst_objects *objects) {
    size_t bytes = sizeof *objects + objects->arena.bytes + karst_scatter_memory(objects->scatter);
    for (size_t i = 0; i < objects->pages.count; i++) {
        bytes += objects->pages.items[i]->bytes;
    }
    return bytes;
}

double karst_objects_reach(const karst_objects *objects) {
    return max_double(max_double(objects->farthest_reach, objects->largest_listed),
                      objects->widest_shape * objects->terrain->edits->instances.largest_scale);
}

const karst_object_shape *karst_objects_get_shape(const karst_objects *objects, uint32_t entry, uint32_t conventions) {
    return entry < objects->scatter->entry_count && objects->shapes[entry].exists
               ? &objects->shapes[entry].forms[conventions & (KARST_RIGHT_HANDED | KARST_CLOCKWISE)]
               : NULL;
}

const char *karst_objects_name(const karst_objects *objects, karst_object object) {
    return object.entry < objects->scatter->entry_count ? objects->scatter->entries[object.entry].entry.name : "";
}

static karst_status check_object(const karst_objects *objects, karst_object object, karst_error *error) {
    return objects && object.entry != KARST_NO_ENTRY
               ? KARST_OK
               : KARST_FAIL_ARGUMENT(error, "this edit needs objects, and one of them that is not the ground");
}

karst_status karst_objects_remove(karst_objects *objects, karst_object object, karst_error *error) {
    KARST_TRY(check_object(objects, object, error));
    return karst_scatter_remove(objects->scatter, objects->terrain, NULL, object.entry, object.id, error);
}

karst_status karst_objects_restore(karst_objects *objects, karst_object object, karst_error *error) {
    KARST_TRY(check_object(objects, object, error));
    return karst_scatter_restore(objects->scatter, objects->terrain, NULL, object.entry, object.id, error);
}

karst_status karst_objects_place(karst_objects *objects, const char *name, const karst_instance_desc *desc,
                                 karst_object *placed, karst_error *error) {
    if (!objects || !name) {
        return KARST_FAIL_ARGUMENT(error, "karst_objects_place needs objects, and the name of a scatter entry");
    }
    const int32_t entry = karst_scatter_find_entry(objects->scatter, name);
    if (entry < 0) {
        return KARST_FAIL_ARGUMENT(error, "there is no scatter entry \"%s\"; add one with a density of 0", name);
    }
    karst_object object = {.entry = (uint32_t)entry};
    KARST_TRY(karst_scatter_place(objects->scatter, objects->terrain, NULL, object.entry, desc, &object.id, error));
    if (placed) {
        *placed = object;
    }
    return KARST_OK;
}
