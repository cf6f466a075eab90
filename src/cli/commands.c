#include "cli/commands.h"

// A command in a folder named after a component is built only with that component (see CMakeLists.txt).
#ifdef KARST_WITH_GEO
#define WITH_GEO(command) &(command), NULL
#else
#define WITH_GEO(command) NULL, "GDAL (libgdal-dev)"
#endif
#ifdef KARST_WITH_RENDER
#define WITH_RENDER(command) &(command), NULL
#else
#define WITH_RENDER(command) NULL, "wgpu-native 27"
#endif
#ifdef KARST_WITH_PIPELINE
#define WITH_PIPELINE(command) &(command), NULL
#else
#define WITH_PIPELINE(command) NULL, "OpenSSL (libssl-dev)"
#endif
#ifdef KARST_WITH_DEV
#define WITH_DEV(command) &(command), NULL
#else
#define WITH_DEV(command) NULL, "OpenSSL, libuv and libmicrohttpd (libssl-dev libuv1-dev libmicrohttpd-dev)"
#endif
#ifdef KARST_WITH_VIEW
#define WITH_VIEW(command) &(command), NULL
#else
#define WITH_VIEW(command) NULL, "GLFW (libglfw3-dev), and what karst render and karst dev need"
#endif

extern const cli_command cli_new;
extern const cli_command cli_info;
extern const cli_command cli_render;
extern const cli_command cli_view;
extern const cli_command cli_query;
extern const cli_command cli_import_terrain, cli_import_paths;
extern const cli_command cli_scatter;
extern const cli_command cli_import_heightmap;
extern const cli_command cli_export;
extern const cli_command cli_bake;
extern const cli_command cli_check, cli_build, cli_dev;
extern const cli_command cli_schema, cli_completion, cli_manual;

// In the order of the help: making, looking, asking, importing, exporting, shipping.
const cli_entry cli_commands[] = {
    {"new", &cli_new, NULL},
    {"info", &cli_info, NULL},
    {"render", WITH_RENDER(cli_render)},
    {"view", WITH_VIEW(cli_view)},
    {"query", &cli_query, NULL},
    {"scatter", &cli_scatter, NULL},
    {"import terrain", WITH_GEO(cli_import_terrain)},
    {"import paths", WITH_GEO(cli_import_paths)},
    {"import heightmap", &cli_import_heightmap, NULL},
    {"export", &cli_export, NULL},
    {"bake", &cli_bake, NULL},
    {"check", WITH_PIPELINE(cli_check)},
    {"build", WITH_PIPELINE(cli_build)},
    {"dev", WITH_DEV(cli_dev)},
    {"schema", &cli_schema, NULL},
    {"completion", &cli_completion, NULL},
    {"manual", &cli_manual, NULL},
    {NULL, NULL, NULL},
};
