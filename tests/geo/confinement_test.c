/** A file in download/ must not bring a private file into the heights. All of them are the test's own. */
#include "geo/gdal_library.h"
#include "geo/support/importing.h"

#include <gdal_frmts.h>
#include <unistd.h>

static double ramp(int column, int row) {
    return 100 + 2 * column + row;
}

static void write_files(void) {
    static const char *const secrets[] = {"private/key.txt", "download/key.txt", "download/.env"};
    for (size_t i = 0; i < COUNT(secrets); i++) {
        write_text(secrets[i], "TOKEN=0123456789abcdefghijklmnopqrstuvwxyz0123456789abcdefghijklmnopqrstuvwxyz");
    }
    write_text("download/tiles/README", "");
    write_ascii_grid("ramp.asc", 4, 4, 500000, 4000000, 10, ramp);
    translate("ramp.asc", "private/land.tif", "-ot Byte");
    translate("ramp.asc", "download/tiles/land.tif", "-ot Byte");
}

static const char *vrt_of(const char *content) {
    return text_of("<VRTDataset rasterXSize='4' rasterYSize='4'>%s</VRTDataset>", content);
}

static const char *band_from(const char *name) {
    return text_of("<VRTRasterBand dataType='Byte'><SimpleSource><SourceFilename relativeToVRT='1'>%s</SourceFilename>"
                   "</SimpleSource></VRTRasterBand>",
                   name);
}

#define RAW_BAND                                                                                                       \
    "<VRTRasterBand dataType='Byte' subClass='VRTRawRasterBand'>"                                                      \
    "<SourceFilename relativeToVRT='1'>key.txt</SourceFilename></VRTRasterBand>"

TEST(a_raw_band_is_refused_wherever_it_hides) {
    write_files();
    write_text("download/a.vrt", vrt_of(RAW_BAND));
    REFUSE("VRTRawRasterBand", INPUTS("download/a.vrt"));
    write_text("download/renamed.tif", vrt_of(RAW_BAND));
    REFUSE("VRTRawRasterBand", INPUTS("download/renamed.tif"));
    write_text("download/outer.vrt", vrt_of(band_from("renamed.tif")));
    REFUSE("VRTRawRasterBand", INPUTS("download/outer.vrt"));
    write_text("download/masked.vrt",
               vrt_of(text_of("%s<MaskBand>" RAW_BAND "</MaskBand>", band_from("tiles/land.tif"))));
    REFUSE("VRTRawRasterBand", INPUTS("download/masked.vrt"));
    for (int i = 0; i < 2; i++) {
        const char *path = text_of("download/%d.tif", i);
        translate("ramp.asc", path, "");
        write_text(text_of("%s.%s", path, i ? "ovr" : "msk"), vrt_of(RAW_BAND));
        REFUSE("(KST-0402)", INPUTS(path));
    }
    write_text("download/key.hdr", "ENVI\nsamples = 4\nlines = 4\nbands = 1\ndata type = 1\n");
    write_text("download/a.vrt", vrt_of(band_from("key.txt")));
    REFUSE("whose bytes it would take as heights", INPUTS("download/a.vrt"));
}

TEST(a_vrt_reaches_only_into_its_own_folder) {
    write_files();
    char here[4096];
    assert_non_null(getcwd(here, sizeof here));
    const char *const inside[] = {"tiles/land.tif", text_of("%s/download/tiles/land.tif", here), "warped.vrt"};
    translate("download/tiles/land.tif", "download/utm.tif", "-a_srs EPSG:32612");
    warp("download/utm.tif", "download/warped.vrt", "-of VRT");
    for (size_t i = 0; i < COUNT(inside); i++) {
        write_text("download/a.vrt", vrt_of(band_from(inside[i])));
        IMPORT(INPUTS("download/a.vrt"), .height_scale = 1);
        assert_heights(4, 4, ramp, 0);
    }
    assert_int_equal(symlink("../private/land.tif", "download/link.tif"), 0);
    const char *const outside[] = {"../private/land.tif", text_of("%s/private/land.tif", here), "link.tif", ".env"};
    for (size_t i = 0; i < COUNT(outside); i++) {
        write_text("download/a.vrt", vrt_of(band_from(outside[i])));
        REFUSE("hidden or outside its folder", INPUTS("download/a.vrt"));
    }
    static const char *const disguised[] = {"vrt://private/land.tif", "GTIFF_DIR:1:private/land.tif",
                                            "/vsisubfile/0,private/land.tif", "a.vrt"};
    for (size_t i = 0; i < COUNT(disguised); i++) {
        write_text("download/a.vrt", vrt_of(band_from(disguised[i])));
        REFUSE("(KST-0402)", INPUTS("download/a.vrt"));
    }
    IMPORT(INPUTS("download/link.tif")); // What the user names is their own choice.
}

