#include "support/small_map.h"

#include "karst/objects.h"
#include "karst/sculpt.h"

#include <math.h>

static const char DOCUMENT[] =
    "{\"format\": \"karst.terrain\", \"formatVersion\": 2, \"size\": {\"width\": %d, \"depth\": 8, \"height\": 1},"
    " \"resolution\": [%d, 9], \"noise\": {},"
    " \"layers\": [{\"name\": \"grass\"}, {\"name\": \"rock\"}, {\"name\": \"sand\"}%s],"
    " \"splatRules\": [{\"layer\": \"sand\", \"waterDistance\": [0, 2]}],"
    " \"volumes\": [{\"position\": [-14, 8, 0], \"size\": 4, \"resolution\": 4}],"
    " \"brushes\": [{\"mode\": \"set\", \"position\": [8, -3, 0], \"innerRadius\": 2, \"outerRadius\": 1}],"
    " \"water\": {\"lakes\": [{\"at\": [8, 0], \"level\": -1}]},"
    " \"scatter\": [{\"name\": \"pines\", \"mesh\": \"pine\", \"density\": 0.05}]}";
static const char MORE_LAYERS[] = ", {\"name\": \"d\"}, {\"name\": \"e\"}, {\"name\": \"f\"}, {\"name\": \"g\"},"
                                  " {\"name\": \"h\"}, {\"name\": \"i\"}, {\"name\": \"j\"}, {\"name\": \"k\"}";

static karst_status dab_at(karst_terrain *terrain, double x, karst_error *error) {
    static const karst_tool TOOLS[] = {KARST_TOOL_RAISE, KARST_TOOL_PAINT, KARST_TOOL_DIG};
    karst_status status = KARST_OK;
    for (size_t i = 0; status == KARST_OK && i < sizeof TOOLS / sizeof *TOOLS; i++) {
        karst_dab_desc dab = karst_dab_desc_default();
        dab.tool = TOOLS[i];
        dab.position = (karst_vec3){x, -1, 0};
        dab.radius = 1.4;
        dab.layer = 1;
        status = karst_terrain_dab(terrain, &dab, error);
    }
    return status;
}

karst_status dab_small_map(karst_terrain *terrain, karst_error *error) {
    return dab_at(terrain, 5, error);
}

const karst_document_info *small_map_document(unsigned form) {
    static karst_document *documents[MAP_FORMS];
    static uint8_t sculpts[MAP_FORMS][4096];
    if (!documents[form]) {
        char text[sizeof DOCUMENT + sizeof MORE_LAYERS + 8];
        const int width = form & MAP_STREAMED ? 260 : 40;
        snprintf(text, sizeof text, DOCUMENT, width, width + 1, form & MAP_MANY_LAYERS ? MORE_LAYERS : "");
        karst_error error;
        karst_terrain *terrain;
        promise(had_room(karst_document_load_text("", text, strlen(text), NULL, &documents[form], &error), &error));
        promise(had_room(karst_document_build(documents[form], &terrain, &error), &error));
        promise(dab_at(terrain, 3.5, NULL) == KARST_OK && karst_terrain_commit(terrain, NULL) == KARST_OK);
        const size_t size = karst_sculpt_encode(terrain, sculpts[form], sizeof sculpts[form]);
        promise(size <= sizeof sculpts[form] &&
                karst_document_give_sculpt(documents[form], sculpts[form], size, KARST_BORROWED, NULL) == KARST_OK);
        karst_terrain_destroy(terrain);
    }
    return karst_document_get_info(documents[form]);
}

bool open_small_map(unsigned form, const karst_cache *cache, small_map *map) {
    const karst_document_info *info = small_map_document(form % MAP_FORMS);
    karst_host host = *frugal_host();
    host.cache = cache;
    karst_terrain_desc desc = *info->terrain;
    desc.host = &host;
    *map = (small_map){.scatter = *info->scatter};
    map->scatter.host = frugal_host();
    karst_error error;
    if (!(form & MAP_STREAMED)) {
        return had_room(karst_terrain_create(&desc, &map->terrain, &error), &error);
    }
    karst_world_desc streamed = karst_world_desc_default();
    streamed.thread_count = 0;
    streamed.host = &host;
    streamed.terrain = &desc;
    map->terrain =
        had_room(karst_world_open(&streamed, &map->world, &error), &error) ? karst_world_get_terrain(map->world) : NULL;
    return map->terrain != NULL;
}

void close_small_map(const small_map *map) {
    karst_world_close(map->world);
    karst_terrain_destroy(map->world ? NULL : map->terrain);
}

static bool check_instance(void *user, const karst_instance *instance) {
    (void)user;
    promise(isfinite(instance->position.x + instance->position.y + instance->position.z + instance->up.y));
    promise(instance->yaw >= 0 && instance->yaw <= 360 && instance->scale > 0 && isfinite(instance->scale));
    return true;
}

void promise_sound_map(const small_map *map) {
    const karst_vec2 corner = {-20, -4}, opposite = {20, 4};
    karst_error error;
    if (map->world) {
        promise_sound_ground(map->terrain);
        succeeded(karst_world_wait_for_area(map->world, corner, opposite, &error), &error);
    }
    promise_sound_ground(map->terrain);
    promise_sound_water(map->terrain);
    karst_scatter *scatter;
    if (had_room(karst_scatter_create(map->terrain, &map->scatter, &scatter, &error), &error)) {
        karst_scatter_visit(scatter, KARST_ALL_ENTRIES, corner, opposite, check_instance, NULL);
        karst_scatter_destroy(scatter);
    }
}
