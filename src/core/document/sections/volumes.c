/** `volumes`. */
#include "core/document/sections/sections.h"
#include "core/voxel/body/body.h"

static karst_status read_size(karst_document *document, const document_value *value, void *target, karst_error *error) {
    static const document_key side = {.kind = KEY_NUMBER, .range = {0.01, KARST_MAX_METRES}};
    static const document_key sides = {.kind = KEY_VEC3, .range = {0.01, KARST_MAX_METRES}};
    karst_vec3 *size = target;
    if (value->json->type != KARST_JSON_NUMBER) {
        return karst_read_plain(document, value, &sides, size, error);
    }
    KARST_TRY(karst_read_plain(document, value, &side, &size->x, error));
    size->y = size->z = size->x;
    return KARST_OK;
}

static const document_key keys[] = {
    KEY("position", VEC3, karst_volume_desc, position, "The centre.", .range = METRES),
    KEY("size", CUSTOM, karst_volume_desc, size, "Metres along X, Y and Z; one number means a cube.", .read = read_size,
        .schema = "\"type\": [\"number\", \"array\"], \"minimum\": 0.01, \"default\": 64, \"minItems\": 3, "
                  "\"maxItems\": 3, \"items\": {\"type\": \"number\", \"minimum\": 0.01}"),
    KEY("resolution", INTEGER, karst_volume_desc, resolution, "Voxels along its longest side.", .range = {2, 1e9}),
    KEY("rotation", NUMBER, karst_volume_desc, rotation, "Degrees, clockwise from above.", .range = {-3600, 3600}),
    KEY("tilt", VEC2, karst_volume_desc, tilt, "Degrees by which its own X and Z axes climb.", .range = {-180, 180}),
    KEY("fillHeight", NUMBER, karst_volume_desc, fill_height,
        "It starts as rock up to this many metres above its floor.", .range = {0, KARST_MAX_METRES}),
    KEY("layer", LAYER, karst_volume_desc, layer, "What it is made of; by default the first layer."),
    KEY("smoothing", NUMBER, karst_volume_desc, smoothing,
        "How far each voxel moves towards the mean of those around it.", .range = {0, 1}),
    KEY("crumbSize", INTEGER, karst_volume_desc, crumb_size, "Loose pieces up to this many voxels across are removed.",
        .range = {0, KARST_MAX_CRUMB_SIZE}),
    LIST("tags", karst_tag_item, karst_volume_desc, tags, tag_count, "Names that 3D brushes can ask for.",
         .range = {0, KARST_MAX_TAGS}),
};

/** The brushes have been read. */
static karst_status finish(karst_document *document, const document_value *value, void *target, karst_error *error) {
    (void)error;
    const karst_volume_desc *volume = target;
    bool has_rock = volume->fill_height > 0;
    for (uint32_t i = 0; !has_rock && i < document->terrain.brush_count; i++) {
        const karst_brush_desc *brush = &document->terrain.brushes[i];
        has_rock = brush->mode == KARST_BRUSH_FILL && karst_volume_takes(volume, brush);
    }
    if (!has_rock) {
        karst_value_warning(document, value,
                            "the volume is empty; give it a \"fillHeight\", or \"tags\" that a \"fill\" brush has too");
    }
    return KARST_OK;
}

static const document_section section = {KEYS(keys), DESC(karst_volume_desc), .finish = finish};

const document_key karst_volume_item = {.kind = KEY_GROUP, .section = &section};