TEST(a_label_reaches_only_the_data_of_its_own_name) {
    write_files();
    static const char *const labels[][2] = {
        {"ers", "DatasetHeader Begin\nDataFile = \"%s\"\nDataSetType = ERStorage\nDataType = Raster\nRasterInfo Begin\n"
                "CellType = Unsigned8BitInteger\nNrOfLines = 4\nNrOfCellsPerLine = 4\nNrOfBands = 1\nRasterInfo End\n"
                "DatasetHeader End\n"},
        {"lbl",
         "PDS_VERSION_ID = PDS3\nRECORD_BYTES = 4\n^IMAGE = \"%s\"\nOBJECT = IMAGE\nLINES = 4\nLINE_SAMPLES = 4\n"
         "SAMPLE_TYPE = UNSIGNED_INTEGER\nSAMPLE_BITS = 8\nEND_OBJECT = IMAGE\nEND\n"},
        {"lbl",
         "Object = IsisCube\nObject = Core\n^Core = \"%s\"\nStartByte = 1\nFormat = BandSequential\n"
         "Group = Dimensions\nSamples = 4\nLines = 4\nBands = 1\nEnd_Group\nGroup = Pixels\nType = UnsignedByte\n"
         "ByteOrder = Lsb\nEnd_Group\nEnd_Object\nEnd_Object\nEnd\n"},
    };
    translate("ramp.asc", "download/a.img", "-of ENVI -ot Byte");
    remove("download/a.hdr");
    for (size_t i = 0; i < COUNT(labels); i++) {
        const char *path = text_of("download/a.%s", labels[i][0]);
        write_text(path, text_of(labels[i][1], "a.img"));
        IMPORT(INPUTS(path), .height_scale = 1);
        assert_heights(4, 4, ramp, 0);
        write_text(path, text_of(labels[i][1], "key.txt"));
        REFUSE("must share its name", INPUTS(path));
        write_text(path, text_of(labels[i][1], "../private/key.txt"));
        REFUSE("outside its folder", INPUTS(path));
    }
    translate("ramp.asc", "download/a.mrf", "-of MRF -ot Byte");
    REFUSE("the format MRF", INPUTS("download/a.mrf"));
}

/** A netCDF-4 file, to which HDF5 adds a grid that is stored in the private file. */
TEST(hdf5_may_not_store_its_samples_elsewhere) {
    write_files();
    GDALRegister_netCDF();
    translate("ramp.asc", "download/classic.nc", "-of netCDF");
    translate("ramp.asc", "download/a.nc", "-of netCDF -co FORMAT=NC4");
    for (int i = 0; i < 2; i++) {
        IMPORT(INPUTS(i ? "download/a.nc" : "download/classic.nc"));
        assert_heights(4, 4, ramp, 0);
    }
    int64_t (*open_file)(const char *, unsigned, int64_t), (*create_properties)(int64_t);
    int64_t (*create_space)(int, const uint64_t *, const uint64_t *);
    int64_t (*create_dataset)(int64_t, const char *, int64_t, int64_t, int64_t, int64_t, int64_t);
    int (*set_external)(int64_t, const char *, off_t, uint64_t), (*release)(int64_t);
    const int64_t *dataset_properties = NULL, *byte_type = NULL;
    require(karst_gdal_find_function("H5Fopen", (void *)&open_file) &&
                karst_gdal_find_function("H5Pcreate", (void *)&create_properties) &&
                karst_gdal_find_function("H5Screate_simple", (void *)&create_space) &&
                karst_gdal_find_function("H5Dcreate2", (void *)&create_dataset) &&
                karst_gdal_find_function("H5Pset_external", (void *)&set_external) &&
                karst_gdal_find_function("H5Idec_ref", (void *)&release) &&
                karst_gdal_find_function("H5P_CLS_DATASET_CREATE_ID_g", (void *)&dataset_properties) &&
                karst_gdal_find_function("H5T_STD_U8LE_g", (void *)&byte_type),
            "GDAL has no HDF5");
    const int64_t file = open_file("download/a.nc", 1, 0), properties = create_properties(*dataset_properties);
    assert_true(set_external(properties, "private/key.txt", 0, 16) >= 0);
    const int64_t space = create_space(2, (const uint64_t[]){4, 4}, NULL);
    assert_true(release(create_dataset(file, "z", *byte_type, space, 0, properties, 0)) >= 0 && release(file) >= 0);
    REFUSE("keeps data in other files", INPUTS("download/a.nc"));
}

int main(void) {
    const struct CMUnitTest tests[] = {
        import_test(a_raw_band_is_refused_wherever_it_hides),
        import_test(a_vrt_reaches_only_into_its_own_folder),
        import_test(a_label_reaches_only_the_data_of_its_own_name),
        import_test(hdf5_may_not_store_its_samples_elsewhere),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
