/** Every command that copies files out keeps the same ones private. */
#include "cli/support/run.h"
#include "karst/files.h"

#include <unistd.h>

#define DOCUMENT "game/assets/a.terrain.json"

static void write_texture(const char *path) {
    write_text(path, "");
    const karst_image image = {2, 2, 1, KARST_PIXEL_U8, "abcd"};
    assert_int_equal(karst_png_save(path, &image, NULL, NULL), KARST_OK);
}

static void write_document(const char *path, const char *members) {
    write_text(path, text_of("{\"format\": \"karst.terrain\", \"formatVersion\": 1, \"resolution\": 3, %s}", members));
}

static const char *with_albedo(const char *address) {
    return text_of("\"layers\": [{\"name\": \"a\", \"albedo\": \"%s\"}]", address);
}

static const char *absolute(const char *path) {
    char folder[4096];
    return text_of("%s/%s", getcwd(folder, sizeof folder), path);
}

TEST(no_command_takes_a_texture_from_a_private_place) {
    write_texture("game/.ignifx/key.png");
    write_texture("game/.git/key.png");
    write_texture("game/IGNIFX~1/key.png");
    write_texture("vault/key.png");
    write_text(DOCUMENT, "");
    assert_int_equal(symlink("../.ignifx/key.png", "game/assets/link.png"), 0);
    assert_int_equal(symlink(".ignifx", "game/door"), 0);
    assert_int_equal(symlink("../vault/key.png", "game/.env"), 0);
    assert_int_equal(symlink("../.env", "game/assets/env.png"), 0);
    const char *const addresses[] = {"../.ignifx/key.png",
                                     "..\\\\.ignifx\\\\key.png",
                                     "../.git/key.png",
                                     "../IGNIFX~1/key.png",
                                     "../door/key.png",
                                     "link.png",
                                     "env.png",
                                     absolute("game/.ignifx/key.png"),
                                     absolute("game/door/key.png")};
    for (size_t i = 0; i < COUNT(addresses); i++) {
        write_document(DOCUMENT, with_albedo(addresses[i]));
        assert_fails_with(run_karst("bake", DOCUMENT, "-o", "out"), "(IGX-0556)");
        assert_fails_with(run_karst("export", DOCUMENT, "--for", "ignifx", "-o", "out"), "/layers/0/albedo: names");
        assert_fails_with(run_karst("export", DOCUMENT, "-o", "out/a.glb"), "(IGX-0556)");
        assert_fails_with(run_karst("check", "game"), "/layers/0/albedo: names");
        assert_fails_with(run_karst("build", "game", "-o", "out"), "/layers/0/albedo: names");
        assert_false(file_exists("out"));
    }
    assert_succeeds(run_karst("export", DOCUMENT, "-o", "heights.r32")); // That holds nothing of a texture.
    write_document(DOCUMENT, with_albedo("/door/key.png"));
    assert_fails_with(run_karst("check", "game"), "/layers/0/albedo: names");
}

TEST(heights_are_not_taken_from_there_either) {
    write_text("game/.ignifx/token.r16", "eighteen bytes....");
    write_document(DOCUMENT, "\"heightmap\": {\"source\": \"../.ignifx/token.r16\"}");
    assert_fails_with(run_karst("bake", DOCUMENT, "-o", "out", "--shard", "1/1"), "(IGX-0556)");
    assert_fails_with(run_karst("export", DOCUMENT, "-o", "out/a.r16"), "(IGX-0556)");
    assert_false(file_exists("out"));
}

TEST(only_a_shader_is_copied_as_a_shader) {
    write_text("game/.ignifx/secrets.env", "TOKEN=1\n");
    write_text("game/passwords.txt", "TOKEN=1\n");
    write_text("game/empty.wgsl", "// TOKEN=1\n");
    write_document(DOCUMENT, "\"material\": {\"shader\": \"../.ignifx/secrets.env\"}");
    assert_fails_with(run_karst("bake", DOCUMENT, "-o", "out"), "(IGX-0556)");
    write_document(DOCUMENT, "\"material\": {\"shader\": \"../passwords.txt\"}");
    assert_fails_with(run_karst("bake", DOCUMENT, "-o", "out"), "passwords.txt");
    write_document(DOCUMENT, "\"material\": {\"shader\": \"../empty.wgsl\"}");
    assert_fails_with(run_karst("bake", DOCUMENT, "-o", "out"), "empty.wgsl");
    assert_false(file_exists("out"));
}

TEST(a_project_may_live_in_a_hidden_folder_and_use_a_package_store) {
    write_texture(".ignifx/.work/game/node_modules/.pnpm/art/grass.png");
    write_document(".ignifx/.work/" DOCUMENT, with_albedo("grass.png"));
    assert_int_equal(symlink("../node_modules/.pnpm/art/grass.png", ".ignifx/.work/game/assets/grass.png"), 0);
    assert_int_equal(symlink(".ignifx/.work/game", "game"), 0);
    const char *const projects[] = {"game", ".ignifx/.work/game"};
    for (size_t i = 0; i < COUNT(projects); i++) {
        assert_succeeds(run_karst("bake", text_of("%s/assets/a.terrain.json", projects[i]), "-o", "world"));
        assert_contains(assert_succeeds(run_karst("build", projects[i], "-o", "dist")).output, "Built 2 assets");
    }
}

int main(void) {
    const struct CMUnitTest tests[] = {
        scratch_test(no_command_takes_a_texture_from_a_private_place),
        scratch_test(heights_are_not_taken_from_there_either),
        scratch_test(only_a_shader_is_copied_as_a_shader),
        scratch_test(a_project_may_live_in_a_hidden_folder_and_use_a_package_store),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
