#include "render/frame/text.h"

#include "core/base/maths.h"

#include <string.h>

enum { GLYPH_COUNT = 96, STRIP_GLYPHS = 16, GLYPH_PITCH = 6 };

static const char FONT[GLYPH_COUNT / STRIP_GLYPHS][8][STRIP_GLYPHS * GLYPH_PITCH] = {
    {
        "        #    # #          #   ##  #  #      #      #   #                                      #",
        "        #    # #   # #   #### ##  # # #     #     #     #   # # #   #                        # ",
        "        #         ##### # #      #  # #           #     #    ###    #                        # ",
        "        #          # #   ###    #    #            #     #     #   #####        ###          #  ",
        "        #         #####   # #  #    # # #         #     #    ###    #                      #   ",
        "                   # #  ####  #  ## #  #          #     #   # # #   #     #                #   ",
        "        #                 #   #  ##  ## #          #   #                  #           #   #    ",
        "                                                                         #                     ",
    },
    {
        " ###    #    ###   ###     #  #####  ###  #####  ###   ###                                 ### ",
        "#   #  ##   #   # #   #   ##  #     #         # #   # #   #                #         #    #   #",
        "#   # # #       #     #  # #  #     #        #  #   # #   #   #     #     #   #####   #       #",
        "# # #   #     ##    ##  #  #  ####  ####     #   ###   ####              #             #    ## ",
        "#   #   #    #        # #####     # #   #   #   #   #     #               #   #####   #     #  ",
        "#   #   #   #     #   #    #      # #   #   #   #   #     #         #      #         #         ",
        " ###  ##### #####  ###     #  ####   ###    #    ###   ###    #     #                       #  ",
        "                                                                   #                           ",
    },
    {
        " ###    #   ####   #### ####  ##### #####  #### #   #  ###     ## #   # #     #   # #   #  ### ",
        "#   #  # #  #   # #     #   # #     #     #     #   #   #       # #  #  #     ## ## ##  # #   #",
        "# ### #   # #   # #     #   # #     #     #     #   #   #       # # #   #     # # # ##  # #   #",
        "# # # #   # ####  #     #   # ####  ####  #  ## #####   #       # ###   #     # # # # # # #   #",
        "# ##  ##### #   # #     #   # #     #     #   # #   #   #       # #  #  #     #   # #  ## #   #",
        "#     #   # #   # #     #   # #     #     #   # #   #   #   #   # #   # #     #   # #  ## #   #",
        " #### #   # ####   #### ####  ##### #      #### #   #  ###   ###  #   # ##### #   # #   #  ### ",
        "                                                                                               ",
    },
    {
        "####   ###  ####   #### ##### #   # #   # #   # #   # #   # #####   ##  #      ##     #        ",
        "#   # #   # #   # #       #   #   # #   # #   # #   # #   #     #   #    #      #    # #       ",
        "#   # #   # #   # #       #   #   # #   # #   #  # #   # #     #    #    #      #   #   #      ",
        "####  #   # ####   ###    #   #   #  # #  # # #   #     #     #     #     #     #              ",
        "#     #   # #  #      #   #   #   #  # #  # # #  # #    #    #      #      #    #              ",
        "#     # # # #   #     #   #   #   #   #   ## ## #   #   #   #       #      #    #              ",
        "#      ###  #   # ####    #    ###    #   #   # #   #   #   #####   ##      #  ##              ",
        "          #                                                                               #####",
    },
    {
        " #          #               #         ###       #       #      #  #      ##                    ",
        "  #         #               #        #          #                 #       #                    ",
        "       #### ####   ####  ####  ###  ####   #### ####   ##     ##  #   #   #   ####  ####   ### ",
        "      #   # #   # #     #   # #   #  #    #   # #   #   #      #  #  #    #   # # # #   # #   #",
        "      #   # #   # #     #   # #####  #    #   # #   #   #      #  ###     #   # # # #   # #   #",
        "      #  ## #   # #     #   # #      #     #### #   #   #      #  #  #    #   # # # #   # #   #",
        "       ## # ####   ####  ####  ####  #        # #   #  ###     #  #   #    ## # # # #   #  ### ",
        "                                           ###               ##                                ",
    },
    {
        "                         #                                           ##   #   ##               ",
        "                         #                                          #     #     #              ",
        "####   #### # ###  #### ####  #   # #   # #   # #   # #   # #####   #     #     #    #         ",
        "#   # #   # ##    #      #    #   # #   # # # #  # #  #   #    #   #      #      #  # # #      ",
        "#   # #   # #      ###   #    #   #  # #  # # #   #   #   #   #     #     #     #      #       ",
        "####   #### #         #  #    #   #  # #  # # #  # #   ####  #      #     #     #              ",
        "#         # #     ####    ###  ####   #    # #  #   #     # #####    ##   #   ##               ",
        "#         #                                            ###                #                    ",
    },
};

_Static_assert(sizeof((karst_text_buffer){0}).glyphs == (size_t)8 * GLYPH_COUNT, "eight bytes a glyph");
_Static_assert(sizeof((karst_text_buffer){0}).letters == (size_t)TEXT_ROWS * TEXT_COLUMNS, "a byte a letter");

static void pack_font(karst_text_buffer *text) {
    for (int glyph = 0; glyph < GLYPH_COUNT; glyph++) {
        for (int row = 0; row < 8; row++) {
            const char *dots = &FONT[glyph / STRIP_GLYPHS][row][glyph % STRIP_GLYPHS * GLYPH_PITCH];
            for (int dot = 0; dot < 5; dot++) {
                ((uint8_t *)text->glyphs)[8 * glyph + row] |= (uint8_t)((dots[dot] == '#') << (4 - dot));
            }
        }
    }
}

void karst_text_lay_out(karst_text_buffer *text, const char *lines, uint32_t width) {
    memset(text, 0, sizeof *text);
    pack_font(text);
    // A blank on each side of a line pads its dark backing.
    const int32_t last = clamp_int((int32_t)width / GLYPH_PITCH - 2, 1, TEXT_COLUMNS - 2);
    int32_t row = 0;
    int32_t column = 0;
    for (const unsigned char *next = (const unsigned char *)lines; *next; next++) {
        if (*next == '\r' || (*next & 0xC0) == 0x80) {
            continue;
        }
        if (*next == '\n' || column == last) {
            row++;
            column = 0;
        }
        if (row < TEXT_ROWS && *next != '\n') {
            uint8_t *line = (uint8_t *)text->letters + (ptrdiff_t)row * TEXT_COLUMNS;
            line[++column] = *next < ' ' ? ' ' : *next > '~' ? '?' : *next;
            line[0] = line[column + 1] = ' ';
        }
    }
}
