#include "host/support/sample_project.h"

#include "karst/sculpt.h"

static const char DOCUMENT[] =
    "{\"format\": \"karst.terrain\", \"formatVersion\": 1, \"resolution\": 9,\n"
    " \"size\": {\"width\": 16.5, \"depth\": 16.5, \"height\": 4.5},\n"
    " \"heightmap\": {\"source\": \"a.png\", \"offset\": 0.25}, \"erosion\": {\"scale\": 8.5}, \"holes\": \"a.png\",\n"
    " \"georeference\": {\"west\": 1.25, \"south\": 2.5, \"east\": 1.2501, \"north\": 2.5001, \"crs\": "
    "\"EPSG:4326\"},\n"
    " \"layers\": [{\"name\": \"a\", \"albedo\": \"a.png\", \"tiling\": 2.5}, {\"name\": \"b\", \"color\": [0.5, 0.25, "
    "1]}],\n"
    " \"splatRules\": [{\"layer\": \"b\", \"flow\": [0.25, null], \"mask\": \"a.png\"}],\n"
    " \"material\": {\"roughness\": 0.75, \"shader\": \"a.wgsl\", \"uniforms\": {\"snow\": 0.5}},\n"
    " \"brushes\": [\n"
    "  {\"mode\": \"set\", \"path\": [[-6, -6], [6, 6], [6, -6], [-6, 6]], \"innerRadius\": 0.5, \"follow\": {},\n"
    "   \"paint\": {\"layer\": \"a\"}, \"outerRadius\": 0.5, \"clearScatter\": true},\n"
    "  {\"mode\": \"smooth\", \"innerRadius\": 1.5},\n"
    "  {\"mode\": \"stamp\", \"innerRadius\": 2.5, \"stamp\": {\"source\": \"a.r16\", \"height\": 0.5}},\n"
    "  {\"mode\": \"carve\", \"position\": [0, 1.5, 0], \"innerRadius\": 2.5}],\n"
    " \"volumes\": [{\"position\": [0, 20.5, 0], \"size\": 4.5, \"resolution\": 4, \"fillHeight\": 2.5}],\n"
    " \"scatter\": [{\"mesh\": \"rock\", \"density\": 0.25, \"spacing\": 0.5, \"slope\": [0, 90]}],\n"
    " \"environment\": {\"sea\": {\"level\": 0.5}}}\n";

void write_sample_project(void) {
    write_text(SAMPLE_PROJECT, DOCUMENT);
    write_text("assets/a.r16", "abcdefgh");
    write_text("assets/a.wgsl", "// @ignifx surface\n// @ignifx uniform snow: f32 = 0.25\nfn surface() {}\n");
    uint8_t pixels[9 * 9];
    for (size_t i = 0; i < sizeof pixels; i++) {
        pixels[i] = (uint8_t)(i == 0 ? 255 : i);
    }
    karst_error error;
    assert_ok(karst_png_save("assets/a.png", &(karst_image){9, 9, 1, KARST_PIXEL_U8, pixels}, NULL, &error), &error);
    sample_project made;
    const karst_dab_desc dab = karst_dab_desc_default();
    assert_ok(open_sample_project(NULL, &made, &error), &error);
    assert_ok(karst_terrain_dab(made.terrain, &dab, &error), &error);
    assert_ok(karst_terrain_commit(made.terrain, &error), &error);
    assert_ok(karst_sculpt_save(made.terrain, karst_document_get_sculpt(made.document)->path, NULL, &error), &error);
    close_sample_project(&made);
}

karst_status open_sample_project(const karst_host *host, sample_project *opened, karst_error *error) {
    *opened = (sample_project){0};
    karst_load_options options = karst_load_options_default();
    options.host = host;
    const karst_status status = karst_document_load(SAMPLE_PROJECT, &options, &opened->document, error);
    return status == KARST_OK ? karst_document_build(opened->document, &opened->terrain, error) : status;
}

void close_sample_project(sample_project *opened) {
    karst_terrain_destroy(opened->terrain);
    karst_document_destroy(opened->document);
}

/** A built-in mesh would take far longer to paint than all the rest. */
static const karst_scatter_desc *scatter_of_triangles(const karst_scatter_desc *original) {
    static karst_model_vertex vertices[] = {{{0, 0, 0}, {0, 0, 1}}, {{1, 0, 0}, {0, 0, 1}}, {{0, 1, 0}, {0, 0, 1}}};
    static uint32_t indices[] = {0, 1, 2};
    static karst_model_part part = {.vertex_count = 3, .index_count = 3, .image = {1, 1, 4, KARST_PIXEL_U8, "rgba"}};
    static karst_model model = {sizeof model,         .vertex_count = 3,  .index_count = 3, .part_count = 1,
                                .vertices = vertices, .indices = indices, .parts = &part};
    static karst_scatter_entry entry;
    static karst_scatter_desc scatter;
    entry = original->entries[0];
    entry.model = &model;
    scatter = *original;
    scatter.entries = &entry;
    return &scatter;
}

karst_export_desc small_export(const sample_project *opened, const char *path) {
    karst_export_desc desc = karst_export_desc_default();
    desc.path = path;
    desc.document = opened->document;
    desc.texture_size = strstr(path, ".glb") || strstr(path, ".obj") ? 8 : -1;
    desc.scatter = scatter_of_triangles(karst_document_get_info(opened->document)->scatter);
    desc.write_geotiff = karst_geotiff_write;
    return desc;
}
