/** What a file's coordinate system and units mean for the ground. */
#include "geo/import/source.h"

#include <math.h>
#include <stdio.h>
#include <string.h>
#include <strings.h>

static const double FOOT = 0.3048;

bool karst_can_be_degrees(const karst_georeference *bounds) {
    return fabs(bounds->west - 90) <= 271 && fabs(bounds->east - 90) <= 271 && fabs(bounds->south) <= 90.1 &&
           fabs(bounds->north) <= 90.1;
}

/** The guess serves to lay out the mosaic. measure.c decides again, once the heights have been read. */
void karst_guess_system(import_job *job, import_source *source) {
    grid_placement *place = &source->placement;
    const karst_georeference bounds = {.west = place->origin[0],
                                       .east = place->origin[0] + (source->width - 1) * place->across[0],
                                       .north = place->origin[1],
                                       .south = place->origin[1] + (source->height - 1) * place->down[1]};
    const bool is_fine = fabs(place->across[0]) < FINE_DEGREES && fabs(place->down[1]) < FINE_DEGREES;
    source->lacks_system = true;
    if (is_fine && job->desc.spacing == 0 && karst_can_be_degrees(&bounds)) {
        place->system = karst_system_named(job->gdal, "EPSG:4326");
    }
}

/** `axes` has PROJ's letters for where the first and the second coordinate point, such as "ws" for west and south. */
static void turn_to_east_north(const char *axes, double pair[2]) {
    const double given[2] = {pair[0], pair[1]};
    for (int i = 0; i < 2; i++) {
        pair[axes[i] == 'n' || axes[i] == 's'] = axes[i] == 'w' || axes[i] == 's' ? -given[i] : given[i];
    }
}

/** A few national grids count west and south. They become the same projection, counted east and north. */
static OGRSpatialReferenceH adopt_system(const karst_gdal *gdal, OGRSpatialReferenceH system, grid_placement *place) {
    OGRAxisOrientation first = OAO_Other, second = OAO_Other;
    gdal->OSRGetAxis(system, NULL, 0, &first);
    gdal->OSRGetAxis(system, NULL, 1, &second);
    char *definition = NULL, *axes = NULL;
    if ((first == OAO_West || second == OAO_West || (first == OAO_South) != (second == OAO_South)) &&
        gdal->OSRExportToProj4(system, &definition) == OGRERR_NONE) {
        axes = strstr(definition, "+axis=");
    }
    OGRSpatialReferenceH adopted;
    if (axes) {
        axes += strlen("+axis=");
        turn_to_east_north(axes, place->origin);
        turn_to_east_north(axes, place->across);
        turn_to_east_north(axes, place->down);
        axes[0] = 'e';
        axes[1] = 'n';
        adopted = karst_system_named(gdal, definition);
    } else {
        adopted = gdal->OSRClone(system);
        gdal->OSRSetAxisMappingStrategy(adopted, OAMS_TRADITIONAL_GIS_ORDER);
    }
    gdal->VSIFree(definition);
    return adopted;
}

/** GDAL makes up a local system, of an unknown unit, for a GeoTIFF that names none. */
static bool is_meaningful(const karst_gdal *gdal, OGRSpatialReferenceH system) {
    char *unit = NULL;
    return system && (gdal->OSRIsGeographic(system) || gdal->OSRIsProjected(system) ||
                      (gdal->OSRIsLocal(system) && gdal->OSRGetLinearUnits(system, &unit) > 0 && unit &&
                       strcasecmp(unit, "unknown") != 0));
}

static void read_placement(import_job *job, import_source *source, GDALDatasetH dataset) {
    const karst_gdal *gdal = job->gdal;
    const bool is_from_generator = karst_list_has_word(karst_gdal_driver_of(dataset), "Terragen Leveller");
    source->has_no_voids = is_from_generator;
    double t[6]; // From the outer corner of the first cell.
    if (gdal->GDALGetGeoTransform(dataset, t) != CE_None || !isnormal(t[1] * t[5] - t[2] * t[4]) ||
        !isfinite(t[0] + t[3])) {
        return;
    }
    if (is_from_generator && t[5] > 0) {
        // GDAL hands over their rows from the north, yet reports a step that leads north.
        t[3] += t[5] * source->height;
        t[5] = -t[5];
    }
    if (t[0] == 0 && t[1] == 1 && t[3] == 0 && t[5] == 1) {
        return; // GDAL's default.
    }
    source->placement = (grid_placement){.is_known = true,
                                         .origin = {t[0] + (t[1] + t[2]) / 2, t[3] + (t[4] + t[5]) / 2},
                                         .across = {t[1], t[4]},
                                         .down = {t[2], t[5]}};
    OGRSpatialReferenceH system = gdal->GDALGetSpatialRef(dataset);
    if (is_meaningful(gdal, system)) {
        source->placement.system = adopt_system(gdal, system, &source->placement);
    } else {
        karst_guess_system(job, source);
    }
}

