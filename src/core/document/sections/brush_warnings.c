/** Brushes that are valid, but will not do what their author meant. */
#include "core/brush/check.h"
#include "core/brush/solid.h"
#include "core/detail/settings.h"
#include "core/document/sections/sections.h"

#define CODE_MAP_COORDINATES "KST-0710"
#define CODE_TOO_NARROW "KST-0711"

/** A band that runs diagonally breaks into dots below about this many sample spacings. */
#define LEAST_PATH_SPACINGS 1.5

/** The ways in which easting and northing end up in a point: [x, z], the two swapped, and GeoJSON's three numbers. */
enum { EAST_NORTH, NORTH_EAST, EAST_NORTH_UP, ORDER_COUNT };

static karst_vec2 on_map(const karst_path_point *point, int order) {
    const karst_vec3 at = point->position;
    return order == NORTH_EAST ? (karst_vec2){at.z, at.x} : (karst_vec2){at.x, order == EAST_NORTH ? at.z : at.y};
}

static karst_area bounds_of(const karst_brush_desc *brush, int order) {
    karst_area bounds = area_around(on_map(brush->points, order), 0, 0);
    for (uint32_t i = 1; i < brush->point_count; i++) {
        bounds = area_union(bounds, area_around(on_map(&brush->points[i], order), 0, 0));
    }
    return bounds;
}

static bool could_be_degrees(karst_area area) {
    return area.west >= -180 && area.east <= 360 && area.south >= -90 && area.north <= 90;
}

static double longer_side(karst_area area) {
    return max_double(area.east - area.west, area.north - area.south);
}

static double widest_spacing(const karst_terrain_desc *terrain) {
    return grid_widest_spacing(karst_terrain_desc_grid(terrain));
}

/** Whether the path lies where the `georeference` says that the terrain does, in numbers that are not the terrain's. */
static bool is_in_georeference(const karst_document *document, const karst_brush_desc *brush, karst_error *warning) {
    const karst_terrain_desc *terrain = &document->terrain;
    const karst_georeference *place = document->info.georeference;
    const karst_area box = {place->west, place->south, place->east, place->north};
    const bool is_degrees = could_be_degrees(box) && terrain->depth > 1000 * (box.north - box.south);
    if (!is_degrees && areas_meet(box, area_around((karst_vec2){0, 0}, terrain->width / 2, terrain->depth / 2))) {
        return false;
    }
    for (int order = 0; order < ORDER_COUNT; order++) {
        const karst_area bounds = bounds_of(brush, order);
        if (areas_meet(bounds, box) && longer_side(bounds) > 0 && longer_side(bounds) < 10 * longer_side(box)) {
            const karst_vec2 first = on_map(brush->points, order);
            karst_error_set(warning, KARST_OK, CODE_MAP_COORDINATES,
                            "the path seems to be in %s; give metres from the terrain's centre, in which its first "
                            "point is at X %.1f, Z %.1f",
                            is_degrees ? "degrees of longitude and latitude" : "the coordinates of \"georeference\"",
                            ((first.x - box.west) / (box.east - box.west) - 0.5) * terrain->width,
                            ((first.z - box.south) / (box.north - box.south) - 0.5) * terrain->depth);
            return true;
        }
    }
    return false;
}

/** Read as metres, degrees make a path that is shorter than a cell. A 3D brush is exempt, as it may be a shaft. */
static bool is_in_map_coordinates(const karst_document *document, const karst_brush_desc *brush, karst_error *warning) {
    if (brush->point_count == 0 || brush->position.x != 0 || brush->position.z != 0) {
        return false;
    }
    if (document->info.georeference && is_in_georeference(document, brush, warning)) {
        return true;
    }
    const double span = longer_side(bounds_of(brush, EAST_NORTH));
    if (brush_is_3d(brush) || span == 0 || span >= min_double(widest_spacing(&document->terrain), 1) ||
        !(could_be_degrees(bounds_of(brush, EAST_NORTH)) || could_be_degrees(bounds_of(brush, NORTH_EAST)))) {
        return false;
    }
    karst_error_set(warning, KARST_OK, CODE_MAP_COORDINATES,
                    "the path spans only %.3g m, so it seems to be in degrees of longitude and latitude; give metres "
                    "from the terrain's centre",
                    span);
    return true;
}

/** Metres across its narrowest part, between the places where its effect, or its paint, is at half strength. */
static double narrowest_width(const karst_brush_desc *brush) {
    const double half_size =
        brush->point_count ? brush->half_size.z : min_double(brush->half_size.x, brush->half_size.z);
    const double usual = 2 * (half_size + brush->inner_radius);
    double width = brush->point_count ? INFINITY : usual;
    for (uint32_t i = 0; i < brush->point_count; i++) {
        width = min_double(width, brush->points[i].width > 0 ? brush->points[i].width : usual);
    }
    const double band = brush->paint.strength > 0 ? paint_band(brush) : brush->outer_radius;
    return width + (brush->mode == KARST_BRUSH_HOLE ? 0 : band);
}

static bool is_too_narrow(const karst_document *document, const karst_brush_desc *brush, karst_error *warning) {
    const karst_terrain_desc *terrain = &document->terrain;
    const double width = narrowest_width(brush);
    const bool only_clears = brush->mode == KARST_BRUSH_PAINT && brush->paint.strength == 0;
    if (brush_is_3d(brush) || only_clears || width == 0 ||
        width >= (brush->point_count ? LEAST_PATH_SPACINGS : 1) * widest_spacing(terrain)) {
        return false;
    }
    karst_error_set(warning, KARST_OK, CODE_TOO_NARROW,
                    "the brush is %.3g m wide, but samples are %.3g m apart, so it falls between them; widen it, or "
                    "set \"detail\": {\"spacing\": %.3g}",
                    width, widest_spacing(terrain), width / 2);
    return true;
}

void karst_warn_of_brush(karst_document *document, const karst_shape *shape, uint32_t index) {
    const karst_terrain_desc *terrain = &document->terrain;
    const karst_brush_desc *brush = shape->desc;
    karst_error warning;
    if (document_wants_warnings(document) && karst_brush_matches(brush, terrain->tags, terrain->tag_count) &&
        (is_in_map_coordinates(document, brush, &warning) ||
         karst_brush_is_idle(shape, terrain->width, terrain->depth, &warning) ||
         is_too_narrow(document, brush, &warning))) {
        karst_brush_blame(&warning, index);
        karst_document_warn(document, &warning);
    }
}
