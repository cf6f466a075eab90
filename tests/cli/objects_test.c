// Trees as objects through the commands: rays that see them, and edits that last in a saved game.
#include "cli/support/run.h"
#include "karst/files.h"

#include <jansson.h>

/** A hut of one triangle that is drawn, and a wall that is not: 4 m wide and 3 m high, 1 m north of its origin. */
static void write_hut(void) {
    static const float CORNERS[] = {0, 0, 0, 1, 0, 0, 0, 1, 0, -2, 0, 0, 2, 0, 0, 0, 3, 0};
    write_file("hut.bin", CORNERS, sizeof CORNERS);
    write_text("hut.gltf",
               "{\"asset\": {\"version\": \"2.0\"}, \"scene\": 0, \"scenes\": [{\"nodes\": [0, 1]}], \"nodes\": "
               "[{\"mesh\": 0},"
               "{\"mesh\": 1, \"name\": \"UCX_Hut\", \"translation\": [0, 0, -1]}], \"meshes\": [{\"primitives\": "
               "[{\"attributes\":"
               "{\"POSITION\": 0}}]}, {\"primitives\": [{\"attributes\": {\"POSITION\": 1}}]}], \"buffers\": "
               "[{\"uri\": \"hut.bin\","
               "\"byteLength\": 72}], \"bufferViews\": [{\"buffer\": 0, \"byteLength\": 72}], \"accessors\": "
               "[{\"bufferView\": 0,"
               "\"componentType\": 5126, \"count\": 3, \"type\": \"VEC3\"}, {\"bufferView\": 0, \"byteOffset\": 36,"
               "\"componentType\": 5126, \"count\": 3, \"type\": \"VEC3\"}]}");
}

/** Level to within a millimetre. With 20,001 samples a side it is streamed. */
static void write_wood(int samples, const char *more) {
    write_hut();
    write_text(
        "a.terrain.json",
        text_of(
            "{\"format\": \"karst.terrain\", \"formatVersion\": 2, \"size\": {\"width\": %d, \"depth\": %d, "
            "\"height\": 0.001}, \"resolution\": %d, \"noise\": {\"octaves\": 1}, %s\n\"scatter\": ["
            "{\"name\": \"pines\", \"mesh\": \"pine\", \"density\": 0.002, \"scale\": [1, 1]},"
            "{\"name\": \"huts\", \"mesh\": \"hut.gltf\", \"density\": 0, \"place\": [{\"position\": [5, 40, 7]}]}]}",
            samples - 1, samples - 1, samples, more));
}

static const char *ask(const char *lines) {
    return assert_succeeds(run_karst_with_input(lines, "query", "a.terrain.json", "--save", "game.db")).output;
}

static const char *list(const char *name) {
    return assert_succeeds(
               run_karst("scatter", "a.terrain.json", "--save", "game.db", "--name", name, "--bounds", "-30,-30,30,30"))
        .output;
}

static const char *id_in(const char *line) {
    const char *start = strstr(line, "\"id\":\"");
    require(start, "no id in %s", line);
    return text_of("%.*s", (int)strcspn(start + 6, "\""), start + 6);
}

static void check_wood(int samples) {
    write_wood(samples, "");
    ask("");
    const char *pines = list("pines");
    json_t *first = json_loads(pines, JSON_DISABLE_EOF_CHECK, NULL);
    const double x = json_number_value(json_array_get(json_object_get(first, "position"), 0));
    const double z = json_number_value(json_array_get(json_object_get(first, "position"), 2));
    json_decref(first);
    const char *pine = text_of("{\"name\":\"pines\",\"id\":\"%s\"}", id_in(pines));
    static const char RAY[] = "{\"origin\":[%.17g,2,%.17g],\"direction\":[0,0,2],\"maxDistance\":2,\"objects\":%s}\n";
    const char *at_pine = text_of(RAY, x, z - 1.25, "true");
    assert_contains(ask(at_pine), text_of("\"inside\":false,\"object\":%s}", pine));
    assert_near(strtod(strstr(ask(at_pine), "\"distance\":") + 11, NULL), 1, 1e-9);
    assert_string_equal(ask(text_of(RAY, x, z - 1.25, "false")), "{\"hit\":false}\n");

    assert_string_equal(ask(text_of("{\"remove\":%s}\n%s", pine, at_pine)), "{\"ok\":true}\n{\"hit\":false}\n");
    assert_string_equal(ask(at_pine), "{\"hit\":false}\n");
    assert_string_equal(list("pines"), strchr(pines, '\n') + 1);
    ask(text_of("{\"restore\":%s}", pine));
    assert_string_equal(list("pines"), pines);

    // From far away, so that a world takes the ray in pieces.
    static const char AT_HUT[] = "{\"origin\":[4,41,-700],\"direction\":[0,0,1],\"objects\":true}";
    assert_contains(ask(AT_HUT), text_of("\"distance\":708,\"point\":[4,41,8],"));
    const char *placed = id_in(ask("{\"place\":{\"name\":\"huts\",\"position\":[4,39,-20],\"yaw\":180,\"scale\":2}}"));
    assert_contains(ask(AT_HUT), text_of("{\"name\":\"huts\",\"id\":\"%s\"}", placed));
    assert_contains(list("huts"), text_of("\"id\":\"%s\",\"position\":[4,39,-20],\"yaw\":180,\"scale\":2}", placed));
}

