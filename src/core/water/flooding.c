/**
 * Water spreads from the table's lakes and rivers, the highest first, through all air that is joined to them below
 * their levels. It stops only where it would run away: at natural ground that is lower and is no closed hollow. From
 * there its surface is drawn down, so that it meets the ground and has no open side.
 */
#include "core/water/flooding.h"

#include "core/base/digest.h"
#include "core/base/error.h"
#include "core/water/table.h"

#include <stdlib.h>

#define SPILL_SLOPE 0.5F /**< Fall over run, of water that is drawn down. */
#define DRY_GAP 0.02F    /**< Metres by which the surface passes under dry ground that is below the water beside it. */

/** Natural low ground that spreads over more squares than this is open country, and no hollow. */
enum { LARGEST_HOLLOW = 256 };

/** A square while it is being flooded. */
typedef struct plot {
    int32_t x, z;
    karst_flood_square *square;
    struct plot *around[3][3]; /**< Those that have been looked up. */
    bool is_needed;            /**< The flood's water, or the reason that it stops, lies in it. */
    uint32_t last_search;
    uint32_t searches[]; /**< For each span, the last search for a hollow that reached it. */
} plot;

/** A column, and one of its spans. `plot` is NULL for none. */
typedef struct place {
    plot *plot;
    int32_t column;
    karst_air_span *span;
} place;

typedef struct place_list {
    place *items;
    size_t count, capacity;
} place_list;

typedef struct flooder {
    const karst_flooding *job;
    const karst_flood *old;
    const karst_lattice *samples;
    karst_status status;
    karst_error *error;

    karst_map plots_by_key;
    plot **plots;
    size_t plot_count, plot_capacity;
    place_list sources, flooded, hollow;
    uint32_t search;       /**< The number of the latest search for a hollow. */
    uint32_t first_search; /**< Of those at the level that is spreading. */
} flooder;

/** Keeps the first failure, after which the work runs out quickly. */
static bool check_memory(flooder *work, bool has_memory) {
    work->status = has_memory || work->status != KARST_OK ? work->status : KARST_FAIL_MEMORY(work->error);
    return work->status == KARST_OK;
}

static void append(flooder *work, place_list *list, place item) {
    if (check_memory(work,
                     karst_reserve(work->job->host, &list->items, &list->capacity, list->count + 1, sizeof item))) {
        list->items[list->count++] = item;
    }
}

/** On the column's last span, which is under the open sky. */
static place open_place(plot *within, int32_t column) {
    return (place){within, column, within->square->spans + within->square->starts[column + 1] - 1};
}

/** Counts through all the plots' columns. */
static place nth_column(const flooder *work, size_t index) {
    return open_place(work->plots[index / FLOOD_COLUMNS], (int32_t)(index % FLOOD_COLUMNS));
}

static karst_air_span *lowest_span(place at) {
    return at.plot->square->spans + at.plot->square->starts[at.column];
}

static karst_region sample_of(place at) {
    return (karst_region){at.plot->x * FLOOD_SIDE + at.column % FLOOD_SIDE,
                          at.plot->z * FLOOD_SIDE + at.column / FLOOD_SIDE, 1, 1};
}

static float natural_at(place at) {
    return at.plot->square->natural[at.column];
}

static bool is_source(const karst_air_span *span) {
    return span->flags & SPAN_IS_SOURCE;
}

/** Whether it is a cave, or ground that has been lowered. */
static bool is_dug(place at) {
    return at.span->ceiling < INFINITY || at.span->floor < natural_at(at);
}

/** Whether the table has a river at a sample that the terrain was not created with. */
static bool has_late_river(const karst_water_network *network, karst_region sample) {
    const karst_water_parts *parts = &network->parts;
    const uint32_t *record = water_record_at(network, (karst_vec2){sample.x, sample.z});
    for (size_t i = parts->river_count; i-- > 0 && parts->rivers[i].brush != 0;) {
        const karst_river *river = &parts->rivers[i];
        for (uint32_t k = 0; river->is_late && k < record[RECORD_COUNT]; k++) {
            if (record[RECORD_SEGMENTS + k] - river->first < river->count) {
                return true;
            }
        }
    }
    return false;
}

