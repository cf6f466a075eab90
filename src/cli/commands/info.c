#include "cli/command.h"
#include "cli/ground.h"
#include "cli/json_output.h"
#include "karst/brush.h"

#include <stdio.h>

static const char *format_name(const karst_document_info *document) {
    return document->format == KARST_FORMAT_IGNIFX ? "ignifx.terrain" : "karst.terrain";
}

static const char *surface_name(const karst_terrain_info *info) {
    return info->surface == KARST_SURFACE_BILINEAR ? "bilinear" : "triangles";
}

/** The document's, as a saved game has left them. */
static uint32_t count_brushes(const karst_terrain *terrain) {
    uint32_t count = 0;
    for (karst_brush_id id = 0; (id = karst_terrain_next_brush(terrain, id));) {
        count++;
    }
    return count;
}

static void print_member(const char *before, double number) {
    fputs(before, stdout);
    cli_print_json_number(number);
}

static void print_json_place(const karst_georeference *place) {
    print_member(",\"georeference\":{\"west\":", place->west);
    print_member(",\"south\":", place->south);
    print_member(",\"east\":", place->east);
    print_member(",\"north\":", place->north);
    if (place->crs) {
        fputs(",\"crs\":", stdout);
        cli_print_json_string(place->crs);
    }
    putchar('}');
}

static void print_json(const cli_ground *ground) {
    const karst_document *document = ground->document;
    const karst_terrain *terrain = ground->terrain;
    const karst_document_info *about = karst_document_get_info(document);
    const karst_terrain_info *info = karst_terrain_get_info(terrain);
    fputs("{\"name\":", stdout);
    cli_print_json_string(about->name);
    printf(",\"format\":\"%s\",\"resolution\":[%d,%d]", format_name(about), info->samples_x, info->samples_z);
    print_member(",\"size\":{\"width\":", info->width);
    print_member(",\"depth\":", info->depth);
    fputs("},\"spacing\":", stdout);
    cli_print_json_numbers((const double[]){info->spacing_x, info->spacing_z}, 2);
    fputs(",\"heightRange\":", stdout);
    cli_print_json_numbers((const double[]){info->heights.low, info->heights.high}, 2);
    printf(",\"surface\":\"%s\",\"layers\":[", surface_name(info));
    for (uint32_t i = 0; i < info->layer_count; i++) {
        fputs(i ? "," : "", stdout);
        cli_print_json_string(karst_layer_name(terrain, i));
    }
    printf("],\"chunkCount\":%d,\"holeCount\":%llu,\"memory\":%zu,\"files\":[", info->chunks_x * info->chunks_z,
           (unsigned long long)info->hole_count, karst_terrain_memory(terrain));
    for (uint32_t i = 0; i < about->file_count; i++) {
        fputs(i ? "," : "", stdout);
        cli_print_json_string(karst_document_get_file(document, i)->path);
    }
    const karst_world *world = ground->world;
    if (cli_ground_is_baked(ground)) {
        printf("],\"world\":{\"levels\":%u", karst_world_get_info(world)->level_count);
        print_member(",\"precision\":", karst_world_get_info(world)->precision);
        putchar('}');
    } else {
        printf("],\"brushCount\":%u%s", count_brushes(terrain), world ? ",\"streamed\":true" : "");
    }
    fputs(",\"scatter\":[", stdout);
    for (uint32_t i = 0; i < about->scatter->entry_count; i++) {
        fputs(i ? "," : "", stdout);
        cli_print_json_string(about->scatter->entries[i].name);
    }
    putchar(']');
    const karst_document_file *sculpt = karst_document_get_sculpt(document);
    if (sculpt->given) {
        fputs(",\"sculpt\":", stdout);
        cli_print_json_string(sculpt->path);
    }
    if (about->georeference) {
        print_json_place(about->georeference);
    }
    puts("}");
}

static void print_text(const cli_ground *ground) {
    const karst_document *document = ground->document;
    const karst_terrain *terrain = ground->terrain;
    const karst_document_info *about = karst_document_get_info(document);
    const karst_terrain_info *info = karst_terrain_get_info(terrain);
    printf("Name        %s (%s)\n", about->name, format_name(about));
    printf("Size        %.8g x %.8g m\n", info->width, info->depth);
    printf("Resolution  %d x %d samples, %.6g x %.6g m apart\n", info->samples_x, info->samples_z, info->spacing_x,
           info->spacing_z);
    printf("Heights     %.6g to %.6g m\n", info->heights.low, info->heights.high);
    printf("Surface     %s\nLayers      ", surface_name(info));
    for (uint32_t i = 0; i < info->layer_count; i++) {
        printf("%s%s", i ? ", " : "", karst_layer_name(terrain, i));
    }
    printf("\nChunks      %d x %d of %u cells, in %u level%s\n", info->chunks_x, info->chunks_z, info->chunking.size,
           info->chunking.lod_levels, info->chunking.lod_levels == 1 ? "" : "s");
    if (cli_ground_is_baked(ground)) {
        const karst_world_info *world = karst_world_get_info(ground->world);
        printf("World       baked in %u level%s, ", world->level_count, world->level_count == 1 ? "" : "s");
        printf(world->precision > 0 ? "with heights within %g m\n" : "lossless\n", world->precision);
    } else if (ground->world) {
        puts("World       streamed, so the heights are those of its coarsest level");
    }
    if (info->hole_count > 0) {
        printf("Holes       %llu cells\n", (unsigned long long)info->hole_count);
    }
    if (count_brushes(terrain) > 0) {
        printf("Brushes     %u\n", count_brushes(terrain));
    }
    if (info->cave_triangle_count > 0) {
        printf("Caves       %llu triangles\n", (unsigned long long)info->cave_triangle_count);
    }
    for (uint32_t i = 0; i < about->scatter->entry_count; i++) {
        const karst_scatter_entry *entry = &about->scatter->entries[i];
        printf("%-12s%s, %g a square metre\n", i ? "" : "Scatter", entry->name, entry->density);
    }
    if (karst_document_get_sculpt(document)->given) {
        printf("Sculpting   %s\n", karst_document_get_sculpt(document)->path);
    }
    const karst_georeference *place = about->georeference;
    if (place) {
        printf("Place       west %.10g, south %.10g, east %.10g, north %.10g in %.60s\n", place->west, place->south,
               place->east, place->north, place->crs ? place->crs : "an unknown system");
    }
    printf("Memory      %.1f MiB\n", (double)karst_terrain_memory(terrain) / (1 << 20));
    for (uint32_t i = 0; i < about->file_count; i++) {
        printf("%-12s%s\n", i ? "" : "Files", karst_document_get_file(document, i)->path);
    }
}

static karst_status run(const cli_call *call, karst_error *error) {
    const karst_load_options options = karst_load_options_default();
    cli_ground ground;
    const karst_status status = cli_ground_open(call, CLI_NEEDS_ALL, &options, &ground, error);
    if (status == KARST_OK) {
        (cli_given(call, "json") ? print_json : print_text)(&ground);
    }
    cli_ground_close(&ground);
    return status;
}

static const cli_option options[] = {
    {.name = "json", .kind = CLI_FLAG, .help = "Print one line of JSON"},
    CLI_READ_SAVE_OPTION,
    CLI_BUDGET_OPTION,
    {0},
};

const cli_command cli_info = {
    .summary = "Load a terrain with all its files, and describe it",
    .operands = "DOC",
    .min_operands = 1,
    .max_operands = 1,
    .options = options,
    .example = "karst info island.terrain.json --json",
    .run = run,
};