TEST(a_tree_is_hit_felled_and_restored_and_a_hut_placed) {
    check_wood(129);
    ask(text_of("{\"remove\":{\"name\":\"huts\",\"id\":\"%s\"}}", id_in(list("huts"))));
    ask("{\"addBrush\":{\"mode\":\"paint\",\"position\":[0,0,0],\"innerRadius\":99,\"clearScatter\":[\"pines\"]}}");
    const run_result exported =
        run_karst("export", "a.terrain.json", "--save", "game.db", "-o", "a.glb", "--texture-size", "0");
    assert_contains(assert_succeeds(exported).output, "Instances: 1\n");
    assert_contains(read_file("a.glb", NULL) + 20, "\"translation\":[4");
}

TEST(a_streamed_world_gives_the_same_answers) {
    check_wood(20001);
}

TEST(bad_lines_and_keys_say_what_is_wrong) {
    write_wood(129, "");
    static const char *const LINES[][2] = {
        {"{\"remove\":{\"name\":\"pines\",\"id\":\"123456\"}}", "has no instance with the id 123456"},
        {"{\"remove\":{\"name\":\"pines\",\"id\":5}}", "must be a string of digits"},
        {"{\"remove\":{\"name\":\"pines\",\"id\":\"99999999999999999999\"}}", "must be a string of digits"},
        {"{\"restore\":{\"name\":\"oaks\",\"id\":\"5\"}}", "no scatter entry is called"},
        {"{\"remove\":7}", "needs the \\\"name\\\""},
        {"{\"place\":{\"name\":\"huts\",\"position\":[65,0]}}", "off the terrain"},
        {"{\"place\":{\"name\":\"huts\",\"position\":[0,0],\"scale\":0}}", "a scale above 0"},
        {"{\"origin\":[0,1,0],\"direction\":[0,0,1],\"objects\":1}", "true or false"},
        {"{\"addBrush\":{\"mode\":\"paint\",\"position\":[0,0,0],\"clearScatter\":[\"pine\"]}}",
         "did you mean \\\"pines\\\""}};
    for (size_t i = 0; i < COUNT(LINES); i++) {
        assert_contains(ask(LINES[i][0]), LINES[i][1]);
    }
    static const char *const ENTRIES[][2] = {
        {"\"place\": [{\"position\": [1e6, 0]}]", "/scatter/0/place/0: the position"},
        {"\"place\": [{\"yaw\": 3}]", "/scatter/0/place/0/position: is missing"},
        {"\"collider\": \"hull\"", "/scatter/0/collider: only a mesh from a file"}};
    for (size_t i = 0; i < COUNT(ENTRIES); i++) {
        write_text("b.terrain.json", text_of("{\"format\": \"karst.terrain\", \"resolution\": 33, \"scatter\": "
                                             "[{\"mesh\": \"pine\", \"density\": 0, %s}]}",
                                             ENTRIES[i][0]));
        assert_fails_with(run_karst("scatter", "b.terrain.json"), ENTRIES[i][1]);
    }
}

int main(void) {
    const struct CMUnitTest tests[] = {scratch_test(a_tree_is_hit_felled_and_restored_and_a_hut_placed),
                                       scratch_test(a_streamed_world_gives_the_same_answers),
                                       scratch_test(bad_lines_and_keys_say_what_is_wrong)};
    return cmocka_run_group_tests(tests, NULL, NULL);
}
