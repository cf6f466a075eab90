/** Reads a file's accessors and materials, and puts the model together. */
#include "files/model/actor/reader.h"

#include "core/base/host.h"
#include "core/base/maths.h"
#include "files/model/actor/gltf_enums.h"

#include <string.h>

/** The most numbers that all accessors together may hold. Without a limit, a small file could ask for any amount. */
enum { MOST_NUMBERS = 64 << 20 };

void karst_gltf_floats(const karst_json *object, const char *key, float *numbers, uint32_t count) {
    const karst_json *array = karst_json_member(object, key);
    for (uint32_t i = 0; i < count && i < gltf_count(array); i++) {
        if (array->items[i].type == KARST_JSON_NUMBER) {
            numbers[i] = (float)clamp_double(array->items[i].number, -1e30, 1e30);
        }
    }
}

/** The bytes of the buffer view that `object` names, from its own `byteOffset` on. */
static karst_status read_view(gltf_reader *self, const karst_json *object, karst_bytes *bytes) {
    const karst_json *view = gltf_item(self, "bufferViews", object, "bufferView");
    if (!gltf_item(self, "buffers", view, "buffer")) {
        return GLTF_DAMAGED(self, "a buffer or its view is missing");
    }
    const karst_bytes buffer = self->source->buffers[gltf_index(karst_json_member(view, "buffer"))];
    const double start = gltf_number(view, "byteOffset", 0), length = gltf_number(view, "byteLength", 0);
    const double skipped = gltf_number(object, "byteOffset", 0);
    if (!(start >= 0 && skipped >= 0 && skipped < length && start + length <= (double)buffer.size)) {
        return GLTF_DAMAGED(self, "a buffer is cut short");
    }
    *bytes = (karst_bytes){buffer.data + (size_t)start + (size_t)skipped, (size_t)length - (size_t)skipped};
    return KARST_OK;
}

static size_t component_bytes(uint32_t type) {
    return type == GL_BYTE || type == GL_UNSIGNED_BYTE     ? 1
           : type == GL_SHORT || type == GL_UNSIGNED_SHORT ? 2
           : type == GL_UNSIGNED_INT || type == GL_FLOAT   ? 4
                                                           : 0;
}

static float read_component(const uint8_t *bytes, uint32_t type, bool normalized) {
    union {
        uint32_t word;
        float real;
    } bits = {0};
    const size_t size = component_bytes(type);
    memcpy(&bits, bytes, size);
    if (type == GL_FLOAT) {
        return bits.real;
    }
    const double values = (double)((uint64_t)1 << 8 * size);
    const bool is_signed = type == GL_BYTE || type == GL_SHORT;
    const double value = is_signed && bits.word >= values / 2 ? bits.word - values : bits.word;
    return (float)(normalized ? max_double(value / ((is_signed ? values / 2 : values) - 1), -1) : value);
}

/** `place` names the view, and `format` the type of its components. */
static karst_status read_elements(gltf_reader *self, const karst_json *place, const karst_json *format, size_t count,
                                  size_t width, float *values) {
    karst_bytes bytes;
    KARST_TRY(read_view(self, place, &bytes));
    const uint32_t type = gltf_index(karst_json_member(format, "componentType"));
    const size_t size = component_bytes(type);
    const karst_json *flag = karst_json_member(format, "normalized");
    const bool normalized = flag && flag->type == KARST_JSON_BOOLEAN && flag->boolean;
    const double packed = (double)(size * width);
    const double stride = gltf_number(gltf_item(self, "bufferViews", place, "bufferView"), "byteStride", packed);
    if (size == 0 ||
        !(stride >= packed && stride <= 256 && stride * (double)(count - 1) + packed <= (double)bytes.size)) {
        return GLTF_DAMAGED(self, "an accessor runs past its view");
    }
    for (size_t i = 0; i < count * width; i++) {
        values[i] = read_component(bytes.data + i / width * (size_t)stride + i % width * size, type, normalized);
    }
    return KARST_OK;
}

static karst_status replace_sparse(gltf_reader *self, const karst_json *accessor, gltf_numbers numbers, float *values) {
    const karst_json *sparse = karst_json_member(accessor, "sparse"), *places = karst_json_member(sparse, "indices");
    const size_t count = gltf_index(karst_json_member(sparse, "count")), width = numbers.width;
    if (count == 0 || count > numbers.count) {
        return GLTF_DAMAGED(self, "a sparse accessor has a wrong count");
    }
    float *indices = karst_arena_allocate(&self->scratch, count * (1 + width), sizeof *indices);
    if (!indices) {
        return KARST_FAIL_MEMORY(self->error);
    }
    KARST_TRY(read_elements(self, places, places, count, 1, indices));
    KARST_TRY(read_elements(self, karst_json_member(sparse, "values"), accessor, count, width, indices + count));
    for (size_t i = 0; i < count; i++) {
        if (!(indices[i] >= 0 && (double)indices[i] < numbers.count)) {
            return GLTF_DAMAGED(self, "a sparse accessor has a wrong index");
        }
        memcpy(values + (size_t)indices[i] * width, indices + count + i * width, width * sizeof *values);
    }
    return KARST_OK;
}

