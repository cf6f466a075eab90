#include "files/support/documents.h"
#include "support/testing.h"

TEST(volumes_take_their_keys_and_their_tagged_brushes) {
    karst_terrain *terrain = load_terrain(
        KARST_TERRAIN("resolution" : 9, "noise"
                      : {"octaves" : 1}, "layers"
                      : [ {"name" : "grass"}, {"name" : "rock"} ], "volumes"
                      :
                      [
                          {
                              "position" : [ 0, 300, 0 ],
                              "size" : [ 8, 4, 16 ],
                              "resolution" : 16,
                              "rotation" : 90,
                              "fillHeight" : 3,
                              "layer" : "rock"
                          },
                          {
                              "position" : [ 40, 300, 0 ],
                              "size" : 12,
                              "resolution" : 24,
                              "smoothing" : 0,
                              "crumbSize" : 0,
                              "tags" : ["moon"]
                          }
                      ],
                      "brushes"
                      : [ {"mode" : "fill", "position" : [ 40, 300, 0 ], "innerRadius" : 5, "tags" : ["moon"]} ]));
    assert_int_equal(document_host.warning_count, 0);
    assert_near(karst_height_at(terrain, 6, 0), 301, 1e-3);
    assert_int_equal(karst_layer_at(terrain, 6, 0), 1);
    assert_true(karst_height_at(terrain, 0, 6) < 200);
    assert_near(karst_height_at(terrain, 40, 0), 305, 0.03);
    karst_terrain_destroy(terrain);
}

TEST(mistakes_are_named) {
    assert_refused(KARST_TERRAIN("volumes" : [ {"size" : [ 4, 4 ]} ]), "/volumes/0/size");
    assert_refused(KARST_TERRAIN("volumes" : [ {"fillheight" : 4} ]), "did you mean \"fillHeight\"");
    assert_refused(KARST_TERRAIN("volumes" : [ {"layer" : "rock"} ]), "IGX-1611");
    // 645 is the largest number whose cube is within 2^28.
    assert_refused(KARST_TERRAIN("volumes" : [ {"fillHeight" : 1}, {"resolution" : 5000} ]), "/volumes/1/resolution");
    assert_refused(KARST_TERRAIN("volumes"
                                 : [ {"resolution" : 1000000000} ]),
                   "\"resolution\" to 645, or tile several volumes (KST-1002)");
    karst_document_destroy(load_document(KARST_TERRAIN("volumes"
                                                       : [ {} ], "brushes"
                                                       : [ {"mode" : "fill", "innerRadius" : 3} ])));
    assert_contains(warning_text(0), "/volumes/0: the volume is empty");
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(volumes_take_their_keys_and_their_tagged_brushes),
        cmocka_unit_test(mistakes_are_named),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