/** A river has all within its crests, and a lake what was under it before any edit. */
static void find_sources(const flooder *work, plot *within) {
    const karst_water_network *network = work->job->network;
    for (int32_t column = 0; column < FLOOD_COLUMNS; column++) {
        within->square->surface[column] = -INFINITY;
        const place at = open_place(within, column);
        const karst_region sample = sample_of(at);
        const karst_water_sample water =
            regions_meet(sample, work->samples->finest)
                ? join_sea(karst_unflooded_sample(network, sample.x, sample.z), network->parts.sea_level)
                : (karst_water_sample){0};
        const bool is_river = water.kind == KARST_WATER_RIVER;
        if (is_river && natural_at(at) < water.level && has_late_river(network, sample)) {
            // Its banks were built on the natural ground, so a breach in them need not reach that to count as dug.
            within->square->natural[column] = water.level;
        }
        const bool has_source = is_river || (water.kind == KARST_WATER_LAKE && natural_at(at) < water.level);
        for (karst_air_span *span = lowest_span(at); span <= at.span; span++) {
            const bool is_in_it = has_source && span->ceiling > natural_at(at);
            span->level = is_in_it ? water.level : -INFINITY;
            span->flags = is_in_it ? SPAN_IS_SOURCE | (is_river ? SPAN_OF_RIVER : 0) : 0;
        }
    }
}

/** Takes a square that is not stale from the old flood, if that has it. NULL after a failure. */
static plot *add_plot(flooder *work, int32_t x, int32_t z, bool is_stale) {
    const karst_flooding *job = work->job;
    const karst_flood_square *old = is_stale ? NULL : flood_square(work->old, x, z);
    karst_flood_square *square = NULL;
    if (work->status == KARST_OK && old) {
        square = karst_duplicate(job->host, old, 1, flood_square_bytes(old->starts[FLOOD_COLUMNS]));
    } else if (work->status == KARST_OK) {
        work->status = job->read(job->user, x, z, &square, work->error);
    }
    plot *added =
        square ? karst_allocate_zeroed(job->host, 1, sizeof *added + square->starts[FLOOD_COLUMNS] * sizeof(uint32_t))
               : NULL;
    if (!check_memory(work, added && karst_map_reserve(&work->plots_by_key, job->host, 1) &&
                                karst_reserve(job->host, (void *)&work->plots, &work->plot_capacity,
                                              work->plot_count + 1, sizeof(void *))) ||
        !added) {
        karst_release(job->host, square);
        karst_release(job->host, added);
        return NULL;
    }
    square->references = 1;
    *added = (plot){.x = x, .z = z, .square = square, .is_needed = flood_square(work->old, x, z) != NULL};
    karst_map_put(&work->plots_by_key, flood_key(x, z), work->plots[work->plot_count++] = added);
    if (!old) {
        find_sources(work, added);
    }
    return added;
}

static plot *find_plot(flooder *work, int32_t x, int32_t z, bool adds) {
    plot *found = karst_map_get(&work->plots_by_key, flood_key(x, z));
    return found || !adds ? found : add_plot(work, x, z, false);
}

/**
 * The open span of a column of the 3 x 3 around a place, counted row by row. There is none past the terrain's edge.
 * With `needs`, its square is read if it has not been, and is kept in the flood.
 */
static place beside(flooder *work, place from, int32_t index, bool needs) {
    const int32_t x = from.column % FLOOD_SIDE + index % 3 - 1 + FLOOD_SIDE;
    const int32_t z = from.column / FLOOD_SIDE + index / 3 - 1 + FLOOD_SIDE;
    const karst_region first = flood_square_samples(from.plot->x - 1, from.plot->z - 1);
    if ((uint32_t)(first.x + x) >= (uint32_t)work->samples->finest.width ||
        (uint32_t)(first.z + z) >= (uint32_t)work->samples->finest.depth) {
        return (place){0};
    }
    plot **known = &from.plot->around[z >> FLOOD_SHIFT][x >> FLOOD_SHIFT];
    *known = *known ? *known : find_plot(work, (first.x + x) >> FLOOD_SHIFT, (first.z + z) >> FLOOD_SHIFT, needs);
    if (!*known) {
        return (place){0};
    }
    (*known)->is_needed |= needs;
    return open_place(*known, stack_cell_index(x, z));
}

