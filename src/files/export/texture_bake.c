// Exports have no GPU, so this repeats the part of the material's WGSL that places and blends the layers' images.
// tests/render/material/export_test.c holds it to the renderer's pictures.
#include "files/export/texture_bake.h"

#include "core/base/desc.h"
#include "core/base/host.h"
#include "core/base/pixels.h"
#include "core/base/vec3.h"

/** White when there is no image. */
static karst_vec3 average_of(const layer_image *reduced) {
    const size_t count = reduced->rgb == NULL ? 0 : (size_t)reduced->width * reduced->height;
    karst_vec3 sum = {0, 0, 0};
    for (size_t i = 0; i < count; i++) {
        sum = vec3_add(sum, load_vec3(reduced->rgb + 3 * i));
    }
    return count == 0 ? (karst_vec3){1, 1, 1} : vec3_scale(sum, 1 / (double)count);
}

static bool prepare_layer(karst_texture_bake *bake, uint32_t index, const channel_curve *straight) {
    const karst_export_job *job = bake->job;
    const karst_layer_desc *layer = &job->material.layers[index];
    baked_layer *baked = &bake->layers[index];
    // A repeat only a few pixels wide would show as a grid, not as a texture: its average looks better.
    const double repeat_pixels = layer->tiling / max_double(bake->pixel_cells.x * job->info->spacing_x,
                                                            bake->pixel_cells.z * job->info->spacing_z);
    const double largest = job->info->layer_count <= 16 ? 1024 : 256;
    const uint32_t side = (uint32_t)(repeat_pixels < 32 ? 1 : min_double(repeat_pixels, largest));
    baked->has_walls = layer->wall_albedo || layer->wall_normal || layer->wall_roughness_map || layer->wall_height_map;
    const karst_image *images[2][2] = {{layer->albedo, layer->normal}, {layer->wall_albedo, layer->wall_normal}};
    for (int i = 0; i < 2; i++) {
        baked_face *face = &baked->faces[i];
        if (!karst_layer_image_make(&job->host, images[i][0], &bake->srgb, side, &face->albedo) ||
            !karst_layer_image_make(&job->host, side == 1 ? NULL : images[i][1], straight, side, &face->normal)) {
            return false;
        }
        face->average = average_of(&face->albedo);
        bake->has_bumps |= face->normal.rgb != NULL;
    }
    baked->tint = (karst_vec3){karst_srgb_to_linear(layer->color[0]), karst_srgb_to_linear(layer->color[1]),
                               karst_srgb_to_linear(layer->color[2])};
    const karst_vec3 average = vec3_multiply(baked->faces[0].average, baked->tint);
    baked->average = vec3_min(vec3_max(average, (karst_vec3){0, 0, 0}), (karst_vec3){1, 1, 1});
    return true;
}

karst_status karst_texture_bake_start(karst_texture_bake *bake, karst_export_job *job, const export_grid *grid) {
    *bake = (karst_texture_bake){
        .job = job, .pixel_cells = {(double)grid->cells.width / grid->width, (double)grid->cells.depth / grid->height}};
    channel_curve straight;
    karst_curve_fill(&straight, false);
    karst_curve_fill(&bake->srgb, true);
    const karst_terrain_info *info = job->info;
    for (uint32_t i = 0; i < info->layer_count; i++) {
        if (!prepare_layer(bake, i, &straight)) {
            return KARST_FAIL_MEMORY(job->error);
        }
        KARST_TRY(karst_progress(&job->host, "reading textures", (i + 1.0) / info->layer_count, job->error));
    }
    KARST_TRY(KARST_READ_DESC(karst_color_map_desc, &bake->color_map, job->material.color_map, job->error));
    const karst_terrain_info *whole = job->piece != NULL ? karst_terrain_get_info(job->source) : info;
    const double across =
        max_double(whole->samples_x / bake->pixel_cells.x, whole->samples_z / bake->pixel_cells.z) / (1 << job->level);
    const bool made = karst_layer_image_make(&job->host, bake->color_map.image, &bake->srgb, (uint32_t)across,
                                             &bake->color_map_image);
    return made ? KARST_OK : KARST_FAIL_MEMORY(job->error);
}

void karst_texture_bake_release(karst_texture_bake *bake) {
    const karst_host *host = &bake->job->host;
    for (uint32_t i = 0; i < bake->job->info->layer_count; i++) {
        for (int face = 0; face < 2; face++) {
            karst_release(host, bake->layers[i].faces[face].albedo.rgb);
            karst_release(host, bake->layers[i].faces[face].normal.rgb);
        }
    }
    karst_release(host, bake->color_map_image.rgb);
}

