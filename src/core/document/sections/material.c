#include "core/document/sections/sections.h"

static const document_key keys[] = {
    KEY("roughness", NUMBER, karst_document, material.roughness, "0 is a mirror, and 1 is matte.", .range = {0, 1},
        .ignifx = true),
    KEY("metallic", NUMBER, karst_document, material.metallic, "0 is not metal, and 1 is.", .range = {0, 1},
        .ignifx = true),
    KEY("fallback", LAYER, karst_document, terrain.fallback_layer,
        "The layer for ground that no rule claims; by default the first."),
    KEY("shader", FILE, karst_document, material, "A WGSL file that changes the look.", .role = KARST_FILE_SHADER),
};

const document_section karst_material_section = {KEYS(keys)};