karst_status karst_gltf_accessor(gltf_reader *self, const karst_json *object, const char *key, karst_arena *arena,
                                 gltf_numbers *numbers) {
    static const char *const TYPES[17] = {[1] = "SCALAR", "VEC2", "VEC3", "VEC4", [16] = "MAT4"};
    *numbers = (gltf_numbers){0};
    if (!karst_json_member(object, key)) {
        return KARST_OK;
    }
    const karst_json *accessor = gltf_item(self, "accessors", object, key);
    uint32_t width = 16;
    while (width > 0 && !(TYPES[width] && strcmp(TYPES[width], gltf_text(karst_json_member(accessor, "type"))) == 0)) {
        width--;
    }
    const uint32_t count = gltf_index(karst_json_member(accessor, "count"));
    if (width == 0 || count == 0 || count == UINT32_MAX) {
        return GLTF_DAMAGED(self, "an accessor is missing, or lacks its type or count");
    }
    if ((uint64_t)count * width + self->numbers_read > MOST_NUMBERS) {
        return KARST_FAIL_LIMIT(self->error, "the model's meshes and animations are past the limit of %d numbers",
                                MOST_NUMBERS);
    }
    self->numbers_read += (size_t)count * width;
    float *values = karst_arena_allocate(arena, count, width * sizeof *values);
    if (!values) {
        return KARST_FAIL_MEMORY(self->error);
    }
    *numbers = (gltf_numbers){values, count, width};
    if (karst_json_member(accessor, "bufferView")) {
        KARST_TRY(read_elements(self, accessor, accessor, count, width, values));
    }
    return karst_json_member(accessor, "sparse") ? replace_sparse(self, accessor, *numbers, values) : KARST_OK;
}

static const karst_json *extension(const karst_json *object, const char *name) {
    return karst_json_member(karst_json_member(object, "extensions"), name);
}

static karst_status read_texture(gltf_reader *self, const karst_json *reference, karst_actor_texture *read) {
    const karst_json *texture = gltf_item(self, "textures", reference, "index");
    const karst_json *webp = extension(texture, "EXT_texture_webp");
    const uint32_t index = gltf_index(karst_json_member(webp ? webp : texture, "source"));
    const karst_json *image = gltf_at(gltf_list(self, "images"), index);
    if (!image) {
        return KARST_OK;
    }
    if (!self->images[index].pixels) {
        karst_bytes embedded = {0};
        KARST_TRY(karst_json_member(image, "bufferView") ? read_view(self, image, &embedded) : KARST_OK);
        KARST_TRY(self->source->read_image(self->source->user, index, embedded, self->kept, &self->images[index],
                                           self->error));
    }
    const karst_json *sampler = gltf_item(self, "samplers", texture, "sampler");
    const karst_json *transform = extension(reference, "KHR_texture_transform");
    float offset[2] = {0, 0}, scale[2] = {1, 1};
    karst_gltf_floats(transform, "offset", offset, 2);
    karst_gltf_floats(transform, "scale", scale, 2);
    const double degrees = fmod(gltf_number(transform, "rotation", 0), 2 * KARST_PI) * 180 / KARST_PI;
    const float sine = (float)karst_sin_degrees(degrees), cosine = (float)karst_cos_degrees(degrees);
    *read = (karst_actor_texture){
        .image = &self->images[index],
        .sampler = {wrap_of_gltf(gltf_number(sampler, "wrapS", 0)), wrap_of_gltf(gltf_number(sampler, "wrapT", 0)),
                    gltf_number(sampler, "magFilter", 0) == GL_NEAREST},
        .uv_set = gltf_number(transform, "texCoord", gltf_number(reference, "texCoord", 0)) == 1,
        .transform = {{cosine * scale[0], sine * scale[1], offset[0]},
                      {-sine * scale[0], cosine * scale[1], offset[1]}}};
    return KARST_OK;
}

static float factor(const karst_json *object, const char *key, double absent) {
    return (float)clamp_double(gltf_number(object, key, absent), -1e6, 1e6);
}

