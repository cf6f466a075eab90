/**
 * Each allocation refused in turn, through calls that use many subjects at once. The call must say so or give the very
 * same result, and leak nothing. Each subject's own tests do the same for it alone.
 */
#include "host/support/sample_project.h"
#include "karst/manifest.h"
#include "karst/wgsl.h"
#include "support/watched_host.h"

/** Runs `call` unless an earlier one has failed. */
#define THEN(call) (status = status == KARST_OK ? (call) : status)

static sample_project open_plainly(void) {
    write_sample_project();
    sample_project opened;
    karst_error error;
    assert_ok(open_sample_project(NULL, &opened, &error), &error);
    return opened;
}

static karst_status load_and_build(const karst_host *host, void *expected) {
    sample_project opened;
    karst_error error;
    karst_status status = open_sample_project(host, &opened, &error);
    THEN(karst_material_check_shaders(karst_document_get_info(opened.document)->material, host, &error));
    if (status == KARST_OK) {
        assert_int_equal(karst_terrain_hash(opened.terrain), karst_terrain_hash(expected));
        assert_int_equal(karst_terrain_get_info(opened.terrain)->cave_triangle_count,
                         karst_terrain_get_info(expected)->cave_triangle_count);
    } else {
        assert_contains(error.message, "memory");
    }
    close_sample_project(&opened);
    return status;
}

TEST(a_document_with_everything_loads_and_builds) {
    sample_project expected = open_plainly();
    refuse_each_allocation(load_and_build, expected.terrain);
    close_sample_project(&expected);
}

static karst_status derive(const sample_project *opened, karst_scatter *scatter, const karst_host *host,
                           uint64_t *count) {
    karst_mesh *meshes[2] = {0};
    karst_chunk_view *view = NULL;
    karst_status status = karst_scatter_update(scatter, NULL);
    THEN(karst_adaptive_mesh(opened->terrain,
                             &(karst_adaptive_desc){sizeof(karst_adaptive_desc), .max_error = 0.5, .max_slope = 60},
                             &meshes[0], NULL));
    THEN(karst_collider_mesh(opened->terrain, NULL, &meshes[1], NULL));
    THEN(karst_chunk_view_create(opened->terrain, &view, NULL));
    THEN(karst_sculpt_save(opened->terrain, "saved.sculpt", host, NULL));
    if (status == KARST_OK) {
        *count = karst_scatter_get_info(scatter, 0)->count + meshes[0]->triangle_count + meshes[1]->triangle_count;
    }
    karst_chunk_view_destroy(view);
    karst_mesh_destroy(meshes[0]);
    karst_mesh_destroy(meshes[1]);
    return status;
}

/** The host refuses nothing until the terrain stands. */
static karst_status edit_and_derive(const karst_host *host, void *expected) {
    watched_host *watched = host->user;
    const long refuse = watched->refuse;
    watched->refuse = 0;
    sample_project opened;
    assert_int_equal(open_sample_project(host, &opened, NULL), KARST_OK);
    watched->allocations = 0;
    watched->refuse = refuse;

    karst_scatter_desc desc = *karst_document_get_info(opened.document)->scatter;
    desc.host = host;
    karst_scatter *scatter = NULL;
    karst_status status = karst_scatter_create(opened.terrain, &desc, &scatter, NULL);
    THEN(karst_terrain_remove_brush(opened.terrain, 1, NULL));
    THEN(karst_terrain_commit(opened.terrain, NULL));
    uint64_t *first_count = expected, count = 0;
    THEN(derive(&opened, scatter, host, &count));
    if (status == KARST_OK) {
        *first_count = *first_count ? *first_count : count;
        assert_true(count > 0 && count == *first_count);
    }
    karst_scatter_destroy(scatter);
    close_sample_project(&opened);
    return status;
}

TEST(scatter_and_meshes_follow_an_edit) {
    write_sample_project();
    refuse_each_allocation(edit_and_derive, &(uint64_t){0});
}

typedef struct export_attempt {
    karst_terrain *terrain;
    karst_export_desc desc;
    const char *expected;
    size_t size;
} export_attempt;

