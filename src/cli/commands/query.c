#include "karst/query.h"
#include "cli/command.h"
#include "cli/ground.h"
#include "cli/json_output.h"
#include "cli/terminal.h"
#include "karst/caves.h"
#include "karst/ray.h"

#include <math.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

#define CODE_QUESTION "KST-0904"

static karst_status read_numbers(const karst_json *question, const char *key, uint32_t count, double *numbers,
                                 karst_error *error) {
    const karst_json *array = karst_json_member(question, key);
    bool is_valid = array && array->type == KARST_JSON_ARRAY && array->count == count;
    for (uint32_t i = 0; i < count && is_valid; i++) {
        is_valid = array->items[i].type == KARST_JSON_NUMBER;
        numbers[i] = is_valid ? array->items[i].number : 0;
    }
    return is_valid ? KARST_OK
                    : cli_fail(error, CODE_QUESTION, "\"%s\" must be %s", key,
                               count == 2 ? "two numbers, as [x, z]" : "three numbers, as [x, y, z]");
}

static void print_layers(const karst_terrain *terrain, const float *weights) {
    fputs(",\"layers\":{", stdout);
    for (uint32_t i = 0; i < karst_terrain_get_info(terrain)->layer_count; i++) {
        fputs(i ? "," : "", stdout);
        cli_print_json_string(karst_layer_name(terrain, i));
        putchar(':');
        cli_print_json_number(weights[i]);
    }
    putchar('}');
}

/** On a baked world, waits for full detail. `complete` is then false only where a tile is missing or damaged. */
static karst_status load_place(const karst_terrain *terrain, double x, double z, bool *complete, karst_error *error) {
    karst_world *world = karst_terrain_get_world(terrain);
    const karst_status status =
        world ? karst_world_wait_for_area(world, (karst_vec2){x, z}, (karst_vec2){x, z}, error) : KARST_OK;
    *complete = !world || karst_world_has_point(world, x, z);
    return status;
}

static void end_answer(bool complete) {
    puts(complete ? "}" : ",\"fullDetail\":false}");
}

static karst_status answer_place(const karst_terrain *terrain, const karst_json *question, karst_error *error) {
    double at[2] = {0};
    bool complete;
    if (read_numbers(question, "at", 2, at, error) != KARST_OK ||
        load_place(terrain, at[0], at[1], &complete, error) != KARST_OK) {
        return KARST_INVALID;
    }
    float weights[KARST_MAX_LAYERS];
    karst_weights_at(terrain, at[0], at[1], weights);
    fputs("{\"height\":", stdout);
    cli_print_json_number(karst_height_at(terrain, at[0], at[1]));
    fputs(",\"normal\":", stdout);
    cli_print_json_vector(karst_normal_at(terrain, at[0], at[1]));
    fputs(",\"slope\":", stdout);
    cli_print_json_number(karst_slope_at(terrain, at[0], at[1]));
    print_layers(terrain, weights);
    printf(",\"hole\":%s", karst_hole_at(terrain, at[0], at[1]) ? "true" : "false");
    end_answer(complete);
    return KARST_OK;
}

static karst_status answer_point(const karst_terrain *terrain, const karst_json *question, karst_error *error) {
    double numbers[3] = {0};
    bool complete;
    if (read_numbers(question, "point", 3, numbers, error) != KARST_OK ||
        load_place(terrain, numbers[0], numbers[2], &complete, error) != KARST_OK) {
        return KARST_INVALID;
    }
    const karst_vec3 point = {numbers[0], numbers[1], numbers[2]};
    const double floor_height = karst_floor_at(terrain, point);
    float weights[KARST_MAX_LAYERS];
    karst_surface_weights_at(terrain, (karst_vec3){point.x, floor_height, point.z}, weights);
    printf("{\"solid\":%s,\"floor\":", karst_solid_at(terrain, point) ? "true" : "false");
    cli_print_json_number(floor_height);
    print_layers(terrain, weights);
    end_answer(complete);
    return KARST_OK;
}

