/**
 * The native side of web/terrain/test/edits.test.js: a server that holds a terrain whole.
 *
 * Usage: web_replay DOCUMENT RECORDS_TO_WRITE PACKET...
 * After committing each packet it prints the terrain's hash, and that of all its ground. Then it writes its records.
 */
#include "karst/files.h"
#include "karst/karst.h"
#include "karst/save.h"

#include <inttypes.h>
#include <stdio.h>
#include <stdlib.h>

enum { MOST_BYTES = 16 << 20 };

static karst_error error;
static char records[MOST_BYTES];

static void require(bool holds) {
    if (!holds) {
        fprintf(stderr, "web_replay failed: %s\n", error.message);
        exit(1);
    }
}

int main(int count, char **words) {
    karst_terrain *terrain = NULL;
    require(count >= 3 && karst_terrain_load(words[1], NULL, &terrain, &error) == KARST_OK);
    const karst_terrain_info *info = karst_terrain_get_info(terrain);
    const karst_region cells = {0, 0, info->samples_x - 1, info->samples_z - 1};
    for (int i = 3; i < count; i++) {
        karst_bytes packet = {0};
        require(karst_file_read(words[i], MOST_BYTES, NULL, &packet, &error) == KARST_OK);
        require(karst_terrain_decode_edits(terrain, packet.data, packet.size, &error) == KARST_OK);
        karst_bytes_release(&packet, NULL);
        require(karst_terrain_commit(terrain, &error) == KARST_OK);
        printf("%" PRIu64 " %" PRIu64 "\n", karst_terrain_hash(terrain), karst_terrain_hash_region(terrain, cells));
    }
    const size_t size = karst_terrain_encode_state(terrain, records, MOST_BYTES);
    require(size <= MOST_BYTES && karst_file_write(words[2], records, size, NULL, &error) == KARST_OK);
    karst_terrain_destroy(terrain);
    return 0;
}