static karst_status export_again(const karst_host *host, void *user) {
    export_attempt *attempt = user;
    attempt->desc.host = host;
    const int before = count_entries(".");
    const karst_status status = karst_export(attempt->terrain, &attempt->desc, NULL);
    size_t size;
    const char *bytes = read_file(attempt->desc.path, &size);
    assert_true(count_entries(".") == before && size == attempt->size);
    assert_memory_equal(bytes, attempt->expected, size);
    return status;
}

TEST(an_export_is_whole_or_leaves_the_old_one) {
    static const struct {
        const char *path;
        karst_export_content content;
    } table[] = {{"a.glb", KARST_EXPORT_GROUND},  {"b.obj", KARST_EXPORT_COLLIDER}, {"c.r16", KARST_EXPORT_HEIGHTS},
                 {"d.exr", KARST_EXPORT_HEIGHTS}, {"e.tif", KARST_EXPORT_HEIGHTS},  {"f.png", KARST_EXPORT_CONTROL},
                 {"g.png", KARST_EXPORT_NORMAL},  {"h.png", KARST_EXPORT_HOLES}};
    sample_project opened = open_plainly();
    for (size_t i = 0; i < COUNT(table); i++) {
        export_attempt attempt = {opened.terrain, small_export(&opened, table[i].path)};
        attempt.desc.content = table[i].content;
        attempt.desc.texture_size = i == 0 ? attempt.desc.texture_size : -1;
        karst_error error;
        assert_ok(karst_export(opened.terrain, &attempt.desc, &error), &error);
        attempt.expected = read_file(table[i].path, &attempt.size);
        refuse_each_allocation(export_again, &attempt);
    }
    close_sample_project(&opened);
}

static karst_status read_files(const karst_host *host, void *user) {
    (void)user;
    karst_image images[2] = {0};
    karst_model *model = NULL;
    karst_cache *cache = NULL;
    karst_manifest *manifest = NULL;
    karst_bytes bytes = {0};
    karst_manifest_desc built = karst_manifest_desc_default();
    built.folder = "dist";
    built.host = host;
    karst_status status = karst_image_load("a.exr", 9, host, &images[0], NULL);
    THEN(karst_image_load("a.hdr", 9, host, &images[1], NULL));
    THEN(karst_model_load("a.glb", host, &model, NULL));
    THEN(karst_heightmap_convert("assets/a.png", "a.r16", host, NULL, NULL));
    THEN(karst_cache_open("cache", 0, host, &cache, NULL));
    THEN(karst_manifest_open(&built, &manifest, NULL));
    THEN(karst_manifest_read(manifest, "a.r16", &bytes, NULL));
    assert_true(status != KARST_OK || (model->index_count > 0 && strcmp((const char *)bytes.data, "abcdefgh") == 0));
    karst_bytes_release(&bytes, host);
    karst_manifest_close(manifest);
    karst_cache_close(cache);
    karst_model_release(model, host);
    karst_image_release(&images[0], host);
    karst_image_release(&images[1], host);
    return status;
}

TEST(images_models_and_manifests_are_read) {
    sample_project opened = open_plainly();
    karst_export_desc image = small_export(&opened, "a.exr"), model = small_export(&opened, "a.glb");
    model.scatter_mode = KARST_EXPORT_SCATTER_NONE;
    karst_error error;
    assert_ok(karst_export(opened.terrain, &image, &error), &error);
    assert_ok(karst_export(opened.terrain, &model, &error), &error);
    close_sample_project(&opened);
    write_text("a.hdr", "#?RADIANCE\n\n-Y 1 +X 1\nabcd");
    assert_succeeds(run_karst("build", "--out", "dist"));
    refuse_each_allocation(read_files, NULL);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        scratch_test(a_document_with_everything_loads_and_builds),
        scratch_test(scatter_and_meshes_follow_an_edit),
        scratch_test(an_export_is_whole_or_leaves_the_old_one),
        scratch_test(images_models_and_manifests_are_read),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
