/** Each limit, just passed, with too little memory and time for anything but a refusal. A sanitizer would need more. */
#include "cli/support/run.h"
#include "karst/files.h"
#include "karst/physics.h"

#include <sys/mman.h>
#include <unistd.h>

#define DOCUMENT "assets/a.terrain.json"
/** Ground that would not fit in the memory, so that a limit that is checked only after building fails the test. */
#define LARGE "'resolution': 16385, "
#define INFO "karst info " DOCUMENT
#define CHECK "karst check"
#define QUERY(line) "echo '" line "' | karst query " DOCUMENT " >&2 && exit 1"
#define EXPORT "karst export " DOCUMENT " -o a.glb "
/** Runs this program, to make one of the calls below. */
#define CALL(name) "\"$0\" " name
#define ACTOR(members)                                                                                                 \
    "{'nodes': [{'mesh': 0}], 'meshes': [{'primitives': [{'attributes': {'POSITION': 0}}]}], " members "}"

/** In a text, ' stands for ", and the first ~ for `count` copies of `piece`. A second stands for as many of `end`. */
typedef struct limit_case {
    const char *message;  /**< A part of the refusal. */
    const char *command;  /**< For the shell. Without one, both `info` and `check` must refuse. */
    const char *document; /**< Its members. */
    size_t count;
    const char *piece, *end;
    const char *file; /**< One more: a PNG of `size` pixels in a row, or `text`, or else `size` zeros. */
    off_t size;
    const char *text;
} limit_case;

