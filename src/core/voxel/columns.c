#include "core/voxel/columns.h"

#include "core/base/host.h"

size_t karst_span_search(karst_voxel_span span, int32_t layer) {
    if (span.count == 0 || layer <= span.voxels[0].layer) {
        return 0;
    }
    if (layer > span.voxels[span.count - 1].layer) {
        return span.count;
    }
    // No layer has two voxels, which bounds the index from both ends. In a column with no gap, the bounds meet.
    const size_t layers_below = (size_t)(layer - span.voxels[0].layer);
    const size_t layers_above = (size_t)(span.voxels[span.count - 1].layer - layer) + 1;
    size_t low = layers_above < span.count ? span.count - layers_above : 0;
    for (size_t high = layers_below < span.count ? layers_below : span.count; low < high;) {
        const size_t middle = (low + high) / 2;
        if (span.voxels[middle].layer < layer) {
            low = middle + 1;
        } else {
            high = middle;
        }
    }
    return low;
}

karst_voxel karst_span_voxel(karst_voxel_span span, int32_t layer) {
    const size_t index = karst_span_search(span, layer);
    return index < span.count && span.voxels[index].layer == layer ? span.voxels[index]
                                                                   : (karst_voxel){layer, NO_LOW, NO_HIGH};
}

void karst_write_span(karst_column_writer *writer, karst_voxel_span span, size_t first, size_t end) {
    if (first < end) {
        writer->failed |= !karst_reserve(writer->host, &writer->voxels, &writer->capacity,
                                         writer->count + (end - first), sizeof *writer->voxels);
    }
    if (first < end && !writer->failed) {
        memcpy(writer->voxels + writer->count, span.voxels + first, (end - first) * sizeof *span.voxels);
        writer->count += end - first;
    }
}

void karst_write_voxel(karst_column_writer *writer, karst_voxel voxel) {
    if (voxel.low == NO_LOW && voxel.high == NO_HIGH) {
        return;
    }
    if (writer->count < writer->capacity) {
        writer->voxels[writer->count++] = voxel;
    } else {
        karst_write_span(writer, (karst_voxel_span){&voxel, 1}, 0, 1);
    }
}

void karst_write_stacked(karst_column_writer *writer, karst_voxel_span lower, karst_voxel_span upper) {
    if (lower.count == 0) {
        karst_write_span(writer, upper, 0, upper.count);
        return;
    }
    size_t next = 0;
    for (size_t i = 0; i < upper.count; i++) {
        const karst_voxel over = upper.voxels[i];
        const karst_voxel under = karst_span_voxel(lower, over.layer);
        karst_write_span(writer, lower, next, karst_span_search(lower, over.layer));
        karst_write_voxel(writer, (karst_voxel){over.layer, (int16_t)clamp_int(under.low, over.low, over.high),
                                                (int16_t)clamp_int(under.high, over.low, over.high)});
        next = karst_span_search(lower, over.layer + 1);
    }
    karst_write_span(writer, lower, next, lower.count);
}

static bool is_dug(karst_voxel_span span, int32_t layer) {
    return karst_span_voxel(span, layer).low > 0;
}

static bool is_built(karst_voxel_span span, int32_t layer) {
    return karst_span_voxel(span, layer).high <= 0;
}

/** Where the surface lies between a layer of rock and the layer of air above it. */
static float surface_above(karst_voxel_span span, const karst_voxel_grid *grid, int32_t layer) {
    const karst_voxel over = karst_span_voxel(span, layer + 1);
    const karst_voxel under = karst_span_voxel(span, layer);
    // The bound that made the surface is usually known on both of its sides.
    const bool is_floor = over.low > 0;
    const double rock = is_floor ? under.low : under.high;
    const double air = is_floor ? over.low : over.high;
    const double share = rock == NO_LOW || air == NO_HIGH || rock >= air ? 0.5 : rock / (rock - air);
    return layer_y(grid, layer + clamp_double(share, 0, 1));
}

karst_opening karst_span_opening(karst_voxel_span span, const karst_voxel_grid *grid, float height) {
    const int32_t ground = layer_under(grid, height);
    karst_opening opening = {ground + 1, ground, height};
    while (is_built(span, opening.high + 1)) {
        opening.high++;
    }
    while (opening.high == ground && (is_dug(span, opening.low - 1) || is_dug(span, opening.low - 2))) {
        opening.low -= is_dug(span, opening.low - 1) ? 1 : 2;
    }
    if (opening.high > ground || opening.low <= ground) {
        opening.surface = surface_above(span, grid, opening.high > ground ? opening.high : opening.low - 1);
    }
    return opening;
}

karst_column_top karst_span_top(karst_voxel_span span, const karst_voxel_grid *grid) {
    size_t end = span.count;
    while (end > 0 && span.voxels[end - 1].low <= 0 && span.voxels[end - 1].high > 0) {
        end--;
    }
    if (end == 0) {
        return (karst_column_top){0, 0};
    }
    const karst_voxel top = span.voxels[end - 1];
    int32_t bottom = top.layer;
    for (size_t i = end - 1; i-- > 0 && span.voxels[i].layer == bottom - 1; bottom--) {
        if (top.low > 0 ? span.voxels[i].low <= 0 : span.voxels[i].high > 0) {
            break;
        }
    }
    return top.low > 0 ? (karst_column_top){layer_y(grid, top.layer + 1), surface_above(span, grid, bottom - 1)}
                       : (karst_column_top){layer_y(grid, bottom - 1), surface_above(span, grid, top.layer)};
}