karst_status karst_gltf_material(gltf_reader *self, const karst_json *material, karst_actor_part *part) {
    const karst_json *pbr = karst_json_member(material, "pbrMetallicRoughness");
    const karst_json *older = pbr ? NULL : extension(material, "KHR_materials_pbrSpecularGlossiness");
    const karst_json *references[KARST_ACTOR_MAP_COUNT] = {
        older ? karst_json_member(older, "diffuseTexture") : karst_json_member(pbr, "baseColorTexture"),
        karst_json_member(pbr, "metallicRoughnessTexture"), karst_json_member(material, "normalTexture"),
        karst_json_member(material, "occlusionTexture"), karst_json_member(material, "emissiveTexture")};
    const char *mode = gltf_text(karst_json_member(material, "alphaMode"));
    const karst_json *both = karst_json_member(material, "doubleSided");
    // glTF's default material is a rough metal, which a mesh that has none is never meant to be.
    *part = (karst_actor_part){.base_color = {1, 1, 1, 1},
                               .metallic = factor(pbr, "metallicFactor", material && !older),
                               .roughness =
                                   older ? 1 - factor(older, "glossinessFactor", 1) : factor(pbr, "roughnessFactor", 1),
                               .normal_scale = factor(references[KARST_ACTOR_MAP_NORMAL], "scale", 1),
                               .occlusion_strength = factor(references[KARST_ACTOR_MAP_OCCLUSION], "strength", 1),
                               .alpha_cutoff = factor(material, "alphaCutoff", 0.5),
                               .alpha_mode = strcmp(mode, "MASK") == 0    ? KARST_ALPHA_MASK
                                             : strcmp(mode, "BLEND") == 0 ? KARST_ALPHA_BLEND
                                                                          : KARST_ALPHA_OPAQUE,
                               .double_sided = both && both->type == KARST_JSON_BOOLEAN && both->boolean};
    karst_gltf_floats(older ? older : pbr, older ? "diffuseFactor" : "baseColorFactor", part->base_color, 4);
    karst_gltf_floats(material, "emissiveFactor", part->emissive, 3);
    for (int channel = 0; channel < 3; channel++) {
        part->emissive[channel] *=
            factor(extension(material, "KHR_materials_emissive_strength"), "emissiveStrength", 1);
    }
    for (int map = 0; map < KARST_ACTOR_MAP_COUNT; map++) {
        KARST_TRY(read_texture(self, references[map], &part->textures[map]));
    }
    return KARST_OK;
}

static karst_status check_extensions(const gltf_reader *self) {
    static const char *const UNDERSTOOD[] = {"KHR_materials_", "KHR_lights_", "KHR_texture_transform",
                                             "KHR_mesh_quantization", "EXT_texture_webp"};
    const karst_json *required = gltf_list(self, "extensionsRequired");
    for (uint32_t i = 0; i < gltf_count(required); i++) {
        const char *name = gltf_text(gltf_at(required, i));
        bool understood = name[0] == '\0';
        for (size_t known = 0; !understood && known < sizeof UNDERSTOOD / sizeof *UNDERSTOOD; known++) {
            understood |= strncmp(name, UNDERSTOOD[known], strlen(UNDERSTOOD[known])) == 0;
        }
        if (!understood) {
            return KARST_FAIL(self->error, KARST_INVALID, KARST_CODE_MODEL,
                              "it needs %.60s, which is not read; export it uncompressed, with PNG or JPEG images",
                              name);
        }
    }
    return KARST_OK;
}

static karst_status read_all(gltf_reader *self) {
    KARST_TRY(check_extensions(self));
    self->images = karst_arena_allocate(self->kept, gltf_count(gltf_list(self, "images")) + 1, sizeof *self->images);
    KARST_TRY(self->images ? karst_gltf_nodes(self) : KARST_FAIL_MEMORY(self->error));
    KARST_TRY(karst_gltf_meshes(self));
    KARST_TRY(karst_gltf_animations(self));
    return karst_actor_model_check(self->model, self->error);
}

karst_status karst_actor_model_read(const karst_gltf_source *source, const karst_host *host, karst_actor_model **model,
                                    karst_error *error) {
    karst_owned_actor_model *owned = karst_allocate(host, 1, sizeof *owned);
    if (!owned) {
        return KARST_FAIL_MEMORY(error);
    }
    *owned = (karst_owned_actor_model){.model = karst_actor_model_default(), .host = *host, .arena.host = &owned->host};
    gltf_reader self = {
        .source = source, .model = &owned->model, .kept = &owned->arena, .scratch.host = host, .error = error};
    const karst_status status = read_all(&self);
    karst_arena_release(&self.scratch);
    *model = status == KARST_OK ? &owned->model : NULL;
    karst_actor_model_destroy(status == KARST_OK ? NULL : &owned->model);
    return status;
}