static const limit_case CASES[] = {
    /* The ground */
    {"the limit is 1048577 samples a side", NULL, "'resolution': 1048578"},
    {"1048577", "karst bake " DOCUMENT " -o world", "'resolution': 1048578"},
    {"1048577", "karst import terrain long.r32 --raw-size 1048578x256 -o b.terrain.json", .file = "long.r32",
     .size = (off_t)1048578 * 256 * 4},
    {"the limit is 16385 pixels a side", NULL, LARGE "'heightmap': {'source': 'a.png'}", .file = "assets/a.png",
     .size = 16386},
    {"for 16385 samples a side", INFO, "'heightmap': {'source': '../a.r32'}", .file = "a.r32",
     .size = (off_t)16386 * 16386 * 4},
    {"for 16385 samples a side", INFO, "'heightmap': {'source': '../a.r16'}", .file = "a.r16",
     .size = (off_t)16386 * 16386 * 2},
    {"16385 samples a side in memory", CALL("load"), "'resolution': [16386, 16385]"},
    {"up to 1000000000", NULL, LARGE "'size': {'width': 1000000001}"},
    {"up to 1000000000", NULL, LARGE "'size': {'height': 1000000001}"},
    {"a spacing of 0.0157 fits", NULL,
     "'resolution': 513, 'size': {'width': 512, 'depth': 512}, 'detail': {'spacing': 0.0156}"},
    {"a spacing of 1 fits", NULL,
     "'resolution': 524290, 'size': {'width': 524289, 'depth': 524289}, 'detail': {'spacing': 0.5}"},
    {"the limit is 64", NULL, LARGE "'tags': [~'a']", 64, "'a',"},
    {"the limit is 65536", NULL, LARGE "'water': {'lakes': [~{'at': [0, 0]}]}", 65536, "{'at': [0, 0]},"},

    /* Layers and the look */
    {"the limit is 255", NULL, LARGE "'layers': [~{}]", 255, "{},"},
    {"the limit is 1024", NULL, LARGE "'layers': [{'name': 'a'}], 'splatRules': [~{'layer': 'a'}]", 1024,
     "{'layer': 'a'},"},
    {"the limit is 8192 pixels a side", NULL, LARGE "'layers': [{'name': 'a', 'albedo': 'a.png'}]",
     .file = "assets/a.png", .size = 8193},
    {"the limit is 8", NULL, LARGE "'material': {'post': [~'a.wgsl']}", 8, "'a.wgsl',"},
    {"(4 MiB)", NULL, "'material': {'shader': 'a.wgsl'}", .file = "assets/a.wgsl", .size = (4 << 20) + 1},
    {"nest past the limit of 256", CHECK, NULL, 257, "{", "}", "assets/a.wgsl", .text = "fn surface() ~~"},
    {"from 1 to 8192", "karst render " DOCUMENT " -o a.png --size 8193x1", LARGE "'name': 'a'"},

    /* Brushes, caves and edits */
    {"the limit is 100000", NULL, LARGE "'brushes': [~{}]", 100000, "{},"},
    {"the limit is 65536", NULL, LARGE "'brushes': [{'mode': 'set', 'path': [~[0, 0]]}]", 32768, "[0, 0], [0, 0.1],"},
    {"split it in several", NULL,
     LARGE "'brushes': [{'mode': 'set', 'innerRadius': 0.1, 'outerRadius': 0.1, 'path': [~[0, 0, 0]]}]", 33,
     "[-251, 0, 0], [250, 0, 0],"},
    {"the limit is 64", NULL, LARGE "'brushes': [{'mode': 'set', 'tags': [~'a']}]", 64, "'a',"},
    {"past the limit of 268435456", NULL, LARGE "'brushes': [{'mode': 'carve', 'innerRadius': 20}]"},
    {"past the limit of 1048576", NULL,
     LARGE "'brushes': [{'mode': 'carve', 'innerRadius': 1, 'position': [0, 32769, 0]}]"},
    {"the limit is 256", NULL, LARGE "'volumes': [~{}]", 256, "{},"},
    {"to 645", NULL, LARGE "'volumes': [{'size': 64, 'resolution': 646}]"},
    {"to 16384", NULL, LARGE "'volumes': [{'size': [16385, 2, 2], 'resolution': 16385}]"},
    {"from 0 to 8", NULL, LARGE "'volumes': [{'crumbSize': 9}]"},
    {"past the limit of 268435456", QUERY("{\"dab\": {\"tool\": \"dig\", \"position\": [0, 0, 0], \"radius\": 330}}"),
     "'resolution': 20001, 'size': {'width': 20000, 'depth': 20000}"},
    {"past the limit of 268468225",
     QUERY("{\"dab\": {\"tool\": \"raise\", \"position\": [0, 0, 0], \"radius\": 8194}}"),
     "'resolution': 20001, 'size': {'width': 20000, 'depth': 20000}"},
    {"(2048 MiB)", INFO, "'resolution': 2", .file = "assets/a.terrain.sculpt", .size = ((off_t)1 << 31) + 1},
    {"the limit is 268435456", CALL("value"), "'resolution': 2"},
    {"more than 67108864 cells", CALL("physics"), "'resolution': [8193, 8194]"},

    /* Scatter and models */
    {"the limit is 64", NULL, LARGE "'scatter': [~{}]", 64, "{},"},
    {"50 million", NULL,
     LARGE "'size': {'width': 1000, 'depth': 1000}, 'scatter': [{'density': 25}, {'density': 25.001}]"},
    {"the limit is 100 a square metre", NULL, LARGE "'scatter': [{'density': 100.1, 'onDemand': true}]"},
    {"the limit is 11000000", CHECK,
     "'resolution': 2, 'size': {'width': 3320, 'depth': 3320}, 'scatter': [{'mesh': 'pine', 'density': 1}]"},
    {"the limit is 10000", NULL,
     LARGE "'scatter': [{'density': 0.0001, 'footprint': 47.1}, {'density': 1, 'footprint': 0.1}]"},
    {"to 100,", NULL, LARGE "'scatter': [{'density': 0, 'place': [{'position': [0, 0], 'scale': 100.1}]}]"},
    {"the limit is 1000;", QUERY("{\"origin\": [0, 99, 0], \"direction\": [0, -1, 0], \"objects\": true}"),
     "'resolution': 2, 'scatter': [{'mesh': 'rock', 'density': 1, 'scale': [16, 16]}]"},
    {"(256 MiB)", CHECK, LARGE "'scatter': [{'mesh': 'a.glb'}]", .file = "assets/a.glb", .size = (256 << 20) + 1},
    {"(256 MiB)", CALL("actor"), .file = "a.gltf", .size = (256 << 20) + 1},
    {"the limit is 4096", CALL("actor"), NULL, 4096, "{},", .file = "a.gltf", .text = "{'nodes': [~{}]}"},
    {"255 materials", CALL("actor"), NULL, 255, "{},", .file = "a.gltf", .text = ACTOR("'materials': [~{}]")},
    {"1500000 vertices", CALL("actor"), .file = "a.gltf",
     .text = ACTOR("'accessors': [{'type': 'VEC3', 'count': 1500001}]")},
    {"65536 primitives", CALL("actor"), NULL, 256, "{'mesh': 0},", "{},", "a.gltf",
     .text = "{'nodes': [~{}], 'meshes': [{'primitives': [~{}]}]}"},

    /* Exports */
    {"from 1 to 64", EXPORT "--tiles 65", LARGE "'name': 'a'"},
    {"from 0 to 8192", EXPORT "--texture-size 8193", LARGE "'name': 'a'"},

    /* Files of text */
    {"(16 MiB)", NULL, .file = DOCUMENT, .size = (16 << 20) + 1},
    {"deeper than the limit, 256", INFO, "'tags': ~~", 256, "[", "]"},
    {"the limit for JSON, 256 MiB", CHECK, .file = "assets/a.json", .size = (256 << 20) + 1},
    {"the limit of 256 levels", CHECK, NULL, 257, "[", "]", "assets/a.json", .text = "~~"},
    // Within the limits, but the memory cannot hold it. It must not be called malformed.
    {"out of memory", INFO, "'tags': [~{}]", 2000000, "{},"},
};