static karst_status answer_ray(const karst_terrain *terrain, const karst_json *question, karst_error *error) {
    double origin[3] = {0}, direction[3] = {0};
    if (read_numbers(question, "origin", 3, origin, error) != KARST_OK ||
        read_numbers(question, "direction", 3, direction, error) != KARST_OK) {
        return KARST_INVALID;
    }
    const karst_json *reach = karst_json_member(question, "maxDistance");
    if (reach && (reach->type != KARST_JSON_NUMBER || reach->number < 0)) {
        return cli_fail(error, CODE_QUESTION, "\"maxDistance\" must be a number of metres, 0 or more");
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
    if (!hit.hit) {
        fputs("{\"hit\":false", stdout);
        end_answer(complete);
        return KARST_OK;
    }
    fputs("{\"hit\":true,\"distance\":", stdout);
    cli_print_json_number(hit.distance);
    fputs(",\"point\":", stdout);
    cli_print_json_vector(hit.point);
    fputs(",\"normal\":", stdout);
    cli_print_json_vector(hit.normal);
    printf(",\"inside\":%s", hit.inside ? "true" : "false");
    end_answer(complete);
    return KARST_OK;
}

/** Each question is known by its first key. Any key that it lacks is an error, as it may be a misspelt one. */
static const struct question_kind {
    const char *keys[8];
    karst_status (*answer)(const karst_terrain *terrain, const karst_json *question, karst_error *error);
} kinds[] = {
    {{"at"}, answer_place},
    {{"point"}, answer_point},
    {{"origin", "direction", "maxDistance"}, answer_ray},
};

static bool has_key(const struct question_kind *kind, const char *key) {
    for (const char *const *known = kind->keys; *known; known++) {
        if (strcmp(*known, key) == 0) {
            return true;
        }
    }
    return false;
}

static karst_status answer(const karst_terrain *terrain, const karst_json *question, karst_error *error) {
    for (const struct question_kind *kind = kinds; kind < kinds + sizeof kinds / sizeof kinds[0]; kind++) {
        if (karst_json_member(question, kind->keys[0])) {
            for (uint32_t i = 0; i < question->count; i++) {
                if (!has_key(kind, question->items[i].key)) {
                    return cli_fail(error, CODE_QUESTION,
                                    "a question with \"%s\" has no key \"%s\"; see karst query --help", kind->keys[0],
                                    question->items[i].key);
                }
            }
            return kind->answer(terrain, question, error);
        }
    }
    return cli_fail(error, CODE_QUESTION,
                    "ask {\"at\": [x, z]}, {\"point\": [x, y, z]} or {\"origin\": [x, y, z], \"direction\": [x, y, z], "
                    "\"maxDistance\": d}");
}

static void answer_line(const karst_terrain *terrain, char *line, size_t length) {
    karst_json *question = NULL;
    karst_error error;
    karst_json_blank(line, length);
    if (karst_json_parse(line, length, NULL, &question, &error) != KARST_OK ||
        answer(terrain, question, &error) != KARST_OK) {
        fputs("{\"error\":", stdout);
        cli_print_json_string(error.message);
        printf(",\"code\":\"%s\"}\n", error.status == KARST_INVALID ? CODE_QUESTION : error.code);
    }
    karst_json_release(question, NULL);
}

static karst_status run(const cli_call *call, karst_error *error) {
    karst_load_options options = karst_load_options_default();
    options.textures = false;
    cli_ground ground;
    const karst_status status = cli_ground_open(call, &options, &ground, error);
    if (status != KARST_OK) {
        cli_ground_close(&ground);
        return status;
    }
    karst_document_destroy(ground.document);
    ground.document = NULL;
    cli_end_progress();
    char *line = NULL;
    size_t capacity = 0;
    while (!cli_interrupted() && fflush(stdout) == 0) {
        const size_t length = cli_read_line(&line, &capacity);
        if (length == 0) {
            break;
        }
        answer_line(ground.terrain, line, length);
    }
    free(line);
    cli_ground_close(&ground);
    return cli_interrupted() ? KARST_CANCELLED : KARST_OK;
}

static const cli_option options[] = {CLI_BUDGET_OPTION, {0}};

const cli_command cli_query = {
    .summary = "Answer questions about a terrain, a line of JSON for each line in",
    .operands = "DOC",
    .min_operands = 1,
    .max_operands = 1,
    .options = options,
    .details = "  {\"at\":[x,z]}\n"
               "      gives height, normal, slope, layers and hole, of the topmost surface\n"
               "  {\"point\":[x,y,z]}\n"
               "      gives solid, and the floor under the point with its layers\n"
               "  {\"origin\":[x,y,z],\"direction\":[x,y,z],\"maxDistance\":d}\n"
               "      gives hit, and on a hit distance, point, normal and inside; maxDistance may be left out\n\n"
               "A bad line gives error, and the rest go on. A baked world is answered at full detail; only\n"
               "where a tile is missing or damaged does an answer have \"fullDetail\":false.",
    .example = "echo '{\"at\":[10,-20]}' | karst query island.terrain.json",
    .run = run,
};
