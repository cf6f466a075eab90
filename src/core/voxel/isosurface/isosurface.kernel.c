/**
 * The field is read once, into a bit a sample. Crossed edges and cubes are then found 64 at a time, so that empty
 * space costs almost nothing. One pass counts them, and a second writes them.
 */
#include "core/voxel/isosurface/isosurface.h"
#include "core/base/host.h"
#include "core/base/lanes.h"
#include "core/base/maths.h"

typedef struct cube_mesher {
    const karst_voxels *voxels;
    const karst_cube_cases *cases;
    karst_isosurface *surface;
    int32_t count[3]; /**< Samples within the margins. */
    ptrdiff_t stride[3];
    int32_t words;     /**< In a row of signs, which is followed by one that is spare. */
    uint64_t *signs;   /**< Set for solid. */
    uint32_t *numbers; /**< The vertex on each edge of two slices. */
} cube_mesher;

static inline uint64_t *signs_of(const cube_mesher *m, int32_t row, int32_t slice) {
    return m->signs + ((ptrdiff_t)slice * m->count[1] + row) * (m->words + 1);
}

static inline ptrdiff_t sample_index(const cube_mesher *m, int32_t column, int32_t row, int32_t slice) {
    const int32_t margin = m->voxels->margin;
    return column + margin + (row + margin) * m->stride[1] + (slice + margin) * m->stride[2];
}

static inline uint32_t *numbers_of(const cube_mesher *m, int32_t row, int32_t slice) {
    return m->numbers + 3 * ((ptrdiff_t)(slice & 1) * m->count[1] + row) * m->count[0];
}

static inline uint64_t read_word(const float *values, int32_t count) {
    enum { WIDTH = 4 * LANE_ROWS };
    uint64_t bits = 0;
    int32_t i = 0;
    for (; i + WIDTH <= count; i += WIDTH) {
        bits |= (uint64_t)lanes_at_most(lanes_load_rows(values + i, 4), lanes_all(0)) << i;
    }
    for (; i < count; i++) {
        bits |= (uint64_t)(values[i] <= 0) << i;
    }
    return bits;
}

static void read_signs(const cube_mesher *m, int32_t slice) {
    for (int32_t row = 0; row < m->count[1]; row++) {
        const float *values = m->voxels->values + sample_index(m, 0, row, slice);
        uint64_t *signs = signs_of(m, row, slice);
        for (int32_t word = 0; word < m->words; word++) {
            const int32_t left = m->count[0] - 64 * word;
            signs[word] = left >= 64 ? read_word(values + 64 * word, 64) : read_word(values + 64 * word, left);
        }
        signs[m->words] = 0;
    }
}

/** The signs of the samples one further along the row. */
static inline uint64_t following(const uint64_t *word) {
    return word[0] >> 1 | word[1] << 63;
}

/** The samples of a word that have another after them. */
static inline uint64_t with_successor(const cube_mesher *m, int32_t word) {
    const int32_t left = m->count[0] - 1 - 64 * word;
    return left >= 64 ? UINT64_MAX : ((uint64_t)1 << left) - 1;
}

KARST_ALWAYS_INLINE float slope_along(const cube_mesher *m, const float *value, int32_t place, int axis) {
    const bool has_before = place > 0;
    const bool has_after = place + 1 < m->voxels->size[axis];
    const float rise = value[has_after ? m->stride[axis] : 0] - value[has_before ? -m->stride[axis] : 0];
    return has_before && has_after ? rise : 2 * rise;
}

KARST_ALWAYS_INLINE karst_iso_vertex make_vertex(const cube_mesher *m, int32_t column, int32_t row, int32_t slice,
                                                 int axis) {
    const int32_t margin = m->voxels->margin;
    const int32_t place[3] = {column + margin, row + margin, slice + margin};
    const ptrdiff_t index = sample_index(m, column, row, slice);
    const float *from = m->voxels->values + index;
    const float *to = from + m->stride[axis];
    const float t = *from / (*from - *to);
    karst_iso_vertex vertex = {.edge = (uint32_t)(4 * index + axis)};
    float squared = 0;
    for (int i = 0; i < 3; i++) {
        const float start = slope_along(m, from, place[i], i);
        vertex.normal[i] = start + (slope_along(m, to, place[i] + (i == axis), i) - start) * t;
        vertex.position[i] = (float)place[i] + (i == axis ? t : 0);
        squared += vertex.normal[i] * vertex.normal[i];
    }
    const float scale = squared > 0 ? 1 / sqrtf(squared) : 0;
    for (int i = 0; i < 3; i++) {
        vertex.normal[i] *= scale;
    }
    return vertex;
}

KARST_ALWAYS_INLINE void add_vertices(const cube_mesher *m, uint64_t crossed, int32_t word, int32_t row, int32_t slice,
                                      int axis, bool write) {
    karst_isosurface *surface = m->surface;
    for (; crossed; crossed &= crossed - 1, surface->vertex_count++) {
        if (write) {
            const int32_t column = 64 * word + lowest_set_bit64(crossed);
            numbers_of(m, row, slice)[3 * column + axis] = (uint32_t)surface->vertex_count;
            surface->vertices[surface->vertex_count] = make_vertex(m, column, row, slice, axis);
        }
    }
}

