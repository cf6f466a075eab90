/** karst bake, and the commands that take its folder. */
#include "cli/support/run.h"

#include <signal.h>
#include <unistd.h>

static const char LAND[] =
    "{\"format\": \"karst.terrain\", \"size\": {\"width\": 1200, \"depth\": 300}, \"resolution\": [1201, 301],"
    "\"noise\": {\"type\": \"gradient\", \"octaves\": 4}, \"layers\": [{\"name\": \"low\"}, {\"name\": \"high\"}],"
    "\"splatRules\": [{\"layer\": \"high\", \"height\": [40, null]}],"
    "\"georeference\": {\"west\": 1000, \"east\": 2200, \"south\": 0, \"north\": 300},"
    "\"scatter\": [{\"name\": \"stones\", \"mesh\": \"rock\", \"density\": 0.001, \"layers\": [\"high\"]}]}";

static void bake_land(const char *folder) {
    write_text("land.terrain.json", LAND);
    assert_succeeds(run_karst("bake", "land.terrain.json", "-o", folder));
}

static const char *shell(const char *line) {
    return assert_succeeds(run_program(ARGUMENTS("sh", "-c", line, KARST_PROGRAM), "")).output;
}

TEST(gnu_parallel_and_a_killed_bake_end_in_the_same_bytes) {
    bake_land("single");
    shell("HOME=$PWD parallel --will-cite --halt now,fail=1 \"$0\" bake land.terrain.json -o shared --shard {}/3 ::: 1 "
          "2 3");
    assert_fails_with(run_karst("info", "shared"), "finish the bake by running karst bake without --shard");
    assert_contains(assert_succeeds(run_karst("bake", "land.terrain.json", "-o", "shared")).output,
                    "12 baked, 20 found done");
    shell("diff -r single shared");

    process baking = start_karst("bake", "land.terrain.json", "-o", "resumed");
    for (int waited = 0; !file_exists("resumed/heights/0/0") && waited < 60000; waited++) {
        usleep(1000);
    }
    kill(baking.id, SIGKILL);
    finish_program(&baking);
    bake_land("resumed");
    shell("diff -r single resumed");

    assert_fails_with(run_karst("bake", "land.terrain.json", "-o", "x", "--shard", "4/3"), "there is no shard 4 of 3");
    assert_fails_with(run_karst("bake", "single", "-o", "x"), "a bake starts from a .terrain.json");
    assert_false(file_exists("x"));
}

TEST(bakes_of_different_documents_into_one_folder_take_turns) {
    bake_land("land");
    write_text("other.terrain.json", "{\"format\": \"karst.terrain\", \"resolution\": [1201, 301], \"noise\": {}}");
    assert_succeeds(run_karst("bake", "other.terrain.json", "-o", "other"));
    process first = start_karst("bake", "land.terrain.json", "-o", "both");
    process second = start_karst("bake", "other.terrain.json", "-o", "both");
    assert_succeeds(finish_program(&first));
    assert_succeeds(finish_program(&second));
    shell("diff -r both land || diff -r both other");
}

