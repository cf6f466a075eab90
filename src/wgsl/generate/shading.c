/** The material for another engine: all its texels in memory, and its uniforms in one array. */
#include "karst/shading.h"

#include "core/base/desc.h"
#include "core/base/host.h"
#include "core/base/vec3.h"
#include "core/material/settings.h"
#include "core/material/tables.h"
#include "core/material/wave_noise.h"
#include "wgsl/generate/source.h"
#include "wgsl/generate/values.h"

#include <math.h>
#include <stdio.h>

KARST_DEFINE_DEFAULT(karst_shading_view, .focal_pixels = 935, .width = 1920, .height = 1080,
                     .light_direction = {0, -1, 0}, .light_color = {1, 1, 1})

/** Written from KarstHostView in ground_library.wgsl. */
typedef struct host_view_uniforms {
    float eye[3];
    float pixel_angle;
    float light_direction[3];
    uint32_t padding_28[1];
    float light_color[3];
    uint32_t padding_44[1];
    float ambient_color[3];
    uint32_t padding_60[1];
    float size[2];
    uint32_t padding_72[2];
    float view[16];
    float projection[16];
} host_view_uniforms;

/** How the array starts, in the order that translate.mjs gives. A surface file's block follows. */
typedef struct shared_uniforms {
    host_view_uniforms view;
    karst_material_uniforms material;
    karst_terrain_uniforms ground;
} shared_uniforms;
_Static_assert(sizeof(shared_uniforms) % 16 == 0, "the array holds whole vectors");

struct karst_shading {
    karst_host host;
    karst_arena arena;
    karst_shader_set shaders;
    const karst_shader *surface; /**< Or NULL. */
    karst_text surface_wgsl;
    karst_material_tables tables;
    shared_uniforms *uniforms;
    karst_shading_info info;
    uint32_t texture_count;
    karst_shading_texture textures[MATERIAL_TEXTURES + 3 + KARST_MAX_SHADER_TEXTURES];
};

typedef struct texel_store {
    uint8_t *texels;
    uint32_t slice_count;
    size_t level_start;
} texel_store;

static karst_status store_level(void *user, const karst_slice_level *level, karst_error *error) {
    (void)error;
    texel_store *store = user;
    const size_t bytes = 4 * (size_t)level->width * level->height;
    store->level_start = level->level == 0 ? 0 : store->level_start;
    memcpy(store->texels + store->level_start + level->slice * bytes, level->texels, bytes);
    store->level_start += store->slice_count * bytes;
    return KARST_OK;
}

static karst_status add_slices(karst_shading *shading, const char *name, karst_slice_list *list, karst_error *error) {
    const karst_slice_format *format = &list->format;
    const size_t slice_bytes = karst_slice_bytes(format);
    texel_store store = {karst_arena_allocate(&shading->arena, list->count, slice_bytes), list->count, 0};
    if (!store.texels || !name) {
        return KARST_FAIL_MEMORY(error);
    }
    shading->textures[shading->texture_count++] =
        (karst_shading_texture){.name = name,
                                .dimension = list->is_array ? KARST_SHADING_2D_ARRAY : KARST_SHADING_2D,
                                .format = packs_srgb(format->packing) ? KARST_SHADING_RGBA8_SRGB : KARST_SHADING_RGBA8,
                                .width = format->width,
                                .height = format->height,
                                .depth = list->count,
                                .level_count = 1 + (uint32_t)ilogb(fmax(format->width, format->height)),
                                .repeats = format->wrap,
                                .texels = store.texels,
                                .size = list->count * slice_bytes};
    return karst_slices_fill(list, &shading->host, store_level, &store, error);
}

static karst_status add_material_texture(void *shading, karst_material_texture which, karst_slice_list *list,
                                         karst_error *error) {
    static const char *const NAMES[MATERIAL_TEXTURES] = {"karst_layer_colors", "karst_layer_details",
                                                         "karst_color_map"};
    return add_slices(shading, NAMES[which], list, error);
}