KARST_ALWAYS_INLINE void cross_edges(const cube_mesher *m, int32_t slice, bool write) {
    for (int32_t row = 0; row < m->count[1]; row++) {
        const uint64_t *here = signs_of(m, row, slice);
        const uint64_t *beside = signs_of(m, min_int(row + 1, m->count[1] - 1), slice);
        const uint64_t *behind = signs_of(m, row, min_int(slice + 1, m->count[2] - 1));
        for (int32_t word = 0; word < m->words; word++) {
            add_vertices(m, (here[word] ^ following(here + word)) & with_successor(m, word), word, row, slice, 0,
                         write);
            add_vertices(m, here[word] ^ beside[word], word, row, slice, 1, write);
            add_vertices(m, here[word] ^ behind[word], word, row, slice, 2, write);
        }
    }
}

KARST_ALWAYS_INLINE void cross_cubes_of_word(const cube_mesher *m, const ptrdiff_t *edge_offsets, int32_t word,
                                             int32_t row, int32_t slice, bool write) {
    uint64_t corners[8];
    uint64_t crossed = 0;
    for (int i = 0; i < 4; i++) {
        const uint64_t *signs = signs_of(m, row + (i & 1), slice + (i >> 1)) + word;
        corners[2 * i] = *signs;
        corners[2 * i + 1] = following(signs);
        crossed |= (corners[2 * i] ^ corners[0]) | (corners[2 * i + 1] ^ corners[0]);
    }
    karst_isosurface *surface = m->surface;
    for (crossed &= with_successor(m, word); crossed; crossed &= crossed - 1) {
        const int32_t bit = lowest_set_bit64(crossed);
        uint64_t solid = 0;
        for (int i = 0; i < 8; i++) {
            solid |= (corners[i] >> bit & 1) << i;
        }
        const karst_cube_case *cube = &m->cases->by_solid_corners[solid];
        const uint32_t *numbers = numbers_of(m, row, slice) + 3 * (64 * word + bit);
        for (int i = 0; write && i < cube->index_count; i += 3) {
            const size_t triangle = surface->triangle_count + (size_t)i / 3;
            for (int corner = 0; corner < 3; corner++) {
                surface->indices[3 * triangle + (size_t)corner] = numbers[edge_offsets[cube->edges[i + corner]]];
            }
            surface->cubes[triangle] = (uint32_t)sample_index(m, 64 * word + bit, row, slice);
        }
        surface->triangle_count += cube->index_count / 3U;
    }
}

/** Between a slice and the next. */
KARST_ALWAYS_INLINE void cross_cubes(const cube_mesher *m, int32_t slice, bool write) {
    ptrdiff_t edge_offsets[CUBE_EDGE_NUMBERS];
    for (int edge = 0; edge < CUBE_EDGE_NUMBERS; edge++) {
        const int corner = edge / 3;
        edge_offsets[edge] = numbers_of(m, corner >> 1 & 1, slice + (corner >> 2)) - numbers_of(m, 0, slice) +
                             3 * (corner & 1) + edge % 3;
    }
    for (int32_t row = 0; row + 1 < m->count[1]; row++) {
        for (int32_t word = 0; word < m->words; word++) {
            cross_cubes_of_word(m, edge_offsets, word, row, slice, write);
        }
    }
}

KARST_ALWAYS_INLINE void cross_all(const cube_mesher *m, bool write) {
    m->surface->vertex_count = 0;
    m->surface->triangle_count = 0;
    for (int32_t slice = 0; slice < m->count[2]; slice++) {
        cross_edges(m, slice, write);
        if (slice > 0) {
            cross_cubes(m, slice - 1, write);
        }
    }
}

static bool extract(const cube_mesher *m, const karst_host *host) {
    for (int32_t slice = 0; slice < m->count[2]; slice++) {
        read_signs(m, slice);
    }
    cross_all(m, false);
    karst_isosurface *surface = m->surface;
    if (surface->triangle_count == 0) {
        return true;
    }
    surface->vertices = karst_allocate(host, surface->vertex_count, sizeof *surface->vertices);
    surface->indices = karst_allocate(host, surface->triangle_count, 3 * sizeof *surface->indices);
    surface->cubes = karst_allocate(host, surface->triangle_count, sizeof *surface->cubes);
    if (!surface->vertices || !surface->indices || !surface->cubes) {
        return false;
    }
    cross_all(m, true);
    return true;
}

bool KARST_KERNEL(karst_isosurface_extract)(const karst_voxels *voxels, const karst_cube_cases *cases,
                                            const karst_host *host, karst_isosurface *surface) {
    *surface = (karst_isosurface){0};
    const int32_t *size = voxels->size;
    cube_mesher m = {.voxels = voxels, .cases = cases, .surface = surface};
    for (int axis = 0; axis < 3; axis++) {
        m.count[axis] = size[axis] - 2 * voxels->margin;
        m.stride[axis] = axis == 0 ? 1 : m.stride[axis - 1] * size[axis - 1];
    }
    m.words = divide_up(m.count[0], 64);
    m.signs = karst_allocate(host, (size_t)m.count[1] * (size_t)m.count[2], ((size_t)m.words + 1) * sizeof *m.signs);
    m.numbers = karst_allocate(host, (size_t)m.count[0] * (size_t)m.count[1], 6 * sizeof *m.numbers);
    const bool done = m.signs && m.numbers && extract(&m, host);
    karst_release(host, m.signs);
    karst_release(host, m.numbers);
    return done;
}