/** A layer's images, cast along one of the world's axes. */
typedef struct projection {
    const baked_face *face;
    double share;
    karst_vec3 right, down; /**< The directions of the images' axes. */
    double u, v;            /**< The place on them, in widths of an image. */
} projection;

/** The same as karst_triplanar_weights() in triplanar.wgsl. */
static karst_vec3 triplanar_shares(karst_vec3 normal) {
    const karst_vec3 size = {fabs(normal.x), fabs(normal.y), fabs(normal.z)};
    const double most = max_double(max_double(size.x, size.y), size.z);
    const double ignored = clamp_double(min_double(min_double(size.x, size.y), size.z), 0.8 * most, 0.98 * most);
    const karst_vec3 lead = vec3_max(vec3_subtract(size, (karst_vec3){ignored, ignored, ignored}), (karst_vec3){0});
    return vec3_scale(vec3_multiply(lead, lead), 1 / vec3_dot(lead, lead));
}

/** Returns how many of them show. Images are placed from the centre of the whole terrain, so that regions meet. */
static int project(const karst_texture_bake *bake, uint32_t layer, karst_vec2 place, projection shown[3]) {
    const karst_export_job *job = bake->job;
    const karst_layer_desc *desc = &job->material.layers[layer];
    const baked_layer *baked = &bake->layers[layer];
    const karst_vec3 normal =
        desc->triplanar || baked->has_walls ? karst_place_normal(job, place) : (karst_vec3){0, 1, 0};
    const karst_vec3 shares = triplanar_shares(normal);
    const karst_vec3 at = {place.x * job->info->spacing_x - job->info->width / 2 + job->centre.x,
                           shares.y < 1 ? karst_place_height(job, place) : 0,
                           place.z * job->info->spacing_z - job->info->depth / 2 + job->centre.z};
    const baked_face *wall = &baked->faces[baked->has_walls];
    const projection all[3] = {
        {.face = wall, .share = shares.x, .right = {0, 0, normal.x < 0 ? -1 : 1}, .down = {0, -1, 0}},
        {.face = baked->faces, .share = shares.y, .right = {1, 0, 0}, .down = {0, 0, 1}},
        {.face = wall, .share = shares.z, .right = {normal.z < 0 ? 1 : -1, 0, 0}, .down = {0, -1, 0}}};
    int count = 0;
    for (const projection *each = all; each < all + 3; each++) {
        if (each->share > 0) {
            shown[count] = *each;
            shown[count].u = vec3_dot(at, each->right) / desc->tiling;
            shown[count++].v = vec3_dot(at, each->down) / desc->tiling;
        }
    }
    return count;
}

static karst_vec3 sample_layer(const layer_image *reduced, const projection *at) {
    return karst_layer_image_sample(reduced, at->u, at->v * reduced->aspect);
}

static bool is_plain(const layer_image *reduced) {
    return reduced->width * reduced->height <= 1;
}

static karst_vec3 albedo_at(const karst_texture_bake *bake, uint32_t layer, karst_vec2 place) {
    const baked_layer *baked = &bake->layers[layer];
    if (is_plain(&baked->faces[0].albedo) && !baked->has_walls) {
        return baked->faces[0].average;
    }
    projection shown[3];
    karst_vec3 sum = {0, 0, 0};
    for (int i = project(bake, layer, place, shown) - 1; i >= 0; i--) {
        const baked_face *face = shown[i].face;
        sum = vec3_along(sum, is_plain(&face->albedo) ? face->average : sample_layer(&face->albedo, &shown[i]),
                         shown[i].share);
    }
    return sum;
}

/** The downhill direction of a layer's normal maps, times their slope, as karst_texel_tilt() in triplanar.wgsl has it.
 */
static karst_vec3 tilt_at(const karst_texture_bake *bake, uint32_t layer, karst_vec2 place) {
    const karst_layer_desc *desc = &bake->job->material.layers[layer];
    const baked_face *faces = bake->layers[layer].faces;
    projection shown[3];
    karst_vec3 tilt = {0, 0, 0};
    const int count = faces[0].normal.rgb || faces[1].normal.rgb ? project(bake, layer, place, shown) : 0;
    for (const projection *each = shown; each < shown + count; each++) {
        if (each->face->normal.rgb) {
            const karst_vec3 texel = sample_layer(&each->face->normal, each);
            const double right = 2 * texel.x - 1, up = desc->green_down ? 1 - 2 * texel.y : 2 * texel.y - 1;
            const double weight =
                each->share * desc->normal_strength / sqrt(max_double(1 - right * right - up * up, 0.15));
            tilt = vec3_along(vec3_along(tilt, each->right, right * weight), each->down, -up * weight);
        }
    }
    return tilt;
}

