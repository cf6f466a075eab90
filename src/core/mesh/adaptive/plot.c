#include "core/mesh/adaptive/plot.h"

#include "core/base/host.h"
#include "core/base/region.h"
#include "core/query/caves/queries.h"
#include "karst/maps.h"

static void pin_hole_rims(karst_plot *plot) {
    for (int32_t z = 0; z <= plot->depth; z++) {
        const uint8_t *north = plot->holes + z * plot->stride;
        const uint8_t *south = north - plot->stride;
        uint8_t *roles = plot->roles + z * plot->stride;
        for (int32_t x = 0; x <= plot->width; x++) {
            if (north[x] != north[x - 1] || north[x] != south[x] || north[x] != south[x - 1]) {
                roles[x] = SAMPLE_PINNED;
            }
        }
    }
}

/**
 * Whether one edge may span `length` cells of a side. It must follow the side, and the row on either side of it must be
 * as straight and as steep. Then every edge from one of its ends to that row is within the tolerance too, so neither
 * plot will ever need another vertex on the side.
 */
static bool spans_safely(const float *start, int32_t along, int32_t across, int32_t length, double tolerance) {
    const double slope = ((double)start[length * along] - start[0]) / length;
    karst_range beside[2] = {{start[-across], start[-across]}, {start[across], start[across]}};
    for (int32_t i = 1; i <= length; i++) {
        const float *sample = start + i * along;
        if (fabs(sample[0] - slope * i - start[0]) > tolerance) {
            return false;
        }
        for (int32_t side = 0; side < 2; side++) {
            const double levelled = sample[side == 0 ? -across : across] - slope * i;
            beside[side].low = min_double(beside[side].low, levelled);
            beside[side].high = max_double(beside[side].high, levelled);
            if (beside[side].high - beside[side].low > tolerance) {
                return false;
            }
        }
    }
    return true;
}

/** Covers the stretch between two pinned samples with edges as long as bisection finds. */
static void pin_stretch(karst_plot *plot, int32_t start, int32_t along, int32_t across, int32_t length) {
    while (length > 0) {
        int32_t safe = 1;
        int32_t unsafe = length + 1;
        for (int32_t trial = length; trial > safe; trial = (safe + unsafe) / 2) {
            if (spans_safely(plot->heights + start, along, across, trial, plot->tolerance)) {
                safe = trial;
            } else {
                unsafe = trial;
            }
        }
        start += safe * along;
        length -= safe;
        plot->roles[start] = SAMPLE_PINNED;
    }
}

static void pin_side(karst_plot *plot, int32_t start, int32_t along, int32_t across, int32_t length) {
    plot->roles[start] = SAMPLE_PINNED;
    plot->roles[start + length * along] = SAMPLE_PINNED;
    int32_t previous = 0;
    for (int32_t i = 1; i <= length; i++) {
        if (plot->roles[start + i * along] == SAMPLE_PINNED) {
            pin_stretch(plot, start + previous * along, along, across, i - previous);
            previous = i;
        } else {
            plot->roles[start + i * along] = SAMPLE_SKIPPED;
        }
    }
}

bool karst_plot_read(karst_plot *plot, const karst_terrain *terrain, karst_region cells, float tolerance,
                     const karst_host *host) {
    const karst_terrain_info *info = karst_terrain_get_info(terrain);
    const karst_region padded = {cells.x - 1, cells.z - 1, cells.width + 2 + PLOT_LANES, cells.depth + 3};
    const int32_t stride = padded.width;
    *plot = (karst_plot){.host = host,
                         .width = cells.width,
                         .depth = cells.depth,
                         .stride = stride,
                         .bilinear = info->surface == KARST_SURFACE_BILINEAR,
                         .tolerance = tolerance};
    plot->roles = karst_allocate_zeroed(host, region_area(padded), 1);
    float *heights = plot->roles == NULL ? NULL : karst_allocate(host, region_area(padded), sizeof *heights);
    if (heights == NULL) {
        return false;
    }
    karst_read_heights(terrain, padded, 1, heights);
    plot->heights = heights + stride + 1;

    if (info->hole_count > 0 || info->cave_triangle_count > 0) {
        uint8_t *holes = karst_allocate(host, region_area(padded), 1);
        if (holes == NULL) {
            return false;
        }
        karst_read_holes(terrain, padded, 1, holes);
        karst_caves_add_mask(terrain, padded, holes);
        plot->holes = holes + stride + 1;
        pin_hole_rims(plot);
    }
    pin_side(plot, 0, 1, stride, cells.width);
    pin_side(plot, cells.depth * stride, 1, stride, cells.width);
    pin_side(plot, 0, stride, 1, cells.depth);
    pin_side(plot, cells.width, stride, 1, cells.depth);
    return true;
}

void karst_plot_release(karst_plot *plot) {
    karst_release(plot->host, plot->roles);
    karst_release(plot->host, plot->heights == NULL ? NULL : plot->heights - plot->stride - 1);
    karst_release(plot->host, plot->holes == NULL ? NULL : plot->holes - plot->stride - 1);
}