static karst_status add_noise_and_table(karst_shading *shading, karst_error *error) {
    uint8_t *noise = karst_arena_allocate(&shading->arena, VARIATION_BYTES, 1);
    if (!noise || !karst_variation_fill(&shading->host, noise)) {
        return KARST_FAIL_MEMORY(error);
    }
    shading->textures[shading->texture_count++] = (karst_shading_texture){.name = "karst_variation_noise",
                                                                          .dimension = KARST_SHADING_3D,
                                                                          .format = KARST_SHADING_RGBA8,
                                                                          .width = VARIATION_SIDE,
                                                                          .height = VARIATION_SIDE,
                                                                          .depth = VARIATION_SIDE,
                                                                          .level_count = 1,
                                                                          .repeats = true,
                                                                          .texels = noise,
                                                                          .size = VARIATION_BYTES};
    shading->textures[shading->texture_count++] =
        (karst_shading_texture){.name = "karst_layer_table",
                                .dimension = KARST_SHADING_2D,
                                .format = KARST_SHADING_RGBA32F,
                                .width = sizeof(karst_layer_rows) / sizeof(float[4]),
                                .height = shading->tables.layer_count,
                                .depth = 1,
                                .level_count = 1,
                                .follows_view = true,
                                .texels = shading->tables.layers,
                                .size = shading->tables.layer_count * sizeof(karst_layer_rows)};
    return KARST_OK;
}

/** For the water's library. */
static karst_status add_wave_noise(karst_shading *shading, karst_error *error) {
    uint8_t *noise = karst_arena_allocate(&shading->arena, WAVE_NOISE_BYTES, 1);
    if (!noise || !karst_wave_noise_fill(&shading->host, noise)) {
        return KARST_FAIL_MEMORY(error);
    }
    shading->textures[shading->texture_count++] = (karst_shading_texture){.name = "karst_noise_texture",
                                                                          .dimension = KARST_SHADING_2D,
                                                                          .format = KARST_SHADING_RGBA8,
                                                                          .width = WAVE_NOISE_SIDE,
                                                                          .height = WAVE_NOISE_SIDE,
                                                                          .depth = 1,
                                                                          .level_count = WAVE_NOISE_LEVELS,
                                                                          .repeats = true,
                                                                          .texels = noise,
                                                                          .size = WAVE_NOISE_BYTES};
    return KARST_OK;
}

static karst_status add_surface_file(karst_shading *shading, const karst_material_desc *material, karst_error *error) {
    const karst_shader *surface = shading->surface;
    for (const karst_shader_texture *each = surface->textures; each < surface->textures + surface->texture_count;
         each++) {
        karst_slice_list list;
        KARST_TRY(karst_list_texture_value(each, karst_find_texture_value(material, each->name), &list, error));
        const size_t size = strlen(each->name) + sizeof USER_SUFFIX;
        char *name = karst_arena_allocate(&shading->arena, size, 1);
        if (name) {
            snprintf(name, size, "%s" USER_SUFFIX, each->name);
        }
        KARST_TRY(add_slices(shading, name, &list, error));
    }
    karst_uniform_block_fill(surface, material, shading->uniforms + 1);
    karst_write_user_shader(&shading->surface_wgsl, surface, 0, "");
    shading->info.surface_wgsl = shading->surface_wgsl.data;
    shading->info.displacement += karst_wgsl_displacement(surface);
    return shading->surface_wgsl.failed ? KARST_FAIL_MEMORY(error) : KARST_OK;
}

static void choose_surface_file(karst_shading *shading) {
    const karst_shader *first = shading->shaders.count > 0 ? shading->shaders.shaders[0] : NULL;
    if (first && first->form == KARST_SHADER_SURFACE) {
        shading->surface = first;
    } else if (first && first->form == KARST_SHADER_WHOLE) {
        karst_error warning;
        karst_error_set(&warning, KARST_INVALID, KARST_CODE_SHADER_UNSUITED,
                        "a whole shader runs only in Karst's renderer, so the built-in material is drawn; a surface "
                        "file with mainMaterial runs in any engine");
        karst_error_set_pointer(&warning, "/material/shader");
        karst_warn(&shading->host, &warning);
    }
}

static karst_status fill(karst_shading *shading, const karst_material_desc *material, karst_error *error) {
    KARST_TRY(karst_shader_set_read(&shading->shaders, &shading->host, material, error));
    choose_surface_file(shading);
    KARST_TRY(
        karst_material_tables_create(&shading->tables, material, &shading->host, add_material_texture, shading, error));
    KARST_TRY(add_noise_and_table(shading, error));
    KARST_TRY(add_wave_noise(shading, error));
    const size_t bytes = sizeof(shared_uniforms) + (shading->surface ? karst_uniform_block_size(shading->surface) : 0);
    shading->uniforms = karst_allocate_zeroed(&shading->host, bytes, 1);
    if (!shading->uniforms) {
        return KARST_FAIL_MEMORY(error);
    }
    shading->info = (karst_shading_info){.uniforms = (const int32_t *)(const void *)shading->uniforms,
                                         .uniform_count = (uint32_t)(bytes / 16),
                                         .displacement = shading->tables.displacement,
                                         .vertex_spacing = shading->tables.vertex_spacing};
    return shading->surface ? add_surface_file(shading, material, error) : KARST_OK;
}

