/** The state of every chunk in one call, as a call for each would be slow from TypeScript. */
#include "core.h"

void web_chunk_view_read(const karst_chunk_view *view, const karst_terrain *terrain, uint8_t *states) {
    const int32_t across = karst_terrain_get_info(terrain)->chunks_x;
    const karst_chunk_list *list = karst_chunk_view_get_list(view);
    for (int32_t i = 0; i < (int32_t)list->chunk_count; i++) {
        states[i] = (uint8_t)karst_chunk_view_level(view, i % across, i / across);
    }
    for (uint32_t i = 0; i < list->visible_chunks; i++) {
        states[list->visible[i].z * across + list->visible[i].x] |= WEB_CHUNK_VISIBLE;
    }
}
