/** Writes sculpt files. This stands apart from their reading, which a web page fetches only on need. */
#include "core/commit/records.h"

#include "core/base/host.h"
#include "core/commit/dab.h"

const karst_envelope KARST_SCULPT_FILE = {"KARSTSCU", BLOCK_FORMAT_VERSION, "KST-0704", "sculpt file"};

size_t karst_sculpt_file_encode(const karst_terrain *terrain, bool for_bake, void *bytes, size_t capacity) {
    karst_writer writer = karst_writer_open(&KARST_SCULPT_FILE, bytes, capacity);
    karst_put_grid(&writer, terrain->edits->grid);
    karst_key_list keys = {.host = &terrain->host};
    karst_editor editor = editor_of(terrain);
    karst_status status = karst_apply_old_digs(terrain, &editor, NULL);
    if (status == KARST_OK) {
        status = karst_list_blocks_over(&editor.draft, field_cells(&terrain->field), true, &keys, NULL);
    }
    size_t kept = 0;
    for (size_t i = 0; i < keys.count; i++) {
        const karst_block_kind kind = place_of_key(keys.keys[i]).kind;
        keys.keys[kept] = keys.keys[i];
        kept += !for_bake || (kind != BLOCK_HEIGHTS && kind != BLOCK_HOLES);
    }
    keys.count = kept;
    status = status == KARST_OK ? karst_put_blocks(&writer, &editor.draft, &keys, false, NULL) : status;
    karst_draft_release(&editor.draft);
    karst_release(keys.host, keys.keys);
    return status == KARST_OK ? karst_writer_close(&writer) : 0;
}

size_t karst_sculpt_encode(const karst_terrain *terrain, void *bytes, size_t capacity) {
    return karst_sculpt_file_encode(terrain, false, bytes, capacity);
}