TEST(commands_answer_for_a_world_as_for_its_document) {
    bake_land("world");
    const char *info = assert_succeeds(run_karst("info", "world", "--json")).output;
    assert_contains(info, "\"resolution\":[1201,301]");
    assert_contains(info, "\"world\":{\"levels\":4,\"precision\":0}");

    const char *questions = "{\"at\":[-88,106]}\n{\"at\":[599.5,-3]}\n{\"point\":[168,0,0]}\n"
                            "{\"origin\":[-700,90,-100],\"direction\":[1,-0.05,0.2]}\n";
    const char *answers = assert_succeeds(run_karst_with_input(questions, "query", "land.terrain.json")).output;
    assert_contains(answers, "\"hit\":true");
    assert_string_equal(assert_succeeds(run_karst_with_input(questions, "query", "world")).output, answers);

    const char *stones = shell("\"$0\" scatter land.terrain.json | sort");
    assert_true(strlen(stones) > 5000);
    assert_string_equal(shell("\"$0\" scatter world --budget 8 | sort"), stones);

    shell("for from in world land.terrain.json; do for to in part.r32 part.glb; do"
          " \"$0\" export $from -o out-$from/$to --bounds -100,90,-70,110 --texture-size 0 || exit 1;"
          " done; done; diff -r out-world out-land.terrain.json");
    size_t size;
    float north_west;
    memcpy(&north_west, read_file("out-world/part.r32", &size), sizeof north_west);
    assert_int_equal(size, 31 * 21 * sizeof(float));
    const char *corner =
        assert_succeeds(run_karst_with_input("{\"at\":[-100,110]}\n", "query", "land.terrain.json")).output;
    assert_true(north_west == strtod(corner + strlen("{\"height\":"), NULL));
    assert_contains(read_file("out-world/part.r32.terrain.json", NULL), "\"west\": 1500");
    assert_fails_with(run_karst("export", "world", "-o", "x.r32", "--bounds", "700,0,800,9"),
                      "holds none of the terrain");

    shell("rm world/heights/0/0/4-*");
    const run_result damaged = assert_succeeds(run_karst_with_input(questions, "query", "world"));
    assert_contains(damaged.errors, "world/heights/0/0/4-");
    assert_contains(damaged.output, "\"hole\":false,\"fullDetail\":false}");

    // A file or a list could not say which of its parts are stand-ins.
    write_text("old.r32", "the old heights");
    assert_fails_with(run_karst("export", "world", "-o", "old.r32"), "bake again to mend the world (KST-1202)");
    assert_fails_with(run_karst("export", "world", "-o", "old.r32", "--bounds", "500,-9,520,9"), "heights/0/0/4-");
    assert_string_equal(read_file("old.r32", NULL), "the old heights");
    assert_fails_with(run_karst("scatter", "world", "--count"), "bake again to mend the world (KST-1202)");
    assert_succeeds(run_karst("export", "world", "-o", "west.r32", "--bounds", "-520,-9,-500,9"));
    assert_succeeds(run_karst("scatter", "world", "--bounds", "-600,-150,0,150"));
}

TEST(a_texels_centre_has_no_trace_of_the_next) {
    bake_land("world");
    const char *answers = shell("for x in $(seq -600 599); do echo \"{\\\"at\\\":[$x.5,0.5]}\"; done"
                                " | \"$0\" query world | grep -o '\"layers[^}]*' | sort -u");
    assert_contains(answers, "{\"low\":0,\"high\":1\n");
    assert_null(strstr(answers, "e-"));
}

TEST(a_limit_that_a_world_cannot_keep_is_a_warning) {
    write_text("few.terrain.json",
               "{\"format\": \"karst.terrain\", \"resolution\": 9, \"scatter\": [{\"mesh\": \"rock\"},\n"
               "{\"mesh\": \"pine\", \"maxInstances\": 5}]}");
    const char *errors = assert_succeeds(run_karst("bake", "few.terrain.json", "-o", "few")).errors;
    assert_contains(errors, "few.terrain.json:2 /scatter/1/maxInstances: does nothing in a baked world");
    assert_null(strstr(errors, "/scatter/0"));
    assert_contains(assert_succeeds(run_karst("info", "few")).output, "baked in 1 level, lossless");
}

TEST(bake_warns_of_floats_from_0_to_1) {
    write_file("unit.r32", (const float[]){0.25F, 0.5F, 0.75F, 1}, 16);
    write_text("a.terrain.json",
               "{\"format\": \"karst.terrain\", \"resolution\": 2, \"heightmap\": {\"source\": \"unit.r32\"}}");
    assert_contains(assert_succeeds(run_karst("bake", "a.terrain.json", "-o", "unit")).errors, "KST-0102");
    write_file("unit.r32", (const float[]){0.25F, 0.5F, 0.75F, 9}, 16);
    assert_null(strstr(assert_succeeds(run_karst("bake", "a.terrain.json", "-o", "metres")).errors, "warning"));
}

int main(void) {
    const struct CMUnitTest tests[] = {
        scratch_test(bake_warns_of_floats_from_0_to_1),
        scratch_test(gnu_parallel_and_a_killed_bake_end_in_the_same_bytes),
        scratch_test(bakes_of_different_documents_into_one_folder_take_turns),
        scratch_test(commands_answer_for_a_world_as_for_its_document),
        scratch_test(a_texels_centre_has_no_trace_of_the_next),
        scratch_test(a_limit_that_a_world_cannot_keep_is_a_warning),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