/** A walk over the spans that water at `level` can pass into from one. Start from `{.from, .level, .needs}`. */
typedef struct neighbours {
    place from;
    float level;
    bool needs; /**< As for beside(). */
    int32_t index;
    place at;
} neighbours;

static bool next_neighbour(flooder *work, neighbours *walk) {
    do {
        if (walk->at.plot && walk->at.span > lowest_span(walk->at)) {
            walk->at.span--;
        } else if (walk->index < 9) {
            walk->at = beside(work, walk->from, walk->index++, walk->needs);
        } else {
            return false;
        }
    } while (!walk->at.plot || walk->at.span == walk->from.span ||
             !(sill_between(walk->from.span, walk->at.span) < walk->level));
    return true;
}

/** Whether water at a level would lie here on natural ground, or on the terrain's edge. */
static bool is_low_ground(const flooder *work, place at, float level) {
    return (natural_at(at) < level && at.span->ceiling > natural_at(at)) ||
           !regions_meet(sample_of(at), region_grow(work->samples->finest, -1));
}

static uint32_t *search_of(place at) {
    return &at.plot->searches[at.span - at.plot->square->spans];
}

/** Lists in `hollow` the low ground that is joined to a place, and says whether that holds water at a level. */
static bool find_hollow(flooder *work, place start, float level) {
    if (*search_of(start) >= work->first_search) {
        return false;
    }
    *search_of(start) = ++work->search;
    work->hollow.count = 0;
    append(work, &work->hollow, start);
    size_t square_count = 0;
    for (size_t next = 0; next < work->hollow.count && work->status == KARST_OK; next++) {
        const place at = work->hollow.items[next];
        square_count += at.plot->last_search != work->search;
        at.plot->last_search = work->search;
        if (square_count > LARGEST_HOLLOW || is_low_ground(work, at, -INFINITY) ||
            natural_at(at) < work->job->network->parts.sea_level) {
            return false;
        }
        for (neighbours walk = {.from = at, .level = level, .needs = true}; next_neighbour(work, &walk);) {
            uint32_t *search = search_of(walk.at);
            const bool is_new = walk.at.span->level == -INFINITY && *search != work->search;
            // It runs away into lower water, and into ground that an earlier search found open.
            if ((is_source(walk.at.span) && walk.at.span->level < level) || (is_new && *search >= work->first_search)) {
                return false;
            }
            if (is_new && is_low_ground(work, walk.at, level)) {
                *search = work->search;
                append(work, &work->hollow, walk.at);
            }
        }
    }
    return true;
}

static void enter(flooder *work, place at, const karst_air_span *water) {
    if (at.span->level > -INFINITY) {
        return;
    }
    const bool is_low = is_low_ground(work, at, water->level);
    const size_t count = !is_low ? 1 : find_hollow(work, at, water->level) ? work->hollow.count : 0;
    for (size_t i = 0; i < count; i++) {
        const place filled = is_low ? work->hollow.items[i] : at;
        filled.span->level = water->level;
        filled.span->flags = water->flags & SPAN_OF_RIVER;
        append(work, &work->flooded, filled);
    }
}

/** Water leaves a source only where something has been dug. Everywhere else, the table's banks hold it. */
static bool is_way_out(const neighbours *walk) {
    return !is_source(walk->at.span) && (is_dug(walk->from) || is_dug(walk->at));
}

/** The highest first, and of those the lakes'. */
static int compare_sources(const void *first, const void *second) {
    const karst_air_span *a = ((const place *)first)->span;
    const karst_air_span *b = ((const place *)second)->span;
    return a->level != b->level ? (a->level < b->level) - (a->level > b->level) : (int)a->flags - (int)b->flags;
}

/** Dries all but the sources, and lists those that have a way out. */
static void start_afresh(flooder *work, plot *within) {
    within->is_needed = false;
    for (int32_t column = 0; column < FLOOD_COLUMNS; column++) {
        within->square->surface[column] = -INFINITY;
        for (place at = open_place(within, column); at.span >= lowest_span(at); at.span--) {
            at.span->level = is_source(at.span) ? at.span->level : -INFINITY;
            at.span->flags &= is_source(at.span) ? SPAN_IS_SOURCE | SPAN_OF_RIVER : 0;
            bool has_way_out = false;
            for (neighbours walk = {.from = at, .level = at.span->level};
                 !has_way_out && span_is_wet(at.span) && next_neighbour(work, &walk);) {
                has_way_out = is_way_out(&walk);
            }
            if (has_way_out) {
                append(work, &work->sources, at);
            }
        }
    }
}

