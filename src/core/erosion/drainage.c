#include "core/erosion/steps.h"

#include "core/base/host.h"
#include "core/noise/simplex.h"

#include <string.h>

typedef struct shore_sample {
    float height;
    int32_t index;
} shore_sample;

enum { DRY, REACHED, DRAINED, OUTSIDE };

/** Water rising from the outlets. */
typedef struct flood {
    const karst_host *host;
    uint8_t *state;
    int32_t *order; /**< Samples that are known to drain, each after the one it drains to. */
    size_t drained;
    shore_sample *shore; /**< A heap, lowest first. */
    size_t shore_count, shore_capacity;
    bool out_of_memory;
} flood;

static void shore_push(flood *water, float height, int32_t index) {
    if (water->shore_count == water->shore_capacity &&
        !karst_reserve(water->host, &water->shore, &water->shore_capacity, water->shore_count + 1,
                       sizeof *water->shore)) {
        water->out_of_memory = true;
        return;
    }
    size_t slot = water->shore_count++;
    for (; slot > 0 && water->shore[(slot - 1) / 2].height > height; slot = (slot - 1) / 2) {
        water->shore[slot] = water->shore[(slot - 1) / 2];
    }
    water->shore[slot] = (shore_sample){height, index};
}

static int32_t shore_pop(flood *water) {
    shore_sample *heap = water->shore;
    const int32_t lowest = heap[0].index;
    const shore_sample last = heap[--water->shore_count];
    size_t slot = 0;
    for (size_t child = 1; child < water->shore_count; child = 2 * slot + 1) {
        child += heap[child + 1].height < heap[child].height;
        if (heap[child].height >= last.height) {
            break;
        }
        heap[slot] = heap[child];
        slot = child;
    }
    heap[slot] = last;
    return lowest;
}

/** Lists the outlets as drained. */
static bool flood_start(flood *water, const erosion_level *level, float base, const karst_host *host) {
    *water = (flood){.host = host,
                     .state = karst_allocate(host, level_plane_size(level), 1),
                     .order = karst_allocate(host, level_plane_size(level), sizeof *water->order)};
    if (!water->state || !water->order) {
        water->out_of_memory = true;
        return false;
    }
    memset(water->state, OUTSIDE, level_plane_size(level));
    for (int32_t z = 0; z < level->rows; z++) {
        for (int32_t x = 0; x < level->columns; x++) {
            const int32_t i = level_index(level, x, z);
            water->state[i] = level_is_outlet(level, x, z, base) ? DRAINED : DRY;
            if (water->state[i] == DRAINED) {
                water->order[water->drained++] = i;
            }
        }
    }
    return true;
}

static bool flood_end(flood *water) {
    karst_release(water->host, water->state);
    karst_release(water->host, water->order);
    karst_release(water->host, water->shore);
    return !water->out_of_memory;
}

/** Puts on the shore those of the drained samples, from `first` on, that have a dry neighbour. */
static void extend_shore(flood *water, const erosion_level *level, size_t first) {
    for (size_t n = first; n < water->drained; n++) {
        const int32_t i = water->order[n];
        bool borders_dry = false;
        for (int k = 0; k < NEIGHBOURS; k++) {
            borders_dry |= water->state[i + level->offsets[k]] == DRY;
        }
        if (borders_dry) {
            shore_push(water, level->height[i], i);
        }
    }
}

/** The drained neighbour most steeply below, with a little noise, so that rivers on even slopes do not follow the grid.
 */
static uint8_t find_receiver(const flood *water, const erosion_level *level, int32_t i) {
    const uint32_t jitter_bits = lattice_hash((uint32_t)i, 0, 0);
    uint8_t best = 0;
    float steepest = -INFINITY;
    for (int k = 0; k < NEIGHBOURS; k++) {
        const int32_t neighbour = i + level->offsets[k];
        const float jitter = 0.75F + (float)(jitter_bits >> (4 * k) & 15U) / 30;
        const float slope = (level->height[i] - level->height[neighbour]) * level->per_distance[k] * jitter;
        if (water->state[neighbour] == DRAINED && slope > steepest) {
            steepest = slope;
            best = (uint8_t)k;
        }
    }
    return best;
}