static const char *self;

static void write_expanded(const char *path, const char *text, const limit_case *each) {
    write_text(path, "");
    FILE *file = fopen(path, "wb");
    const char *piece = each->piece;
    for (; *text; text++) {
        for (size_t i = 0; *text == '~' && i < each->count * strlen(piece); i++) {
            fputc(piece[i % strlen(piece)] == '\'' ? '"' : piece[i % strlen(piece)], file);
        }
        piece = *text == '~' ? each->end : piece;
        fputs(*text == '~' ? "" : *text == '\'' ? "\"" : (char[]){*text, '\0'}, file);
    }
    assert_int_equal(fclose(file), 0);
}

static void write_files(const limit_case *each) {
    const char *members = each->document ? each->document : "'resolution': 2";
    write_expanded(DOCUMENT, text_of("{'format': 'karst.terrain', 'formatVersion': 2, %s}", members), each);
    if (each->text) {
        write_expanded(each->file, each->text, each);
    } else if (each->file && strstr(each->file, ".png")) {
        const karst_image row = {(uint32_t)each->size, 1, 1, KARST_PIXEL_U8, text_of("%*s", (int)each->size, "")};
        assert_int_equal(karst_png_save(each->file, &row, NULL, NULL), KARST_OK);
    } else if (each->file) {
        write_text(each->file, "");
        assert_int_equal(truncate(each->file, each->size), 0); // It takes no room on the disk.
    }
}

static run_result run_capped(const char *command) {
    const char *line =
        text_of("PATH='%s/bin':$PATH && ulimit -d 250000 && ulimit -t 5 && %s", KARST_BINARY_DIR, command);
    return run_program(ARGUMENTS("sh", "-c", line, self), "");
}

static bool is_refused(const limit_case *each, const char *command) {
    const run_result result = run_capped(command);
    const bool is_clear = result.status == 1 && strstr(result.errors, each->message);
    if (!is_clear) {
        print_error("case %d: %s gave status %d, and not \"%s\": %.300s\n", (int)(each - CASES), command, result.status,
                    each->message, result.errors);
    }
    return is_clear;
}

TEST(each_is_refused_quickly_and_named) {
    bool are_refused = true;
    for (const limit_case *each = CASES; each < CASES + COUNT(CASES); each++) {
        write_files(each);
        are_refused &=
            each->command ? is_refused(each, each->command) : is_refused(each, INFO) && is_refused(each, CHECK);
        assert_true(!each->file || unlink(each->file) == 0);
    }
    assert_true(are_refused);
}

TEST(nesting_up_to_the_limit_is_taken) {
    write_files(&(limit_case){.count = 256, "[", "]", "assets/a.json", .text = "~~"});
    write_files(&(limit_case){.count = 256, "{", "}", "assets/a.wgsl", .text = "// @ignifx surface\nfn surface() ~~"});
    assert_succeeds(run_capped(CHECK));
}

/** The limits that only a program can pass. It is about to end, so it frees nothing. */
static karst_status call(const char *name, karst_error *error) {
    karst_actor_model *model;
    karst_terrain *terrain;
    karst_world *world;
    if (strcmp(name, "actor") == 0) {
        return karst_actor_model_load("a.gltf", NULL, &model, error);
    }
    if (strcmp(name, "load") == 0) {
        return karst_terrain_load(DOCUMENT, NULL, &terrain, error);
    }
    assert_ok(karst_world_load(DOCUMENT, NULL, &world, error), error);
    terrain = karst_world_get_terrain(world);
    if (strcmp(name, "value") == 0) {
        const size_t size = KARST_MAX_VALUE_BYTES + 1;
        const void *zeros = mmap(NULL, size, PROT_READ, MAP_PRIVATE | MAP_ANONYMOUS, -1, 0);
        assert_ok(karst_save_open(terrain, "game.save", KARST_SAVE_WRITE, error), error);
        return karst_save_set_value(terrain, "a", zeros, size, error);
    }
    karst_physics *physics;
    const karst_physics_changes *changes;
    assert_ok(karst_physics_create(terrain, NULL, &physics, error), error);
    return karst_physics_update(physics, &(karst_focus){.radius = 999}, 1, &changes, error);
}

int main(int count, char **arguments) {
    karst_error error;
    if (count == 2) {
        return call(arguments[1], &error) != KARST_OK && fputs(error.message, stderr) >= 0;
    }
    self = realpath(arguments[0], NULL);
    const struct CMUnitTest tests[] = {scratch_test(each_is_refused_quickly_and_named),
                                       scratch_test(nesting_up_to_the_limit_is_taken)};
    return cmocka_run_group_tests(tests, NULL, NULL);
}