static void spread(flooder *work) {
    if (work->sources.count > 0) {
        qsort(work->sources.items, work->sources.count, sizeof(place), compare_sources);
    }
    size_t next = 0;
    for (const place *source = work->sources.items; source < work->sources.items + work->sources.count; source++) {
        const karst_air_span *water = source->span;
        const bool is_new_level = source == work->sources.items || water->level != source[-1].span->level;
        work->first_search = is_new_level ? work->search + 1 : work->first_search;
        for (neighbours walk = {.from = *source, .level = water->level, .needs = true}; next_neighbour(work, &walk);) {
            if (is_way_out(&walk)) {
                enter(work, walk.at, water);
            }
        }
        for (; next < work->flooded.count && work->status == KARST_OK; next++) {
            for (neighbours walk = {.from = work->flooded.items[next], .level = water->level, .needs = true};
                 next_neighbour(work, &walk);) {
                enter(work, walk.at, water);
            }
        }
    }
}

/** The highest that water can stand in a span, beside another that is lower or dry. */
static float highest_beside(const flooder *work, place at, place other) {
    const karst_region own = sample_of(at), theirs = sample_of(other);
    const karst_vec2 gap = {(own.x - theirs.x) * work->samples->step.x, (own.z - theirs.z) * work->samples->step.z};
    return max_float(other.span->level, sill_between(at.span, other.span)) +
           SPILL_SLOPE * (float)sqrt(gap.x * gap.x + gap.z * gap.z);
}

static void lower(flooder *work, place at, place other) {
    const float level = other.span->level < at.span->level ? highest_beside(work, at, other) : INFINITY;
    if (!is_source(at.span) && level < at.span->level) {
        at.span->level = level;
        at.span->flags |= SPAN_OF_RIVER;
        append(work, &work->hollow, at);
    }
}

/** Levels only fall, and to the one result whatever the order. `hollow` lists those that have. */
static void draw_down(flooder *work) {
    work->hollow.count = 0;
    for (size_t i = 0; i < work->flooded.count; i++) {
        for (neighbours walk = {.from = work->flooded.items[i], .level = INFINITY}; next_neighbour(work, &walk);) {
            lower(work, walk.from, walk.at);
        }
    }
    for (size_t next = 0; next < work->hollow.count && work->status == KARST_OK; next++) {
        for (neighbours walk = {.from = work->hollow.items[next], .level = INFINITY}; next_neighbour(work, &walk);) {
            lower(work, walk.at, walk.from);
        }
    }
}

/** Whether the table could be wrong in a cell around an open span. */
static bool needs_correction(flooder *work, place at) {
    if (!is_source(at.span)) {
        const karst_region sample = sample_of(at);
        return span_is_wet(at.span) ||
               (is_dug(at) && regions_meet(sample, work->samples->finest) &&
                at.span->floor <
                    karst_water_highest_over(work->job->network, (karst_region){sample.x - 1, sample.z - 1, 2, 2}));
    }
    bool is_on_outline = false;
    for (int32_t i = 0; is_dug(at) && span_is_wet(at.span) && i < 9; i++) {
        const place other = beside(work, at, i, false);
        is_on_outline |= other.plot && !is_source(other.span);
    }
    return is_on_outline;
}

/** A dry corner carries on the highest water beside it, but stays under the ground. */
static float surface_at(flooder *work, place at) {
    if (at.span->level > -INFINITY) {
        return at.span->level;
    }
    float highest = -INFINITY;
    for (int32_t i = 0; i < 9; i++) {
        const place other = beside(work, at, i, true);
        highest = other.plot && span_is_wet(other.span) ? max_float(highest, other.span->level) : highest;
    }
    return highest > at.span->floor ? at.span->floor - DRY_GAP : highest;
}

