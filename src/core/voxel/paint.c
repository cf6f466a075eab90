/**
 * The layers of cave vertices: bare rock where the surface has left the ground, and then the paint of 3D brushes. Bare
 * rock is the layer of the splat rule whose slope starts steepest, or else the fallback layer. It fades to the
 * ground's own layers over one voxel.
 */
#include "core/brush/effect.h"
#include "core/surface/caves.h"
#include "core/surface/weights.h"
#include "core/voxel/sampler.h"

enum { BATCH = 128 };

/** The four strongest layers of a vertex, as shares of the whole. */
typedef struct overlay {
    uint8_t layers[BLEND_SLOTS];
    float shares[BLEND_SLOTS];
} overlay;

static void paint_over(overlay *paint, uint8_t layer, float amount) {
    int slot = 0;
    for (int i = 0; i < BLEND_SLOTS; i++) {
        paint->shares[i] *= 1 - amount;
        if (paint->layers[slot] != layer && (paint->layers[i] == layer || paint->shares[i] < paint->shares[slot])) {
            slot = i;
        }
    }
    if (paint->layers[slot] == layer || amount > paint->shares[slot]) {
        paint->layers[slot] = layer;
        paint->shares[slot] += amount;
    }
}

static void store_overlay(const overlay *paint, karst_cave_vertex *vertex) {
    const float total = paint->shares[0] + paint->shares[1] + paint->shares[2] + paint->shares[3];
    vertex->cover = (uint8_t)(min_float(total, 1) * 255 + 0.5F);
    for (int i = 0; i < BLEND_SLOTS; i++) {
        vertex->layers[i] = paint->layers[0];
        vertex->weights[i] = 0;
    }
    for (int i = 0; total > 0 && i < BLEND_SLOTS; i++) {
        blend_offer(vertex->layers, vertex->weights, paint->layers[i], (uint8_t)(paint->shares[i] / total * 255));
    }
    vertex->weights[0] = (uint8_t)(255 - vertex->weights[1] - vertex->weights[2] - vertex->weights[3]);
}

static void paint_with_brush(const karst_sampler *sampler, size_t first, size_t end, const karst_points *points,
                             karst_levels layers, overlay *overlays) {
    const karst_host *host = sampler->host;
    const karst_solid *solid = sampler->near[first].solid;
    float distances[BATCH];
    for (int32_t i = 0; i < BATCH; i++) {
        distances[i] = INFINITY;
    }
    bool reached = false;
    for (const karst_near_prism *near = sampler->near + first; near < sampler->near + end; near++) {
        if (near->prism->box.low[1] <= layers.high && near->prism->box.high[1] >= layers.low) {
            KARST_PICK_KERNEL(host, karst_prism_measure)(near->prism, &solid->section, points, distances);
            reached = true;
        }
    }
    if (reached && solid->roughness > 0) {
        KARST_PICK_KERNEL(host, karst_solid_roughen)(solid, points, distances);
    }
    const karst_brush_desc *desc = solid->desc;
    const double allowance = sampler->grid.widest / 2;
    for (int32_t i = 0; i < points->count; i++) {
        if (distances[i] < solid->paint_band) {
            const double weight = fade(desc, distances[i] - allowance, max_double(solid->paint_band - allowance, 0));
            paint_over(&overlays[i], (uint8_t)desc->paint.layer, (float)(weight * desc->paint.strength));
        }
    }
}

static void paint_batch(karst_sampler *sampler, karst_cave_vertex *vertices, int32_t count) {
    const karst_lattice *samples = &sampler->grid.samples;
    const karst_points points = {sampler->packed.x, sampler->packed.y, sampler->packed.z, count};
    overlay overlays[BATCH];
    float low = INFINITY;
    float high = -INFINITY;
    for (int32_t i = 0; i < count; i++) {
        points.x[i] =
            (float)(samples->first.x + (sampler->first_x + sampler->margin + (double)vertices[i].x) * samples->step.x);
        points.y[i] = vertices[i].y;
        points.z[i] =
            (float)(samples->first.z + (sampler->first_z + sampler->margin + (double)vertices[i].z) * samples->step.z);
        low = min_float(low, vertices[i].y);
        high = max_float(high, vertices[i].y);
        const uint8_t rock = vertices[i].layers[0];
        overlays[i] = (overlay){{rock, rock, rock, rock}, {(float)vertices[i].cover / 255}};
    }
    const karst_levels layers = {layer_under(&sampler->grid, low), layer_under(&sampler->grid, high) + 1};
    for (size_t first = 0, end; first < sampler->near_count; first = end) {
        end = sampler_brush_end(sampler, first);
        if (sampler->near[first].solid->paint_band > 0) {
            paint_with_brush(sampler, first, end, &points, layers, overlays);
        }
    }
    for (int32_t i = 0; i < count; i++) {
        store_overlay(&overlays[i], &vertices[i]);
    }
}

void karst_sampler_paint(karst_sampler *sampler, karst_cave_vertex *vertices, size_t count) {
    // With no brush near, as around most digs, each vertex is all rock.
    for (size_t i = 0; sampler->near_count == 0 && i < count; i++) {
        for (int slot = 0; slot < BLEND_SLOTS; slot++) {
            vertices[i].layers[slot] = vertices[i].layers[0];
            vertices[i].weights[slot] = slot == 0 ? 255 : 0;
        }
    }
    for (size_t first = 0; sampler->near_count > 0 && first < count; first += BATCH) {
        paint_batch(sampler, vertices + first, count - first < BATCH ? (int32_t)(count - first) : BATCH);
    }
}
