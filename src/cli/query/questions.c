/** The lines that ask about the ground. */
#include "cli/json_output.h"
#include "cli/query/lines.h"
#include "karst/caves.h"
#include "karst/query.h"
#include "karst/ray.h"
#include "karst/water.h"

#include <math.h>

karst_status query_read_numbers(const karst_json *object, const char *key, uint32_t count, double *numbers,
                                karst_error *error) {
    const karst_json *array = karst_json_member(object, key);
    bool is_valid = array && array->type == KARST_JSON_ARRAY && array->count == count;
    for (uint32_t i = 0; i < count && is_valid; i++) {
        is_valid = array->items[i].type == KARST_JSON_NUMBER;
        numbers[i] = is_valid ? array->items[i].number : 0;
    }
    return is_valid ? KARST_OK
                    : cli_fail(error, QUERY_CODE_LINE, "\"%s\" must be %s", key,
                               count == 2 ? "two numbers, as [x, z]" : "three numbers, as [x, y, z]");
}

static void print_boolean(const char *before, bool value) {
    cli_print(before);
    cli_print(value ? "true" : "false");
}

static void print_layers(const karst_terrain *terrain, const float *weights) {
    cli_print(",\"layers\":{");
    for (uint32_t i = 0; i < karst_terrain_get_info(terrain)->layer_count; i++) {
        cli_print(i ? "," : "");
        cli_print_json_string(karst_layer_name(terrain, i));
        cli_print(":");
        cli_print_json_number(weights[i]);
    }
    cli_print("}");
}

static void print_water(const karst_water *water) {
    static const char *const KINDS[] = {
        [KARST_WATER_SEA] = "sea", [KARST_WATER_LAKE] = "lake", [KARST_WATER_RIVER] = "river"};
    if (water->kind == KARST_WATER_NONE) {
        cli_print(",\"water\":null");
        return;
    }
    cli_print(",\"water\":{\"level\":");
    cli_print_json_number(water->level);
    cli_print(",\"depth\":");
    cli_print_json_number(water->depth);
    cli_print(",\"flow\":[");
    cli_print_json_number(water->flow.x);
    cli_print(",");
    cli_print_json_number(water->flow.z);
    cli_print("],\"kind\":");
    cli_print_json_string(KINDS[water->kind]);
    cli_print("}");
}

/** On a world, waits for full detail. `complete` is then false only where a tile is missing or damaged. */
static karst_status load_place(const karst_terrain *terrain, double x, double z, bool *complete, karst_error *error) {
    karst_world *world = karst_terrain_get_world(terrain);
    const karst_status status =
        world ? karst_world_wait_for_area(world, (karst_vec2){x, z}, (karst_vec2){x, z}, error) : KARST_OK;
    *complete = !world || karst_world_has_point(world, x, z);
    return status;
}

static void end_answer(bool complete) {
    cli_print(complete ? "}\n" : ",\"fullDetail\":false}\n");
}

karst_status query_answer_place(query_ground *ground, const karst_json *line, karst_error *error) {
    const karst_terrain *terrain = ground->loaded.terrain;
    double at[2] = {0};
    bool complete;
    if (query_read_numbers(line, "at", 2, at, error) != KARST_OK ||
        load_place(terrain, at[0], at[1], &complete, error) != KARST_OK) {
        return KARST_INVALID;
    }
    float weights[KARST_MAX_LAYERS];
    karst_weights_at(terrain, at[0], at[1], weights);
    cli_print("{\"height\":");
    cli_print_json_number(karst_height_at(terrain, at[0], at[1]));
    cli_print(",\"normal\":");
    cli_print_json_vector(karst_normal_at(terrain, at[0], at[1]));
    cli_print(",\"slope\":");
    cli_print_json_number(karst_slope_at(terrain, at[0], at[1]));
    print_layers(terrain, weights);
    karst_water water;
    karst_water_at(terrain, at[0], at[1], &water);
    print_water(&water);
    print_boolean(",\"hole\":", karst_hole_at(terrain, at[0], at[1]));
    end_answer(complete);
    return KARST_OK;
}

