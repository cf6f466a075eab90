/** `splat` and `splatRules`: the two sources of layer weights. */
#include "core/document/sections/sections.h"

static karst_status take_control_map(karst_document *document, document_slot *slot, karst_error *error) {
    const karst_image *image = &slot->file.image;
    if (document_is_ignifx(document) && image->width != image->height) {
        return KARST_FAIL(error, KARST_INVALID, KARST_CODE_CONTROL_MAP,
                          "it is %ux%u; make it square, or set \"format\": \"karst.terrain\"", image->width,
                          image->height);
    }
    for (uint32_t i = 0; i < document->terrain.control_map_count; i++) {
        const karst_image *other = &document->terrain.control_maps[i];
        if (other->pixels && (other->width != image->width || other->height != image->height)) {
            return KARST_FAIL(error, KARST_INVALID, KARST_CODE_CONTROL_MAP,
                              "it is %ux%u, but control map %u is %ux%u; give them one size", image->width,
                              image->height, i, other->width, other->height);
        }
    }
    *(karst_image *)slot->field = *image;
    const karst_status status = karst_document_normalise_control_maps(document, error);
    if (status != KARST_OK) {
        *(karst_image *)slot->field = (karst_image){0};
    }
    return status;
}

static const document_key control_item = {
    .kind = KEY_FILE, .role = KARST_FILE_CONTROL, .on_given = take_control_map, .required = true};

static const document_key splat_keys[] = {
    LIST("control", control_item, karst_terrain_desc, control_maps, control_map_count,
         "An RGBA image for every four layers; each channel is one layer's weight.", .required = true, .ignifx = true),
};

static karst_status count_control_maps(karst_document *document, const document_value *splat, void *target,
                                       karst_error *error) {
    (void)document;
    const karst_terrain_desc *terrain = target;
    const uint32_t needed = (terrain->layer_count + 3) / 4;
    if (terrain->control_map_count != needed) {
        const document_value control = document_member(splat, "control");
        return KARST_FAIL_KEY(error, &control, "must list one image for every four layers: %u, not %u", needed,
                              terrain->control_map_count);
    }
    return KARST_OK;
}

const document_section karst_splat_section = {KEYS(splat_keys), .finish = count_control_maps};

static const document_key feather_keys[] = {
    KEY("height", NUMBER, karst_rule_desc, height.feather, "Metres.", .range = {0, KARST_MAX_METRES}),
    KEY("slope", NUMBER, karst_rule_desc, slope.feather, "Degrees.", .range = {0, 90}),
    KEY("aspect", NUMBER, karst_rule_desc, aspect.feather, "Degrees.", .range = {0, 180}),
    KEY("curvature", NUMBER, karst_rule_desc, curvature.feather, "Degrees.", .range = {0, 180}),
    KEY("flow", NUMBER, karst_rule_desc, flow.feather, "Of its span from 0 to 1.", .range = {0, 1}),
    KEY("sediment", NUMBER, karst_rule_desc, sediment.feather, "Of its span from 0 to 1.", .range = {0, 1}),
    KEY("waterDepth", NUMBER, karst_rule_desc, water_depth.feather, "Metres.", .range = {0, KARST_MAX_METRES}),
    KEY("waterDistance", NUMBER, karst_rule_desc, water_distance.feather, "Metres.", .range = {0, KARST_MAX_METRES}),
};

static const document_section feather_section = {KEYS(feather_keys)};

static const document_key rule_keys[] = {
    KEY("layer", LAYER, karst_rule_desc, layer, "The layer that covers this ground.", .required = true, .ignifx = true),
    KEY("height", RANGE, karst_rule_desc, height, "Metres; null leaves an end open.", .ignifx = true),
    KEY("slope", RANGE, karst_rule_desc, slope, "Degrees from level; null leaves an end open.", .ignifx = true),
    KEY("aspect", RANGE, karst_rule_desc, aspect,
        "Compass bearings that the ground faces, clockwise: [315, 45] is north.", .range = {0, 360}, .wraps = true),
    KEY("curvature", RANGE, karst_rule_desc, curvature,
        "Degrees by which the slope turns over one sample: above 0 on ridges, below in gullies."),
    KEY("flow", RANGE, karst_rule_desc, flow, "From erosion: near 0 on crests, 0.5 in streams and 1 in rivers."),
    KEY("sediment", RANGE, karst_rule_desc, sediment, "From erosion: 0 on bare rock, and near 1 on deep deposits."),
    KEY("waterDepth", RANGE, karst_rule_desc, water_depth, "Metres of water over the ground; [0, null] is every bed."),
    KEY("waterDistance", RANGE, karst_rule_desc, water_distance, "Metres to the nearest water, up to 250; 0 in it."),
    GROUP("feather", feather_section, "How far each band fades to either side of its ends; 0 is a hard edge."),
    KEY("noise", NUMBER, karst_rule_desc, noise, "Moves the bands' ends by up to this many feathers, for ragged edges.",
        .range = {0, 100}),
    KEY("noiseScale", NUMBER, karst_rule_desc, noise_scale, "Metres across the largest rags; by default 16 samples.",
        .range = METRES, .positive = true),
    KEY("mask", IMAGE, karst_rule_desc, mask, "An image over the terrain that scales the rule's weight.",
        .role = KARST_FILE_MASK),
};

static const document_section rule_section = {KEYS(rule_keys), DESC(karst_rule_desc)};

const document_key karst_rule_item = {.kind = KEY_GROUP, .section = &rule_section};

karst_status karst_check_weights(karst_document *document, const document_value *rules, void *target,
                                 karst_error *error) {
    (void)target;
    if (document->terrain.rule_count > 0 && document->terrain.control_map_count > 0) {
        return KARST_FAIL_KEY(error, rules, "cannot be used together with \"splat\"; remove one of the two");
    }
    return KARST_OK;
}
