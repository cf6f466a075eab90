#include "core/document/sections/sections.h"

static const document_key keys[] = {
    KEY("crs", TEXT, karst_georeference, crs, "The coordinate system, as \"EPSG:32612\" or as WKT."),
    KEY("west", NUMBER, karst_georeference, west, "Easting or longitude of the westmost samples.", .required = true),
    KEY("south", NUMBER, karst_georeference, south, "Northing or latitude of the southmost samples.", .required = true),
    KEY("east", NUMBER, karst_georeference, east, "Easting or longitude of the eastmost samples.", .required = true),
    KEY("north", NUMBER, karst_georeference, north, "Northing or latitude of the northmost samples.", .required = true),
};

static karst_status check_bounds(karst_document *document, const document_value *value, void *target,
                                 karst_error *error) {
    (void)document;
    const karst_georeference *place = target;
    if (place->west >= place->east || place->south >= place->north) {
        return KARST_FAIL_KEY(error, value, "\"west\" must be below \"east\", and \"south\" below \"north\"");
    }
    return KARST_OK;
}

const document_section karst_georeference_section = {KEYS(keys), .size = sizeof(karst_georeference),
                                                     .finish = check_bounds};
