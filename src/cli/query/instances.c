/** The lines about trees and rocks. What they need is made when the first of them comes. */
#include "cli/json_output.h"
#include "cli/query/lines.h"
#include "karst/query.h"

#include <errno.h>
#include <math.h>
#include <stdlib.h>
#include <string.h>

/** On a world, a ray waits for the ground where it passes lower than this over it. */
#define TALLEST_OBJECT 100.0

static karst_status located(const query_ground *ground, karst_status status, karst_error *error) {
    if (status != KARST_OK) {
        karst_document_locate(ground->loaded.document, error);
    }
    return status;
}

static karst_status open_scatter(query_ground *ground, karst_error *error) {
    karst_scatter_desc desc = *karst_document_get_info(ground->loaded.document)->scatter;
    desc.on_demand = true;
    return ground->scatter
               ? KARST_OK
               : located(ground, karst_scatter_create(ground->loaded.terrain, &desc, &ground->scatter, error), error);
}

static karst_status load_models(karst_document *document, karst_error *error) {
    karst_status status = KARST_OK;
    for (uint32_t i = 0; status == KARST_OK && karst_document_get_file(document, i); i++) {
        const karst_document_file *file = karst_document_get_file(document, i);
        karst_model *model = NULL;
        if (file->role == KARST_FILE_MODEL && !file->given) {
            status = karst_model_load(file->path, NULL, &model, error);
            status = status == KARST_OK ? karst_document_give_model(document, i, model, KARST_ADOPTED, error) : status;
        }
    }
    return status;
}

static karst_status open_objects(query_ground *ground, karst_error *error) {
    if (ground->objects) {
        return karst_objects_update(ground->objects, error);
    }
    const karst_status status = load_models(ground->loaded.document, error);
    const karst_scatter_desc *desc = karst_document_get_info(ground->loaded.document)->scatter;
    return status != KARST_OK
               ? status
               : located(ground, karst_objects_create(ground->loaded.terrain, desc, &ground->objects, error), error);
}

/** On a world, waits for all the ground that decides what stands within `margin` of a rectangle. */
static karst_status load_around(const query_ground *ground, const karst_scatter *scatter, karst_vec3 from,
                                karst_vec3 to, double margin, bool *complete, karst_error *error) {
    double reach = 0;
    for (uint32_t i = 0; karst_scatter_get_info(scatter, i); i++) {
        reach = fmax(reach, karst_scatter_get_info(scatter, i)->reach);
    }
    const karst_vec2 low = {fmin(from.x, to.x) - margin - reach, fmin(from.z, to.z) - margin - reach};
    const karst_vec2 high = {fmax(from.x, to.x) + margin + reach, fmax(from.z, to.z) + margin + reach};
    karst_world *world = ground->loaded.world;
    const karst_status status = world ? karst_world_wait_for_area(world, low, high, error) : KARST_OK;
    *complete &= !world || karst_world_has_area(world, low, high);
    return status;
}

/** The distances between which a ray of unit direction is within `half` of 0 along one axis. */
static karst_range clip(karst_range span, double start, double speed, double half) {
    const double first = (-half - start) / speed, second = (half - start) / speed;
    return speed == 0 ? (fabs(start) <= half ? span : (karst_range){1, 0})
                      : (karst_range){fmax(span.low, fmin(first, second)), fmin(span.high, fmax(first, second))};
}

static karst_vec3 point_on(const karst_ray *ray, double distance) {
    return (karst_vec3){ray->origin.x + distance * ray->direction.x, ray->origin.y + distance * ray->direction.y,
                        ray->origin.z + distance * ray->direction.z};
}

/** A world cannot hold all the ground under a long ray, so the ray goes a tile at a time. */
static karst_status cast_piece_by_piece(const query_ground *ground, karst_ray ray, karst_hit *hit, karst_object *object,
                                        bool *complete, karst_error *error) {
    const karst_terrain_info *info = karst_terrain_get_info(ground->loaded.terrain);
    const double length = hypot(hypot(ray.direction.x, ray.direction.y), ray.direction.z);
    const double reach = karst_objects_reach(ground->objects);
    ray.direction = (karst_vec3){ray.direction.x / length, ray.direction.y / length, ray.direction.z / length};
    karst_range span = {0, fmin(hit->hit ? hit->distance : ray.max_distance, 4 * KARST_MAX_METRES)};
    span = clip(clip(span, ray.origin.x, ray.direction.x, info->width / 2 + reach), ray.origin.z, ray.direction.z,
                info->depth / 2 + reach);
    const double stride = KARST_WORLD_TILE_SIZE * info->spacing_x / hypot(ray.direction.x, ray.direction.z);
    const double count = length > 0 && span.low <= span.high ? floor((span.high - span.low) / stride) + 1 : 0;
    for (int64_t i = 0; i < (int64_t)count; i++) {
        const double start = i > 0 ? span.low + (double)i * stride : span.low;
        const karst_ray piece = {point_on(&ray, start), ray.direction, fmin(stride, span.high - start)};
        const karst_vec3 from = piece.origin, to = point_on(&piece, piece.max_distance);
        const karst_range under =
            karst_height_range(ground->loaded.terrain, (karst_vec2){from.x, from.z}, (karst_vec2){to.x, to.z});
        if (fmin(from.y, to.y) < under.high + TALLEST_OBJECT + reach) {
            const karst_status status =
                load_around(ground, karst_objects_get_scatter(ground->objects), from, to, reach, complete, error);
            if (status != KARST_OK) {
                return status;
            }
        }
        karst_hit found;
        if (karst_objects_raycast(ground->objects, &piece, &found, object) && object->entry != KARST_NO_ENTRY) {
            *hit = found;
            hit->distance += start;
            break;
        }
    }
    return KARST_OK;
}