/** A pixel wider than a cell is the average of four places, so that fine ground does not turn to speckle. */
static int32_t subsample_places(const karst_texture_bake *bake, karst_vec2 centre, karst_vec2 places[4]) {
    const karst_vec2 size = bake->pixel_cells;
    const int32_t count = size.x > 1.5 || size.z > 1.5 ? 4 : 1;
    const double reach = count == 1 ? 0 : 0.25;
    for (int32_t i = 0; i < count; i++) {
        places[i] = (karst_vec2){centre.x + size.x * (i % 2 == 0 ? -reach : reach),
                                 centre.z + size.z * (i / 2 == 0 ? -reach : reach)};
    }
    return count;
}

/** The colour under the material's colour map, as from far away. `average` is the ground's without its grain. */
static karst_vec3 under_color_map(const karst_texture_bake *bake, karst_vec2 place, karst_vec3 color,
                                  karst_vec3 average) {
    const karst_color_map_desc *map = &bake->color_map;
    const layer_image *reduced = &bake->color_map_image;
    if (reduced->rgb == NULL) {
        return color;
    }
    const karst_vec2 share = karst_export_share(bake->job, place);
    const double u = share.x;
    const double v = map->flip_rows ? 1 - share.z : share.z;
    karst_vec3 mapped =
        karst_layer_image_sample(reduced, clamp_double(u, 0.5 / reduced->width, 1 - 0.5 / reduced->width),
                                 clamp_double(v, 0.5 / reduced->height, 1 - 0.5 / reduced->height));
    if (map->mode == KARST_COLOR_MAP_MULTIPLY) {
        mapped = vec3_multiply(mapped, color);
    } else if (map->mode == KARST_COLOR_MAP_TINT) {
        mapped = vec3_multiply(mapped, (karst_vec3){(color.x + 1e-3) / (average.x + 1e-3),
                                                    (color.y + 1e-3) / (average.y + 1e-3),
                                                    (color.z + 1e-3) / (average.z + 1e-3)});
    }
    const uint32_t channels = map->image->channels;
    const double alpha = channels % 2 == 0 ? karst_image_sample(map->image, u, v, channels - 1) : 1;
    return vec3_along(color, vec3_subtract(mapped, color), alpha * map->strength);
}

static void paint_color(const karst_export_job *job, const void *context, karst_vec2 place, void *pixel) {
    const karst_texture_bake *bake = context;
    karst_vec2 places[4];
    const int32_t count = subsample_places(bake, place, places);
    float shares[4][KARST_MAX_LAYERS];
    for (int32_t i = 0; i < count; i++) {
        karst_place_shares(job, places[i], shares[i]);
    }
    karst_vec3 color = {0, 0, 0};
    karst_vec3 average = {0, 0, 0};
    for (uint32_t layer = 0; layer < job->info->layer_count; layer++) {
        double share = 0;
        for (int32_t i = 0; i < count; i++) {
            share += shares[i][layer];
        }
        if (share > 0) {
            const baked_layer *baked = &bake->layers[layer];
            color = vec3_along(color, vec3_multiply(albedo_at(bake, layer, place), baked->tint), share / count);
            average = vec3_along(average, baked->average, share / count);
        }
    }
    karst_curve_encode(&bake->srgb, under_color_map(bake, place, color, average), pixel);
}

karst_status karst_bake_color(const karst_texture_bake *bake, const export_grid *grid, karst_image *image) {
    return karst_export_paint(bake->job, grid, (export_painter){paint_color, bake, 3, KARST_PIXEL_U8}, image);
}

karst_vec3 karst_bake_normal_at(const karst_texture_bake *bake, karst_vec2 place) {
    const karst_export_job *job = bake->job;
    karst_vec2 places[4];
    const int32_t count = subsample_places(bake, place, places);
    karst_vec3 normal = {0, 0, 0};
    for (int32_t i = 0; i < count; i++) {
        normal = vec3_along(normal, karst_place_normal(job, places[i]), 1.0 / count);
    }
    if (!bake->has_bumps) {
        return vec3_normalize(normal);
    }
    float shares[KARST_MAX_LAYERS];
    karst_place_shares(job, place, shares);
    karst_vec3 tilt = {0, 0, 0};
    for (uint32_t layer = 0; layer < job->info->layer_count; layer++) {
        if (shares[layer] > 0) {
            tilt = vec3_along(tilt, tilt_at(bake, layer, place), shares[layer]);
        }
    }
    return vec3_normalize(vec3_along(vec3_add(normal, tilt), normal, -vec3_dot(tilt, normal)));
}

// A tangent-space normal map is relative to the mesh that it is drawn on, so each pixel needs the triangle over it.