/** Gives every sample a receiver. Out of a hollow, they lead over its lowest pass. */
static void route(flood *water, const erosion_level *level, uint8_t *receivers) {
    extend_shore(water, level, 0);
    while (water->shore_count > 0) {
        const int32_t i = shore_pop(water);
        if (water->state[i] == REACHED) {
            receivers[i] = find_receiver(water, level, i);
            water->state[i] = DRAINED;
            water->order[water->drained++] = i;
        }
        for (int k = 0; k < NEIGHBOURS; k++) {
            const int32_t neighbour = i + level->offsets[k];
            if (water->state[neighbour] == DRY) {
                water->state[neighbour] = REACHED;
                shore_push(water, level->height[neighbour], neighbour);
            }
        }
    }
}

typedef struct river_network {
    const int32_t *order;
    const uint8_t *receivers;
    size_t outlet_count, count;
} river_network;

static void open_hollows(erosion_level *level, river_network rivers, river_plan plan) {
    float *height = level->height;
    float *filled = level->next;
    const float fall = 0.05F * plan.grade * level->cell;
    memcpy(filled, height, level_plane_size(level) * sizeof *filled);
    for (size_t n = rivers.outlet_count; n < rivers.count; n++) {
        const int32_t i = rivers.order[n];
        filled[i] = max_float(height[i], filled[i + level->offsets[rivers.receivers[i]]] + fall);
        height[i] += (filled[i] - height[i]) * plan.filling;
    }
    for (size_t n = rivers.count; n-- > rivers.outlet_count;) {
        const int32_t i = rivers.order[n];
        float *below = height + i + level->offsets[rivers.receivers[i]];
        *below = min_float(*below, max_float(height[i] - fall, plan.base));
    }
}

/** The implicit stream-power step of Braun and Willett (2013), which is stable however long it is. */
static void incise(erosion_level *level, river_network rivers, river_plan plan) {
    float *height = level->height;
    float *area = level->next;
    for (size_t n = 0; n < rivers.count; n++) {
        area[rivers.order[n]] = 1;
    }
    for (size_t n = rivers.count; n-- > rivers.outlet_count;) {
        const int32_t i = rivers.order[n];
        area[i + level->offsets[rivers.receivers[i]]] += area[i];
    }
    for (size_t n = rivers.outlet_count; n < rivers.count; n++) {
        const int32_t i = rivers.order[n];
        const uint8_t receiver = rivers.receivers[i];
        const float size = sqrtf(area[i] / plan.area);
        const float graded = max_float(height[i + level->offsets[receiver]], plan.base) +
                             plan.grade / (size * level->per_distance[receiver]);
        level->area[i] = size > 1 ? 0.5F * (level->area[i] + area[i]) : level->area[i];
        if (size > 1 && graded < height[i]) {
            height[i] = graded + (height[i] - graded) / (1 + plan.power * (size - 1));
        }
    }
}

bool karst_cut_rivers(erosion_level *level, river_plan plan, const karst_host *host) {
    flood water;
    uint8_t *receivers = karst_allocate_zeroed(host, level_plane_size(level), 1);
    if (flood_start(&water, level, plan.base, host) && receivers) {
        river_network rivers = {water.order, receivers, .outlet_count = water.drained};
        route(&water, level, receivers);
        rivers.count = water.drained;
        open_hollows(level, rivers, plan);
        incise(level, rivers, plan);
    }
    karst_release(host, receivers);
    return flood_end(&water) && receivers;
}

/** Whatever lies uphill of a drained sample drains too. That is nearly everything, and needs no heap (Zhou, 2016). */
static void climb(flood *water, const erosion_level *level, size_t first) {
    uint8_t *state = water->state;
    size_t drained = water->drained;
    for (size_t n = first; n < drained; n++) {
        const int32_t i = water->order[n];
        const float height = level->height[i];
        for (int k = 0; k < NEIGHBOURS; k++) {
            const int32_t neighbour = i + level->offsets[k];
            const bool joins = (state[neighbour] == DRY) & (level->height[neighbour] > height);
            // Without a branch, which would be mispredicted half the time.
            state[neighbour] |= (uint8_t)(joins * DRAINED);
            water->order[drained] = neighbour;
            drained += joins;
        }
    }
    water->drained = drained;
    extend_shore(water, level, first);
}

/** How much a filled hollow rises from one sample to the next: little more than a float can show. */
static float plain_rise(const erosion_level *level, int32_t i) {
    // It is least along winding lines, which rivers then follow.
    const int32_t row = i / level->stride;
    const double frequency = 2.5 / (double)(1 << level->rank);
    const float winding =
        simplex_noise(frequency * level->grain_x * (i % level->stride), frequency * level->grain_z * row, 1);
    return max_float(fabsf(level->height[i]), level->cell) * (3e-7F + 1e-5F * fabsf(winding));
}

