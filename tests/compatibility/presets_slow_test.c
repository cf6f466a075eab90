/**
 * Users keep the document that `karst new` gave them. So before a preset's land may change, its old text and these
 * numbers go to documents_test.c.
 */
#include "compatibility/support/land.h"
#include "karst/presets.h"

static const frozen_land PRESETS[] = {
    {"island", 0x2A5D9C21, 0, 0xF331924E},         {"alps", 0x7A918855, 0, 0x54E6B66F},
    {"canyon", 0xD7F2F3FE, 0, 0x73786971},         {"dunes", 0xB6EBF091, 0, 0xF0A8F2F7},
    {"caves", 0xCBEEB934, 0x9C24ADC3, 0x76EE55E6},
};

TEST(each_preset_gives_the_same_land) {
    assert_null(karst_preset_name(COUNT(PRESETS)));
    bool is_kept = true;
    for (size_t i = 0; i < COUNT(PRESETS); i++) {
        write_text("preset.terrain.json", karst_preset_document(PRESETS[i].name));
        is_kept &= land_is_kept("preset.terrain.json", false, &PRESETS[i]);
    }
    assert_true(is_kept);
}

int main(void) {
    const struct CMUnitTest tests[] = {scratch_test(each_preset_gives_the_same_land)};
    return cmocka_run_group_tests(tests, NULL, NULL);
}
