/** Users keep the document that `karst new` gave them, so each release's presets are frozen like any other document. */
#include "compatibility/support/land.h"

static const frozen_land PRESETS[] = {
    {"island", 0x2A5D9C21, 0, 0xF331924E},         {"alps", 0x7A918855, 0, 0x54E6B66F},
    {"canyon", 0xD7F2F3FE, 0, 0x73786971},         {"dunes", 0xB6EBF091, 0, 0xF0A8F2F7},
    {"caves", 0xCBEEB934, 0x9C24ADC3, 0x76EE55E6},
};

TEST(each_released_preset_gives_the_same_land) {
    bool is_kept = true;
    for (size_t i = 0; i < COUNT(PRESETS); i++) {
        const char *path =
            text_of(KARST_SOURCE_DIR "/tests/compatibility/version1/presets/%s.terrain.json", PRESETS[i].name);
        is_kept &= land_is_kept(path, false, &PRESETS[i]);
    }
    assert_true(is_kept);
}

int main(void) {
    const struct CMUnitTest tests[] = {scratch_test(each_released_preset_gives_the_same_land)};
    return cmocka_run_group_tests(tests, NULL, NULL);
}
