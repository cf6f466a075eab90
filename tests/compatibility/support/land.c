#include "compatibility/support/land.h"

#include "support/digest.h"

static void refuse_warning(void *user, const karst_error *warning) {
    (void)user;
    assert_ok(KARST_INVALID, warning);
}

/** A sum of the corners' digests, so that the order of vertices and triangles is free to change. */
uint32_t digest_caves(const karst_terrain *terrain) {
    karst_mesh *mesh;
    karst_error error;
    assert_ok(karst_cave_mesh(terrain, NULL, &mesh, &error), &error);
    uint32_t sum = 0;
    for (size_t i = 0; i < (size_t)3 * mesh->triangle_count; i++) {
        sum += digest_words(mesh->positions + (size_t)3 * mesh->indices[i], 3) + mesh->layers[i / 3];
    }
    karst_mesh_destroy(mesh);
    return sum;
}

static bool add_instance(void *user, const karst_instance *instance) {
    const struct {
        karst_vec3 position, up;
        double yaw, scale;
        uint64_t id, entry;
    } facts = {instance->position, instance->up, instance->yaw, instance->scale, instance->id, instance->entry};
    *(uint32_t *)user += digest_words(&facts, sizeof facts / 4);
    return true;
}

uint32_t digest_scatter(const karst_terrain *terrain, karst_scatter_desc desc) {
    desc.on_demand = true;
    karst_scatter *scatter;
    karst_error error;
    assert_ok(karst_scatter_create(terrain, &desc, &scatter, &error), &error);
    uint32_t sum = 0;
    for (uint32_t i = 0; i < desc.entry_count; i++) {
        const double reach = 150 / sqrt(desc.entries[i].density);
        karst_scatter_visit(scatter, i, (karst_vec2){-reach, -reach}, (karst_vec2){reach, reach}, add_instance, &sum);
    }
    karst_scatter_destroy(scatter);
    return sum;
}

bool land_is_kept(const char *path, bool with_textures, const frozen_land *expected) {
    karst_host host = karst_host_default();
    host.warn = refuse_warning;
    karst_load_options options = karst_load_options_default();
    options.host = &host;
    options.textures = with_textures;
    karst_document *document;
    karst_terrain *terrain;
    karst_error error;
    assert_ok(karst_document_load(path, &options, &document, &error), &error);
    assert_ok(karst_document_build(document, &terrain, &error), &error);
    const frozen_land found = {expected->name, digest_terrain(terrain), digest_caves(terrain),
                               digest_scatter(terrain, *karst_document_get_info(document)->scatter)};
    karst_terrain_destroy(terrain);
    karst_document_destroy(document);
    if (found.ground == expected->ground && found.caves == expected->caves && found.scatter == expected->scatter) {
        return true;
    }
    print_error("the land has moved, to {\"%s\", 0x%08X, 0x%08X, 0x%08X}\n", found.name, found.ground, found.caves,
                found.scatter);
    return false;
}