double karst_unit_named(const char *name) {
    static const struct {
        const char *names;
        double metres;
    } units[] = {{"m metre metres meter meters masl mamsl metresabovesealevel metersabovesealevel", 1},
                 {"dm decimetre decimetres decimeter decimeters", 0.1},
                 {"cm centimetre centimetres centimeter centimeters", 0.01},
                 {"mm millimetre millimetres millimeter millimeters", 0.001},
                 {"km kilometre kilometres kilometer kilometers", 1000},
                 {"ft foot feet internationalfoot internationalfeet", 0.3048},
                 {"ussurveyfoot ussurveyfeet usfoot usfeet footus feetus ftus usft sft", 1200.0 / 3937},
                 {"inch inches", 0.0254},
                 {"yd yard yards", 0.9144},
                 {"fathom fathoms", 1.8288}};
    char letters[64];
    size_t length = 0;
    for (; *name && length + 1 < sizeof letters; name++) {
        letters[length] = *name;
        length += !strchr(" _-.()", *name);
    }
    letters[length] = '\0';
    for (size_t i = 0; i < sizeof units / sizeof units[0]; i++) {
        if (karst_list_has_word(letters, units[i].names)) {
            return units[i].metres;
        }
    }
    return 0;
}

static void scale_to_metres(import_job *job, import_source *source, double unit, bool is_stated) {
    source->has_unit = is_stated || source->scale * unit != 1;
    source->scale *= unit;
    source->offset *= unit;
    const bool is_feet = fabs(unit - FOOT) < 1e-5;
    if (source == job->sources && job->desc.height_scale == 0 &&
        (is_feet || (!is_stated && source->placement.is_known))) {
        karst_import_note(job, "Heights are %s %s; --height-scale changes that.", is_stated ? "stated in" : "taken as",
                          is_feet     ? "feet, and become metres"
                          : unit == 1 ? "metres"
                                      : "the unit of the grid");
    }
    if (source == job->sources && source->scale < 0) {
        karst_import_note(job, "The values count downwards, as depths do, so their sign is turned.");
    }
}

static bool names_no_unit(const char *name) {
    return !name[0] || karst_list_has_word(name, "unknown unspecified none");
}

karst_status karst_apply_height_unit(import_job *job, import_source *source, const char *name, double implied) {
    const bool is_stated = !names_no_unit(name);
    double unit = is_stated ? karst_unit_named(name) : implied;
    if (unit == 0 && job->desc.height_scale == 0) {
        return IMPORT_FAIL(job, source->path, CODE_NOT_HEIGHTS,
                           "its values are in '%.60s', which is no unit of height that Karst knows; give the metres "
                           "for a stored 1 as --height-scale",
                           name);
    }
    unit = unit == 0 ? job->desc.height_scale / fabs(source->scale) : unit;
    scale_to_metres(job, source, unit, is_stated);
    return KARST_OK;
}

static karst_status read_height_unit(import_job *job, import_source *source, GDALDatasetH dataset) {
    const karst_gdal *gdal = job->gdal;
    GDALRasterBandH band = gdal->GDALGetRasterBand(dataset, 1);
    OGRSpatialReferenceH system = gdal->GDALGetSpatialRef(dataset);
    const char *positive = gdal->GDALGetMetadataItem(band, "positive", NULL); // As netCDF says it.
    OGRAxisOrientation direction = positive && strcasecmp(positive, "down") == 0 ? OAO_Down : OAO_Up;
    double vertical_unit = 0;
    char *vertical_name = NULL;
    if (system && gdal->OSRIsVertical(system)) {
        gdal->OSRGetAxis(system, NULL, gdal->OSRGetAxesCount(system) - 1, &direction);
        vertical_unit = gdal->OSRGetTargetLinearUnits(system, "VERT_CS", &vertical_name);
    }
    // The values of a BAG count upwards, even though its vertical system is one of depths.
    const double sign = direction == OAO_Down && strcmp(karst_gdal_driver_of(dataset), "BAG") != 0 ? -1 : 1;
    source->scale = sign * gdal->GDALGetRasterScale(band, NULL);
    source->offset = sign * gdal->GDALGetRasterOffset(band, NULL);
    const char *name = gdal->GDALGetRasterUnitType(band);
    if (vertical_unit > 0 && (names_no_unit(name) || (vertical_name && strcasecmp(name, vertical_name) == 0))) {
        scale_to_metres(job, source, vertical_unit, true);
        return KARST_OK;
    }
    system = source->placement.system;
    return karst_apply_height_unit(
        job, source, name, system && !gdal->OSRIsGeographic(system) ? gdal->OSRGetLinearUnits(system, NULL) : 1);
}

karst_status karst_describe_dataset(import_job *job, import_source *source, GDALDatasetH dataset) {
    int has_nodata = 0;
    const double nodata = job->gdal->GDALGetRasterNoDataValue(job->gdal->GDALGetRasterBand(dataset, 1), &has_nodata);
    source->nodata = has_nodata ? (float)nodata : NAN;
    read_placement(job, source, dataset);
    return import_is_encoded(job) ? KARST_OK : read_height_unit(job, source, dataset);
}