karst_status query_cast_at_objects(query_ground *ground, const karst_ray *ray, karst_hit *hit, karst_object *object,
                                   bool *complete, karst_error *error) {
    const karst_status status = open_objects(ground, error);
    if (status == KARST_OK && ground->loaded.world) {
        return cast_piece_by_piece(ground, *ray, hit, object, complete, error);
    }
    if (status == KARST_OK) {
        karst_objects_raycast(ground->objects, ray, hit, object);
    }
    return status;
}

void query_print_object(const query_ground *ground, karst_object object) {
    cli_print(",\"object\":{\"name\":");
    cli_print_json_string(
        karst_scatter_get_info(karst_objects_get_scatter(ground->objects), object.entry)->entry->name);
    cli_print_json_id(object.id);
    cli_print("}");
}

/** The first entry with the name that an edit gives. */
static karst_status read_entry(query_ground *ground, const karst_json *edit, const char *const *keys, uint32_t *entry,
                               karst_error *error) {
    const karst_json *name = karst_json_member(edit, "name");
    if (!name || name->type != KARST_JSON_STRING) {
        return cli_fail(error, QUERY_CODE_LINE, "\"%s\" needs the \"name\" of a scatter entry", edit->key);
    }
    karst_status status = query_check_keys(edit, keys, error);
    status = status == KARST_OK ? open_scatter(ground, error) : status;
    const int32_t found = status == KARST_OK ? karst_scatter_find_entry(ground->scatter, name->string) : 0;
    *entry = (uint32_t)found;
    return found >= 0 ? status
                      : cli_fail(error, QUERY_CODE_LINE,
                                 "no scatter entry is called \"%s\"; karst scatter --count lists them", name->string);
}

static karst_status read_id(const karst_json *edit, uint64_t *id, karst_error *error) {
    const karst_json *text = karst_json_member(edit, "id");
    const char *digits = text && text->type == KARST_JSON_STRING ? text->string : "";
    errno = 0;
    *id = strtoull(digits, NULL, 10);
    return digits[0] && !digits[strspn(digits, "0123456789")] && errno == 0
               ? KARST_OK
               : cli_fail(error, QUERY_CODE_LINE, "\"id\" must be a string of digits, as karst scatter prints it");
}

static karst_status edit_instance(query_ground *ground, const karst_json *edit, bool removes, karst_error *error) {
    static const char *const KEYS[] = {"name", "id", NULL};
    uint32_t first = 0;
    uint64_t id = 0;
    karst_status status = read_entry(ground, edit, KEYS, &first, error);
    status = status == KARST_OK ? read_id(edit, &id, error) : status;
    if (status != KARST_OK) {
        return status;
    }
    // Entries may share a name. The first that has such an instance is meant.
    const char *name = karst_scatter_get_info(ground->scatter, first)->entry->name;
    status = KARST_INVALID;
    for (uint32_t entry = first; status == KARST_INVALID && karst_scatter_get_info(ground->scatter, entry); entry++) {
        if (strcmp(karst_scatter_get_info(ground->scatter, entry)->entry->name, name) == 0) {
            karst_instance instance;
            karst_scatter_find_instance(ground->scatter, entry, id, &instance);
            const karst_vec3 at = instance.position;
            status = isnan(at.x) ? KARST_OK : load_around(ground, ground->scatter, at, at, 0, &(bool){true}, error);
            status = status != KARST_OK ? status
                                        : (removes ? karst_scatter_remove : karst_scatter_restore)(
                                              ground->scatter, ground->loaded.terrain, NULL, entry, id, error);
        }
    }
    status = status == KARST_OK ? query_commit(ground, error) : status;
    if (status == KARST_OK) {
        cli_print("{\"ok\":true}\n");
    }
    return status;
}

karst_status query_remove(query_ground *ground, const karst_json *line, karst_error *error) {
    return edit_instance(ground, karst_json_member(line, "remove"), true, error);
}

karst_status query_restore(query_ground *ground, const karst_json *line, karst_error *error) {
    return edit_instance(ground, karst_json_member(line, "restore"), false, error);
}

karst_status query_place(query_ground *ground, const karst_json *line, karst_error *error) {
    static const char *const KEYS[] = {"name", "position", "yaw", "scale", NULL};
    const karst_json *edit = karst_json_member(line, "place");
    const karst_json *position = karst_json_member(edit, "position");
    karst_instance_desc desc = karst_instance_desc_default();
    desc.on_ground = !position || position->count != 3;
    uint32_t entry = 0;
    uint64_t id = 0;
    double at[3] = {0};
    karst_status status = read_entry(ground, edit, KEYS, &entry, error);
    status = status == KARST_OK ? query_read_numbers(edit, "position", desc.on_ground ? 2 : 3, at, error) : status;
    status = status == KARST_OK ? query_read_optional_number(edit, "yaw", &desc.yaw, error) : status;
    status = status == KARST_OK ? query_read_optional_number(edit, "scale", &desc.scale, error) : status;
    desc.position = desc.on_ground ? (karst_vec3){at[0], 0, at[1]} : (karst_vec3){at[0], at[1], at[2]};
    if (status == KARST_OK) {
        status = karst_scatter_place(ground->scatter, ground->loaded.terrain, NULL, entry, &desc, &id, error);
    }
    status = status == KARST_OK ? query_commit(ground, error) : status;
    if (status == KARST_OK) {
        cli_print("{\"ok\":true");
        cli_print_json_id(id);
        cli_print("}\n");
    }
    return status;
}
