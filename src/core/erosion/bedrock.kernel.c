#include "core/erosion/kernels.h"

#include "core/noise/simplex.h"

static void roughen(bedrock rock, int32_t row, const float *restrict height, const float *restrict sediment,
                    const float *restrict source, float *restrict next, float *restrict softness) {
    const erosion_level level = *rock.level;
    const uint32_t seed = rock.seed + 16 * (uint32_t)(level.rank + 1);
    // Districts keep their size in metres from one level to the next.
    const double per_district = 0.45 / (double)(1 << level.rank);
    const double z = (double)row * level.grain_z;
    for (int32_t i = 0; i < level.columns; i++) {
        const double x = (double)i * level.grain_x;
        const double u = 0.85 * x + 0.53 * z;
        const double v = 0.85 * z - 0.53 * x;
        const float district = simplex_noise(u * per_district, v * per_district, rock.seed) +
                               0.6F * simplex_noise(x * per_district * 2.8, z * per_district * 2.8, rock.seed + 1);
        const float broad = simplex_noise(u * 0.11, v * 0.11, seed);
        const float middling = simplex_noise(v * 0.21, u * 0.21, seed + 1);
        const float fine = simplex_noise(x * 0.37, z * 0.37, seed + 2);
        const float hard = clamp_float(0.65F - 2 * district, 0.15F, 1.3F);
        softness[i] =
            max_float(1 + rock.patches * (0.3F + 0.7F * hard) * (fine - broad) + rock.districts * district, 0.15F);

        const float east = (height[i + 1] - height[i - 1]) * level.per_distance[0];
        const float north = (height[i + level.stride] - height[i - level.stride]) * level.per_distance[2];
        const float slope = min_float(0.5F * sqrtf(east * east + north * north), 0.7F);
        const float bare = level.cell / (level.cell + 2 * sediment[i]);
        const float bump = (0.3F + 0.7F * hard) * (middling + 0.5F * fine);
        const float crag = hard * (0.5F - 2 * fabsf(broad) + 0.5F * middling + 0.15F * fine);
        const float relief = min_float(level.cell * slope * bare, max_float(height[i] - rock.base, 0));
        const float around = (height[i + 1] + height[i - 1]) + (height[i + level.stride] + height[i - level.stride]);
        const float crest = rock.crests * max_float(height[i] - 0.25F * around, 0) * (1 + 1.2F * middling) * bare;
        const float rough = height[i] + crest + relief * (rock.bumps * bump + rock.crags * crag);
        const float lowest = rock.base + min_float(0.25F * (source[i] - rock.base), rock.shore);
        next[i] = source[i] >= rock.base ? max_float(rough, lowest) : rough;
    }
}

void KARST_KERNEL(karst_roughen_row)(const void *job, int32_t row) {
    const bedrock *rock = job;
    const erosion_level *level = rock->level;
    const int32_t at = level_index(level, 0, row);
    roughen(*rock, row, level->height + at, level->sediment + at, level->source + at, level->next + at,
            level->softness + at);
}
