/** Adding segments to the sections of a group of samples. */
#include "core/water/sections.h"

/** A value at a segment's start, and how much it has grown by the end. */
typedef struct linear_value {
    float start, growth;
} linear_value;

static linear_value from_to(float start, float end) {
    return (linear_value){start, end - start};
}

KARST_ALWAYS_INLINE float value_at(linear_value value, float along) {
    return value.start + value.growth * along;
}

/** A segment in the form that the loop reads. Lengths are metres. */
typedef struct carved_segment {
    karst_grid_anchor x, z;
    float step_x, step_z, span_x, span_z, per_length2;
    linear_value level, slope, reach, half_width, depth, bank;
    float least_bank, margin, per_margin, freeboard;
} carved_segment;

static carved_segment prepare_segment(const karst_segment_list *list, const karst_river_node *node) {
    const karst_lattice *samples = &list->network->samples;
    const float margin = (float)crest_margin(samples->step);
    return (carved_segment){.x = anchor_at(node->at.x - samples->first.x, samples->step.x),
                            .z = anchor_at(node->at.z - samples->first.z, samples->step.z),
                            .step_x = (float)samples->step.x,
                            .step_z = (float)samples->step.z,
                            .span_x = (float)(node[1].at.x - node->at.x),
                            .span_z = (float)(node[1].at.z - node->at.z),
                            .per_length2 = node->per_metre * node->per_metre,
                            .level = from_to(node->level, node[1].level),
                            .slope = from_to(node->slope, node[1].slope),
                            .reach = from_to(node->reach, node[1].reach),
                            .half_width = from_to(node->half_width, node[1].half_width),
                            .depth = from_to(node->depth, node[1].depth),
                            .bank = from_to(node->bank, node[1].bank),
                            .least_bank = (float)list->least_bank,
                            .margin = margin,
                            .per_margin = 1 / margin,
                            .freeboard = (float)FREEBOARD + 0.5F * margin * max_float(node->slope, node[1].slope)};
}

/** For GROUP_LANES samples from `first`. It changes nothing at one that the segment has no hold on. */
KARST_ALWAYS_INLINE void add_segment(karst_sections *restrict sum, const karst_sample_group *restrict group,
                                     size_t first, const carved_segment *restrict segment) {
    KARST_LANE_LOOP
    for (size_t lane = 0; lane < GROUP_LANES; lane++) {
        const size_t i = first + lane;
        const float east = anchor_offset(segment->x, group->x[i], segment->step_x);
        const float north = anchor_offset(segment->z, group->z[i], segment->step_z);
        const float ahead = (east * segment->span_x + north * segment->span_z) * segment->per_length2;
        const float along = min_float(max_float(ahead, 0), 1);
        const float aside_x = east - along * segment->span_x, aside_z = north - along * segment->span_z;
        const float distance = sqrtf(aside_x * aside_x + aside_z * aside_z);

        const float reach = value_at(segment->reach, along);
        const float outside = distance - reach, past_crest = outside - segment->margin;
        const float bank = max_float(value_at(segment->bank, along), segment->least_bank);
        const float hold = smooth_step_float(2 - 2 * past_crest / bank);
        // Far past anything, this takes a sample without hold out of the least and the greatest values below.
        const float excluded = hold > 0 ? 0 : 1e30F;

        const float base = sum->hold[i] > 0 ? sum->base[i] : segment->level.start;
        const float level = segment->level.start - base + segment->level.growth * along;
        const float out = distance / reach, inside = max_float(1 - out * out, 0);
        sum->base[i] = base;
        sum->hold[i] = max_float(sum->hold[i], hold);
        sum->weight[i] += inside * inside;
        sum->level[i] += inside * inside * level;

        // Past the table's end the nearest segment counts for most, and so the level runs on without a step.
        const float nearness = max_float(hold / (max_float(outside, 0) * segment->per_margin + 0.1F), 1e-6F);
        const float outer_weight = hold > 0 ? nearness * nearness * (nearness * nearness) : 0;
        sum->outer_weight[i] += outer_weight;
        sum->outer_level[i] += outer_weight * level;

        // A steep bed is a chute whose sides run on up into its banks. A crease at the water's edge would be ragged.
        const float half_width = value_at(segment->half_width, along), across = distance / half_width;
        const float slope = value_at(segment->slope, along);
        const float depth = max_float(value_at(segment->depth, along), min_float(0.3F * slope * half_width, 2));
        sum->bed[i] = min_float(sum->bed[i], depth * (across * across - 1));
        sum->edge[i] = min_float(sum->edge[i], distance - half_width + excluded);
        sum->past_crest[i] = min_float(sum->past_crest[i], past_crest + excluded);
        sum->slope[i] = max_float(sum->slope[i], slope * hold);
        sum->freeboard[i] = max_float(
            sum->freeboard[i], segment->freeboard * smooth_step_float(2 - outside * segment->per_margin) - excluded);

        // Past its end a segment's level goes on falling, or each would wall in the next.
        const float crest = level + max_float(ahead - 1, 0) * segment->level.growth - 3 * max_float(past_crest, 0);
        sum->crest[i] = max_float(sum->crest[i], crest - excluded);
    }
}

static void clear_sections(karst_sections *sections) {
    memset(sections, 0, sizeof *sections);
    for (int32_t i = 0; i < GROUP_SIZE; i++) {
        sections->edge[i] = sections->past_crest[i] = INFINITY;
        sections->crest[i] = -INFINITY;
    }
}

bool KARST_KERNEL(karst_read_sections)(const karst_segment_list *segments, const karst_sample_group *group,
                                       karst_sections *sections) {
    const karst_water_network *network = segments->network;
    const karst_area area = group->area;
    const karst_vec2 centre = {(area.west + area.east) / 2, (area.south + area.north) / 2};
    const karst_vec2 half = {centre.x - area.west, centre.z - area.south};
    const double radius = sqrt(half.x * half.x + half.z * half.z);
    bool has_any = false;
    for (size_t i = 0; i < segments->count; i++) {
        const karst_river_node *node = &network->parts.nodes[segments->items[i]];
        const double reach = listed_reach(segments, node);
        if (segment_nearest(node, centre).distance2 > (reach + radius) * (reach + radius)) {
            continue;
        }
        if (!has_any) {
            clear_sections(sections);
        }
        has_any = true;
        const carved_segment segment = prepare_segment(segments, node);
        const karst_area bounds = segment_bounds(node, reach);
        for (size_t first = 0; first < (size_t)group->count; first += GROUP_LANES) {
            if (water_place(network, (karst_vec2){0, group->z[first]}).z <= bounds.north &&
                water_place(network, (karst_vec2){0, group->z[first + GROUP_LANES - 1]}).z >= bounds.south) {
                add_segment(sections, group, first, &segment);
            }
        }
    }
    return has_any;
}