bool karst_fill_hollows(erosion_level *level, float base, const karst_host *host) {
    flood water;
    if (flood_start(&water, level, base, host)) {
        climb(&water, level, 0);
    }
    while (water.shore_count > 0) {
        const int32_t i = shore_pop(&water);
        const float rise = plain_rise(level, i);
        const size_t first = water.drained;
        for (int k = 0; k < NEIGHBOURS; k++) {
            const int32_t neighbour = i + level->offsets[k];
            if (water.state[neighbour] == DRY) {
                const float brim = level->height[i] + (k < 4 ? rise : 1.4F * rise);
                level->sediment[neighbour] += max_float(brim - level->height[neighbour], 0);
                level->height[neighbour] = max_float(level->height[neighbour], brim);
                water.state[neighbour] = DRAINED;
                water.order[water.drained++] = neighbour;
            }
        }
        climb(&water, level, first);
    }
    return flood_end(&water);
}

enum { NO_RECEIVER = NEIGHBOURS, GATHERED = 255 };

typedef struct junction {
    uint32_t upstream; /**< Samples that have drained into this one so far. */
    uint8_t receiver;  /**< The neighbour that it drains to. */
    uint8_t waiting;   /**< Neighbours that have yet to drain into it. */
} junction;

typedef struct river_tree {
    const erosion_level *level;
    float base, least;
    junction *junctions;
} river_tree;

static void find_receivers(const void *job, int32_t row) {
    const river_tree *rivers = job;
    const erosion_level *level = rivers->level;
    for (int32_t x = 0; x < level->columns; x++) {
        const int32_t i = level_index(level, x, row);
        const bool is_outlet = level_is_outlet(level, x, row, rivers->base);
        int receiver = NO_RECEIVER;
        float steepest = 0;
        for (int k = 0; k < NEIGHBOURS; k++) {
            const float slope = (level->height[i] - level->height[i + level->offsets[k]]) * level->per_distance[k];
            receiver = slope > steepest ? k : receiver;
            steepest = max_float(slope, steepest);
        }
        rivers->junctions[i].receiver = (uint8_t)(is_outlet ? NO_RECEIVER : receiver);
    }
}

/** Spreads a river's area over its width, which grows with the area that it drains. */
static void widen_river(const erosion_level *level, int32_t i, float area) {
    const float radius = 1.6F + sqrtf(area) / 400;
    const int32_t column = i % level->stride - 1;
    const int32_t row = i / level->stride - 1;
    const int32_t reach = (int32_t)radius;
    for (int32_t z = max_int(row - reach, 0); z <= min_int(row + reach, level->rows - 1); z++) {
        for (int32_t x = max_int(column - reach, 0); x <= min_int(column + reach, level->columns - 1); x++) {
            const float out = (float)((x - column) * (x - column) + (z - row) * (z - row)) / (radius * radius);
            const float bank = max_float(1 - out, 0) * max_float(1 - out, 0);
            float *here = level->area + level_index(level, x, z);
            *here = max_float(*here, area / radius * bank * bank);
        }
    }
}

/** Carries water down from a spring for as long as no other branch is still to come. */
static void run_down(const river_tree *rivers, int32_t i) {
    for (junction *here = rivers->junctions + i; here->waiting == 0; here = rivers->junctions + i) {
        here->waiting = GATHERED;
        if ((float)here->upstream >= rivers->least) {
            widen_river(rivers->level, i, (float)here->upstream);
        }
        if (here->receiver == NO_RECEIVER) {
            return;
        }
        i += rivers->level->offsets[here->receiver];
        rivers->junctions[i].upstream += here->upstream + 1;
        rivers->junctions[i].waiting--;
    }
}

bool karst_trace_courses(erosion_level *level, float base, float least, karst_workers *workers) {
    const river_tree rivers = {level, base, least,
                               karst_allocate_zeroed(workers->host, level_plane_size(level), sizeof(junction))};
    if (!rivers.junctions) {
        return false;
    }
    karst_each_row(workers, level->columns, level->rows, find_receivers, &rivers);
    for (int32_t z = 0; z < level->rows; z++) {
        for (int32_t i = level_index(level, 0, z); i < level_index(level, level->columns, z); i++) {
            if (rivers.junctions[i].receiver != NO_RECEIVER) {
                rivers.junctions[i + level->offsets[rivers.junctions[i].receiver]].waiting++;
            }
        }
    }
    for (int32_t z = 0; z < level->rows; z++) {
        for (int32_t x = 0; x < level->columns; x++) {
            run_down(&rivers, level_index(level, x, z));
        }
    }
    karst_release(workers->host, rivers.junctions);
    return true;
}