/** Keeps what a column's water needs of the squares around, and takes over the cells that it is a corner of. */
static void cover_cells(flooder *work, place at) {
    bool has_pool = false;
    for (const karst_air_span *span = lowest_span(at); span < at.span; span++) {
        has_pool |= span_is_wet(span);
    }
    const bool corrects = needs_correction(work, at);
    for (int32_t i = 0; (corrects || has_pool) && i < 9; i++) {
        const place corner = beside(work, at, i, true);
        if (corner.plot && corrects) {
            corner.span->flags |= i % 3 < 2 && i / 3 < 2 ? SPAN_COVERS_CELL : 0;
            corner.plot->square->surface[corner.column] = surface_at(work, corner);
        }
    }
}

/** Adds the squares of the old flood around a plot. */
static void add_old_neighbours(flooder *work, const plot *middle) {
    for (int32_t i = 0; i < 9; i++) {
        const int32_t x = middle->x + i % 3 - 1, z = middle->z + i / 3 - 1;
        find_plot(work, x, z, flood_square(work->old, x, z) != NULL);
    }
}

/** Gives a stale plot's spans the water that they had. False if any air, or any source, is not still there. */
static bool keep_old_water(plot *within, const karst_flood_square *old) {
    for (int32_t column = 0; old && column < FLOOD_COLUMNS; column++) {
        karst_air_span *span = lowest_span(open_place(within, column));
        for (const karst_air_span *was = old->spans + old->starts[column]; was < old->spans + old->starts[column + 1];
             was++) {
            while (span->ceiling < was->ceiling) {
                span++;
            }
            const uint32_t flags = was->flags & (SPAN_IS_SOURCE | SPAN_OF_RIVER);
            if (span->level == -INFINITY && !is_source(was)) {
                span->level = was->level;
                span->flags = flags;
            }
            if (span->floor > was->floor ||
                (was->level > -INFINITY && (span->level != was->level || span->flags != flags))) {
                return false;
            }
        }
    }
    return true;
}

/** Spreads a wet span's water into the air beside it. False if that meets natural low ground, or other water. */
static bool widen_from(flooder *work, place from) {
    const karst_air_span *water = from.span;
    for (neighbours walk = {.from = from, .level = water->level, .needs = !is_source(water)};
         next_neighbour(work, &walk);) {
        karst_air_span *span = walk.at.span;
        if (is_source(water) && !is_way_out(&walk)) {
            continue;
        }
        from.plot->is_needed = walk.at.plot->is_needed = true;
        if (span->level == -INFINITY && !is_low_ground(work, walk.at, water->level)) {
            span->level = water->level;
            span->flags |= water->flags & SPAN_OF_RIVER;
            append(work, &work->flooded, walk.at);
        } else if (span->level != water->level || (span->flags ^ water->flags) & SPAN_OF_RIVER) {
            return false;
        }
    }
    return true;
}

/**
 * The usual edit only takes rock away, in or beside level water. Then the old flood stays, and only grows, so no more
 * of it need be looked at than is near. False, with the plots spoilt, where the edit is of another kind.
 */
static bool widen_flood(flooder *work) {
    bool is_plain = true;
    for (size_t i = 0, count = work->plot_count; is_plain && i < count; i++) {
        is_plain = keep_old_water(work->plots[i], flood_square(work->old, work->plots[i]->x, work->plots[i]->z));
        add_old_neighbours(work, work->plots[i]);
    }
    for (size_t i = 0; is_plain && i < work->plot_count * FLOOD_COLUMNS; i++) {
        for (place at = nth_column(work, i); at.span >= lowest_span(at); at.span--) {
            if (span_is_wet(at.span)) {
                append(work, &work->flooded, at);
            }
        }
    }
    const size_t near_count = work->plot_count, old_count = work->flooded.count;
    for (size_t i = 0; is_plain && i < work->flooded.count && work->status == KARST_OK; i++) {
        is_plain = widen_from(work, work->flooded.items[i]);
    }
    for (size_t i = 0; is_plain && i < near_count * FLOOD_COLUMNS; i++) {
        cover_cells(work, nth_column(work, i));
    }
    for (size_t i = old_count; is_plain && i < work->flooded.count; i++) {
        cover_cells(work, open_place(work->flooded.items[i].plot, work->flooded.items[i].column));
    }
    return is_plain;
}

