#include "core/document/sections/sections.h"

static const document_key sun_keys[] = {
    KEY("azimuth", NUMBER, karst_environment_desc, sun_azimuth, "Its compass bearing: 0 north, 90 east."),
    KEY("elevation", NUMBER, karst_environment_desc, sun_elevation, "Degrees above the horizon.", .range = {-90, 90}),
    KEY("intensity", NUMBER, karst_environment_desc, sun_intensity, "Scales direct sunlight.", .range = {0, 100}),
    KEY("size", NUMBER, karst_environment_desc, sun_size, "Degrees over which a shadow's edge fades.",
        .range = {0, 30}),
};

static const document_key sky_keys[] = {
    KEY("image", IMAGE, karst_environment_desc, sky_image, "A panorama, such as an .hdr, in place of the physical sky.",
        .role = KARST_FILE_TEXTURE),
    KEY("rotation", NUMBER, karst_environment_desc, sky_rotation,
        "Degrees by which the panorama is turned, clockwise."),
    KEY("intensity", NUMBER, karst_environment_desc, sky_intensity, "Scales the light from the sky.",
        .range = {0, 100}),
    KEY("clouds", NUMBER, karst_environment_desc, clouds, "Cloud cover of the physical sky.", .range = {0, 1}),
};

static const document_key fog_keys[] = {
    KEY("visibility", NUMBER, karst_environment_desc, fog_visibility, "Metres that one sees at its level; 0 is no fog.",
        .range = {0, KARST_MAX_METRES}),
    KEY("level", NUMBER, karst_environment_desc, fog_level, "The height in metres below which it is no denser.",
        .range = METRES),
    KEY("thickness", NUMBER, karst_environment_desc, fog_thickness, "Metres of rise that thin it to 37%.",
        .range = METRES, .positive = true),
};

static const document_key sea_keys[] = {
    KEY("level", NUMBER, karst_environment_desc, sea_level, "The height of its surface in metres.", .range = METRES),
    KEY("color", COLOR, karst_environment_desc, sea_color, "Of deep water, in sRGB.", .range = {0, 1}),
    KEY("clarity", NUMBER, karst_environment_desc, sea_clarity, "Metres of depth at which the bed fades from sight.",
        .range = METRES, .positive = true),
    KEY("waves", NUMBER, karst_environment_desc, sea_waves, "0 is a mirror.", .range = {0, 4}),
};

static karst_status add_sea(karst_document *document, const document_value *sea, void *target, karst_error *error) {
    (void)document, (void)sea, (void)error;
    ((karst_environment_desc *)target)->sea = true;
    return KARST_OK;
}

static const document_section sun = {KEYS(sun_keys)};
static const document_section sky = {KEYS(sky_keys)};
static const document_section fog = {KEYS(fog_keys)};
static const document_section sea = {KEYS(sea_keys), .finish = add_sea};

static const document_key keys[] = {
    GROUP("sun", sun, "The light that casts shadows."),
    GROUP("sky", sky, "What is seen above the ground, and lights it from all sides."),
    KEY("haze", NUMBER, karst_environment_desc, haze, "Scales aerial perspective.", .range = {0, 100}),
    GROUP("fog", fog, "Fog that lies in low ground."),
    GROUP("sea", sea, "Water up to a level; without this key there is none."),
    KEY("exposure", NUMBER, karst_environment_desc, exposure, "Stops brighter than the automatic exposure.",
        .range = {-20, 20}),
};

const document_section karst_environment_section = {KEYS(keys)};