karst_status query_answer_point(query_ground *ground, const karst_json *line, karst_error *error) {
    const karst_terrain *terrain = ground->loaded.terrain;
    double numbers[3] = {0};
    bool complete;
    if (query_read_numbers(line, "point", 3, numbers, error) != KARST_OK ||
        load_place(terrain, numbers[0], numbers[2], &complete, error) != KARST_OK) {
        return KARST_INVALID;
    }
    const karst_vec3 point = {numbers[0], numbers[1], numbers[2]};
    const double floor_height = karst_floor_at(terrain, point);
    float weights[KARST_MAX_LAYERS];
    karst_surface_weights_at(terrain, (karst_vec3){point.x, floor_height, point.z}, weights);
    print_boolean("{\"solid\":", karst_solid_at(terrain, point));
    print_boolean(",\"underWater\":", karst_under_water(terrain, point));
    karst_water water;
    karst_water_at_point(terrain, point, &water);
    print_water(&water);
    cli_print(",\"floor\":");
    cli_print_json_number(floor_height);
    print_layers(terrain, weights);
    end_answer(complete);
    return KARST_OK;
}

/** Moves a hit, or a miss, to where the ray first crosses the surface of water, if that is sooner. */
static karst_status stop_at_water(const karst_terrain *terrain, karst_ray ray, karst_hit *hit, karst_water *water,
                                  bool *complete, karst_error *error) {
    ray.max_distance = hit->hit ? hit->distance : ray.max_distance;
    karst_hit crossing;
    karst_raycast_water(terrain, &ray, &crossing, water);
    bool has_bed = true;
    if (water->kind != KARST_WATER_NONE) {
        *hit = crossing;
        if (load_place(terrain, hit->point.x, hit->point.z, &has_bed, error) != KARST_OK) {
            return KARST_INVALID;
        }
        karst_water_at_point(terrain, hit->point, water);
    }
    *complete &= has_bed;
    return KARST_OK;
}

karst_status query_answer_ray(query_ground *ground, const karst_json *line, karst_error *error) {
    const karst_terrain *terrain = ground->loaded.terrain;
    double origin[3] = {0}, direction[3] = {0};
    if (query_read_numbers(line, "origin", 3, origin, error) != KARST_OK ||
        query_read_numbers(line, "direction", 3, direction, error) != KARST_OK) {
        return KARST_INVALID;
    }
    const karst_json *reach = karst_json_member(line, "maxDistance");
    if (reach && (reach->type != KARST_JSON_NUMBER || reach->number < 0)) {
        return cli_fail(error, QUERY_CODE_LINE, "\"maxDistance\" must be a number of metres, 0 or more");
    }
    const karst_json *sees_objects = karst_json_member(line, "objects");
    if (sees_objects && sees_objects->type != KARST_JSON_BOOLEAN) {
        return cli_fail(error, QUERY_CODE_LINE, "\"objects\" must be true or false");
    }
    const karst_json *stops = karst_json_member(line, "water");
    if (stops && stops->type != KARST_JSON_BOOLEAN) {
        return cli_fail(error, QUERY_CODE_LINE, "\"water\" must be true or false");
    }
    const karst_ray ray = {.origin = {origin[0], origin[1], origin[2]},
                           .direction = {direction[0], direction[1], direction[2]},
                           .max_distance = reach ? reach->number : INFINITY};
    karst_hit hit;
    bool complete = true;
    if (!karst_terrain_get_world(terrain)) {
        karst_raycast(terrain, &ray, &hit);
    } else if (karst_world_raycast(karst_terrain_get_world(terrain), &ray, &hit, &complete, error) != KARST_OK) {
        return KARST_INVALID;
    }
    karst_object object = {0, KARST_NO_ENTRY};
    const karst_status status = sees_objects && sees_objects->boolean
                                    ? query_cast_at_objects(ground, &ray, &hit, &object, &complete, error)
                                    : KARST_OK;
    if (status != KARST_OK) {
        return status;
    }
    karst_water water = {0};
    if (stops && stops->boolean && stop_at_water(terrain, ray, &hit, &water, &complete, error) != KARST_OK) {
        return KARST_INVALID;
    }
    if (!hit.hit) {
        cli_print("{\"hit\":false");
        end_answer(complete);
        return KARST_OK;
    }
    cli_print("{\"hit\":true,\"distance\":");
    cli_print_json_number(hit.distance);
    cli_print(",\"point\":");
    cli_print_json_vector(hit.point);
    cli_print(",\"normal\":");
    cli_print_json_vector(hit.normal);
    if (water.kind != KARST_WATER_NONE) {
        print_water(&water);
    }
    print_boolean(",\"inside\":", hit.inside);
    if (object.entry != KARST_NO_ENTRY && water.kind == KARST_WATER_NONE) {
        query_print_object(ground, object);
    }
    end_answer(complete);
    return KARST_OK;
}