typedef struct mesh_cover {
    const karst_texture_bake *bake;
    const export_grid *grid;
    const karst_mesh *mesh;
    uint32_t *triangles; /**< For each pixel from the south-west, its triangle plus 1, or 0 for none. */
} mesh_cover;

static const float *corner_uv(const karst_mesh *mesh, uint32_t triangle, uint32_t corner) {
    return mesh->uvs + 2 * (size_t)mesh->indices[3 * (size_t)triangle + corner];
}

/** The weights of a triangle's corners at (u, v). */
static inline void weigh_corners(const karst_mesh *mesh, uint32_t triangle, double u, double v, double weights[3]) {
    double total = 0;
    for (uint32_t i = 0; i < 3; i++) {
        const float *a = corner_uv(mesh, triangle, (i + 1) % 3);
        const float *b = corner_uv(mesh, triangle, (i + 2) % 3);
        weights[i] = (a[0] - u) * (b[1] - v) - (a[1] - v) * (b[0] - u);
        total += weights[i];
    }
    for (uint32_t i = 0; i < 3; i++) {
        weights[i] /= total;
    }
}

static void cover_triangle(const mesh_cover *cover, uint32_t triangle) {
    const int32_t size[2] = {(int32_t)cover->grid->width, (int32_t)cover->grid->height};
    int32_t first[2] = {size[0], size[1]};
    int32_t last[2] = {-1, -1};
    for (uint32_t i = 0; i < 6; i++) {
        const double pixel = (double)corner_uv(cover->mesh, triangle, i / 2)[i % 2] * size[i % 2] - 0.5;
        first[i % 2] = min_int(first[i % 2], max_int((int32_t)ceil(pixel), 0));
        last[i % 2] = max_int(last[i % 2], min_int((int32_t)floor(pixel), size[i % 2] - 1));
    }
    for (int32_t y = first[1]; y <= last[1]; y++) {
        for (int32_t x = first[0]; x <= last[0]; x++) {
            double weights[3];
            weigh_corners(cover->mesh, triangle, (x + 0.5) / size[0], (y + 0.5) / size[1], weights);
            if (weights[0] >= 0 && weights[1] >= 0 && weights[2] >= 0) {
                cover->triangles[y * size[0] + x] = triangle + 1;
            }
        }
    }
}

static void paint_normal(const karst_export_job *job, const void *context, karst_vec2 place, void *pixel) {
    (void)job;
    const mesh_cover *cover = context;
    const export_grid *grid = cover->grid;
    const double u = (place.x - grid->cells.x) / grid->cells.width;
    const double v = (place.z - grid->cells.z) / grid->cells.depth;
    const uint32_t covering =
        cover->triangles[(uint32_t)(v * grid->height) * grid->width + (uint32_t)(u * grid->width)];
    if (covering == 0) {
        encode_normal((karst_vec3){0, 0, 1}, pixel);
        return;
    }
    double weights[3];
    weigh_corners(cover->mesh, covering - 1, u, v, weights);
    karst_vec3 normal = {0, 0, 0};
    karst_vec3 tangent = {0, 0, 0};
    for (uint32_t i = 0; i < 3; i++) {
        const float *stored = cover->mesh->normals + 3 * (size_t)cover->mesh->indices[3 * (size_t)(covering - 1) + i];
        const karst_vec3 corner = load_vec3(stored);
        normal = vec3_along(normal, corner, weights[i]);
        tangent = vec3_along(tangent, karst_bake_tangent(corner), weights[i]);
    }
    normal = vec3_normalize(normal);
    const karst_vec3 bitangent = vec3_normalize(vec3_cross(normal, tangent));
    karst_vec3 wanted = karst_bake_normal_at(cover->bake, place);
    wanted.z = -wanted.z;
    encode_normal((karst_vec3){vec3_dot(wanted, vec3_cross(bitangent, normal)), vec3_dot(wanted, bitangent),
                               vec3_dot(wanted, normal)},
                  pixel);
}

karst_status karst_bake_normals(const karst_texture_bake *bake, const export_grid *grid, const karst_mesh *mesh,
                                karst_image *image) {
    karst_export_job *job = bake->job;
    mesh_cover cover = {bake, grid, mesh, NULL};
    cover.triangles = karst_allocate_zeroed(&job->host, (size_t)grid->width * grid->height, sizeof *cover.triangles);
    if (cover.triangles == NULL) {
        return KARST_FAIL_MEMORY(job->error);
    }
    for (uint32_t triangle = 0; triangle < mesh->triangle_count; triangle++) {
        cover_triangle(&cover, triangle);
    }
    const karst_status status =
        karst_export_paint(job, grid, (export_painter){paint_normal, &cover, 3, KARST_PIXEL_U8}, image);
    karst_release(&job->host, cover.triangles);
    return status;
}