karst_status karst_shading_create(const karst_material_desc *material, uint32_t layer_count, const karst_host *host,
                                  karst_shading **shading, karst_error *error) {
    if (!shading || layer_count < 1 || layer_count > KARST_MAX_LAYERS) {
        return KARST_FAIL_ARGUMENT(error, "a shading needs somewhere to go, and 1 to %d layers", KARST_MAX_LAYERS);
    }
    *shading = NULL;
    karst_host full_host;
    karst_material_desc desc;
    KARST_TRY(karst_host_read(&full_host, host, error));
    KARST_TRY(karst_read_material(&desc, material, layer_count, error));
    karst_shading *made = karst_allocate_zeroed(&full_host, 1, sizeof *made);
    if (!made) {
        return KARST_FAIL_MEMORY(error);
    }
    made->host = full_host;
    made->arena.host = made->surface_wgsl.host = &made->host;
    const karst_status status = fill(made, &desc, error);
    if (status == KARST_OK) {
        *shading = made;
    } else {
        karst_shading_destroy(made);
    }
    return status;
}

void karst_shading_destroy(karst_shading *shading) {
    if (shading) {
        const karst_host host = shading->host;
        karst_release(&host, shading->uniforms);
        karst_release(&host, shading->surface_wgsl.data);
        karst_material_tables_destroy(&shading->tables, &host);
        karst_shader_set_release(&shading->shaders);
        karst_arena_release(&shading->arena);
        karst_release(&host, shading);
    }
}

const karst_shading_texture *karst_shading_get_texture(const karst_shading *shading, uint32_t index) {
    return index < shading->texture_count ? &shading->textures[index] : NULL;
}

const karst_shading_info *karst_shading_get_info(const karst_shading *shading) {
    return &shading->info;
}

karst_status karst_shading_update(karst_shading *shading, const karst_terrain_uniforms *ground,
                                  const karst_shading_view *view, karst_error *error) {
    karst_shading_view seen;
    KARST_TRY(KARST_READ_DESC(karst_shading_view, &seen, view, error));
    if (!ground || !isfinite(seen.eye.x + seen.eye.y + seen.eye.z + seen.time) || !(seen.focal_pixels > 0)) {
        return KARST_FAIL_ARGUMENT(error, "a view needs the ground's uniforms, a finite eye and time, and a focal "
                                          "length above 0");
    }
    karst_material_tables_place(&shading->tables, seen.eye);
    shared_uniforms *uniforms = shading->uniforms;
    uniforms->material = shading->tables.uniforms;
    uniforms->ground = *ground;
    store_vec3(uniforms->view.eye, seen.eye);
    uniforms->view.pixel_angle = (float)(1 / seen.focal_pixels);
    store_vec3(uniforms->view.light_direction, seen.light_direction);
    store_vec3(uniforms->view.light_color, seen.light_color);
    store_vec3(uniforms->view.ambient_color, seen.ambient_color);
    memcpy(uniforms->view.view, seen.view, sizeof seen.view);
    memcpy(uniforms->view.projection, seen.projection, sizeof seen.projection);
    const karst_frame_values frame = {
        {(float)seen.width, (float)seen.height}, (float)seen.time, (float)seen.time, (float)seen.delta_time};
    memcpy(uniforms->view.size, frame.screen_size, sizeof frame.screen_size);
    if (shading->surface) {
        memcpy(uniforms + 1, &frame, sizeof frame);
    }
    return KARST_OK;
}

karst_status karst_shading_set_uniform(karst_shading *shading, const karst_uniform_value *value, karst_error *error) {
    KARST_TRY(karst_shader_set_check_uniform(&shading->shaders, value, error));
    if (shading->surface) {
        karst_uniform_block_set(shading->surface, value, shading->uniforms + 1);
    }
    return KARST_OK;
}
