// Wavefront OBJ, with its materials in an .mtl and its textures in PNGs beside it.
#include "core/base/host.h"
#include "core/base/maths.h"
#include "files/export/scene.h"

#include <string.h>

enum { LINES_BETWEEN_PROGRESS = 1 << 16 };

/** Closing the file reports a failure. */
static void put(karst_output *output, const char *text) {
    karst_output_write(output, text, strlen(text), NULL);
}

/** A word that names the surface. One that had to be altered gets its number too, so that no two become alike. */
static const char *material_name(karst_export_job *job, const export_part *part, uint32_t surface) {
    const char *name = part->surfaces[surface].name;
    const char *plain = karst_export_plain_name(job, name);
    return strcmp(name, plain) == 0 ? plain : karst_export_text(job, "%s.%u", plain, surface);
}

static char *append_number(char *end, char separator, double value) {
    const decimal_text number = karst_export_decimal(value);
    *end++ = separator;
    memcpy(end, number.text, sizeof number.text);
    return end + number.length;
}

static karst_status put_vectors(karst_export_job *job, karst_output *output, const char *keyword, const float *values,
                                uint32_t count, size_t width) {
    char line[128];
    const size_t keyword_length = strlen(keyword);
    memcpy(line, keyword, keyword_length + 1);
    for (uint32_t i = 0; i < count; i++) {
        char *end = line + keyword_length;
        for (size_t axis = 0; axis < width; axis++) {
            end = append_number(end, ' ', values[i * width + axis]);
        }
        *end++ = '\n';
        KARST_TRY(karst_output_write(output, line, (size_t)(end - line), job->error));
        if (i % LINES_BETWEEN_PROGRESS == 0) {
            KARST_TRY(karst_progress(&job->host, "writing vertices", (double)i / count, job->error));
        }
    }
    return KARST_OK;
}

static karst_status put_faces(karst_export_job *job, karst_output *output, const uint32_t *indices, uint32_t count,
                              double first_vertex) {
    char line[256] = "f";
    for (size_t i = 0; i < count; i++) {
        char *end = line + 1;
        for (size_t corner = 0; corner < 3; corner++) {
            // The position, the UV and the normal have one number.
            const char *digits = end + 1;
            end = append_number(end, ' ', first_vertex + indices[3 * i + corner]);
            const size_t length = (size_t)(end - digits);
            for (int32_t repeat = 0; repeat < 2; repeat++, end += length) {
                *end++ = '/';
                memcpy(end, digits, length);
            }
        }
        *end++ = '\n';
        KARST_TRY(karst_output_write(output, line, (size_t)(end - line), job->error));
        if (i % LINES_BETWEEN_PROGRESS == 0) {
            KARST_TRY(karst_progress(&job->host, "writing faces", (double)i / count, job->error));
        }
    }
    return KARST_OK;
}

static karst_status put_part(karst_export_job *job, karst_output *output, const export_part *part,
                             double first_vertex) {
    const karst_mesh *mesh = part->mesh;
    put(output, karst_export_text(job, "o %s\n", karst_export_plain_name(job, part->name)));
    KARST_TRY(put_vectors(job, output, "v", mesh->positions, mesh->vertex_count, 3));
    KARST_TRY(put_vectors(job, output, "vt", mesh->uvs, mesh->vertex_count, 2));
    KARST_TRY(put_vectors(job, output, "vn", mesh->normals, mesh->vertex_count, 3));
    for (uint32_t i = 0; i < part->surface_count; i++) {
        const export_surface *surface = &part->surfaces[i];
        put(output, karst_export_text(job, "usemtl %s\n", material_name(job, part, i)));
        KARST_TRY(put_faces(job, output, mesh->indices + 3 * (size_t)surface->first_triangle, surface->triangle_count,
                            first_vertex));
    }
    return KARST_OK;
}

/** Adds the surface's material to `library`, and writes its textures. */
static karst_status add_material(karst_export_job *job, const char *stem, const export_part *part, uint32_t index,
                                 const char **library) {
    const export_surface *surface = &part->surfaces[index];
    *library = karst_export_text(job, "%snewmtl %s\nKd %s %s %s\nKs 0 0 0\nPr %s\nPm %s\n", *library,
                                 material_name(job, part, index), DECIMAL(surface->color.x), DECIMAL(surface->color.y),
                                 DECIMAL(surface->color.z), DECIMAL(clamp_double(job->material.roughness, 0, 1)),
                                 DECIMAL(clamp_double(job->material.metallic, 0, 1)));
    if (surface->color_png.data == NULL) {
        return KARST_OK;
    }
    const char *color = surface->repeat > 0 ? karst_export_text(job, "%s_cave%u.png", stem, index)
                                            : karst_export_text(job, "%s_color.png", stem);
    *library = karst_export_text(job, "%smap_Kd %s\n", *library, karst_path_name(color));
    KARST_TRY(karst_export_bytes(job, color, surface->color_png.data, surface->color_png.size));
    if (surface->normal_png.data == NULL) {
        return KARST_OK;
    }
    const char *normal = karst_export_text(job, "%s_normal.png", stem);
    // Readers disagree on the keyword for a normal map.
    *library =
        karst_export_text(job, "%snorm %s\nmap_Bump %s\n", *library, karst_path_name(normal), karst_path_name(normal));
    return karst_export_bytes(job, normal, surface->normal_png.data, surface->normal_png.size);
}

karst_status karst_export_obj(karst_export_job *job, const char *stem, const export_scene *scene) {
    const char *plain_stem = karst_export_plain_stem(job, stem);
    const char *library_path = karst_export_text(job, "%s.mtl", plain_stem);
    karst_output *output;
    KARST_TRY(karst_export_open(job, karst_export_text(job, "%s%s", stem, job->extension), &output));
    put(output, karst_export_text(job, "# Karst " KARST_VERSION ": metres, Y up, north at -Z\nmtllib %s\n",
                                  karst_path_name(library_path)));
    const export_part *end = scene->parts + scene->part_count;
    double first_vertex = 1;
    for (const export_part *part = scene->parts; part < end; part++) {
        KARST_TRY(put_part(job, output, part, first_vertex));
        first_vertex += part->mesh->vertex_count;
    }
    const char *library = "";
    for (const export_part *part = scene->parts; part < end; part++) {
        for (uint32_t i = 0; i < part->surface_count; i++) {
            KARST_TRY(add_material(job, plain_stem, part, i, &library));
        }
    }
    return karst_export_bytes(job, library_path, library, strlen(library));
}