/** Floods the plots that there are. It may add others, whose own sources it has then missed. */
static void flood_plots(flooder *work) {
    work->sources.count = work->flooded.count = 0;
    for (size_t i = 0; i < work->plot_count; i++) {
        start_afresh(work, work->plots[i]);
    }
    spread(work);
    draw_down(work);
    for (size_t i = 0, count = work->plot_count; i < count * FLOOD_COLUMNS; i++) {
        cover_cells(work, nth_column(work, i));
    }
}

/** Of all that a column of a square, which may be NULL, adds to the table. */
static uint64_t hash_column(const karst_flood_square *square, int32_t column) {
    uint64_t hash = square && square->surface[column] > -INFINITY ? HASH_NUMBERS(1, square->surface[column]) : 0;
    for (uint32_t i = square ? square->starts[column] : 0; square && i < square->starts[column + 1]; i++) {
        const karst_air_span *span = &square->spans[i];
        const bool shows = span->flags & SPAN_COVERS_CELL || (span_is_wet(span) && span->ceiling < INFINITY);
        hash = shows ? HASH_NUMBERS(hash, span->level, span->flags) : hash;
    }
    return hash;
}

static karst_region changed_samples(const plot *within, const karst_flood_square *old) {
    karst_region changed = {0};
    for (int32_t column = 0; column < FLOOD_COLUMNS; column++) {
        if (hash_column(old, column) != hash_column(within->is_needed ? within->square : NULL, column)) {
            changed = region_union(changed, sample_of((place){(plot *)within, column, NULL}));
        }
    }
    return changed;
}

static bool is_unchanged(const plot *within, const karst_flood_square *old) {
    const size_t first = offsetof(karst_flood_square, natural);
    const uint32_t span_count = within->square->starts[FLOOD_COLUMNS];
    return !old || !within->is_needed
               ? !old && !within->is_needed
               : old->starts[FLOOD_COLUMNS] == span_count &&
                     memcmp((const char *)old + first, (const char *)within->square + first,
                            offsetof(karst_flood_square, spans) - first + span_count * sizeof *old->spans) == 0;
}

static void publish(flooder *work, karst_water_network **network) {
    const karst_flooding *job = work->job;
    for (size_t i = 0; i < work->plot_count && work->status == KARST_OK; i++) {
        plot *within = work->plots[i];
        const karst_flood_square *old = flood_square(work->old, within->x, within->z);
        if (is_unchanged(within, old)) {
            continue;
        }
        *network = *network ? *network : karst_water_with_flood(job->network, work->old, work->plot_count, job->host);
        const karst_region changed = region_grow(changed_samples(within, old), 1);
        if (check_memory(work,
                         *network && job->note_change(job->user, region_intersect(changed, work->samples->finest)))) {
            karst_flood_square_measure(within->square);
            within->square->references += within->is_needed;
            karst_flood_put(&(*network)->flood, within->x, within->z, within->is_needed ? within->square : NULL,
                            job->host);
        }
    }
}

karst_status karst_flood_again(const karst_flooding *job, karst_water_network **network, karst_error *error) {
    flooder work = {.job = job, .old = &job->network->flood, .samples = &job->network->samples, .error = error};
    for (size_t i = 0; i < job->stale_count; i++) {
        const karst_region at = flood_key_square(job->stale[i]);
        add_plot(&work, at.x, at.z, true);
    }
    for (size_t joined = widen_flood(&work) ? work.plot_count : 0;
         joined < work.plot_count && work.status == KARST_OK;) {
        // Water may come from anywhere in the old flood that touches the plots.
        for (; joined < work.plot_count; joined++) {
            add_old_neighbours(&work, work.plots[joined]);
        }
        flood_plots(&work);
    }
    *network = NULL;
    publish(&work, network);
    if (work.status != KARST_OK) {
        karst_water_release(*network, job->host);
        *network = NULL;
    }
    for (size_t i = 0; i < work.plot_count; i++) {
        karst_flood_square_release(work.plots[i]->square, job->host);
        karst_release(job->host, work.plots[i]);
    }
    karst_map_release(&work.plots_by_key, job->host);
    const void *const memory[] = {(const void *)work.plots, work.sources.items, work.flooded.items, work.hollow.items};
    for (size_t i = 0; i < sizeof memory / sizeof *memory; i++) {
        karst_release(job->host, memory[i]);
    }
    return work.status;
}
