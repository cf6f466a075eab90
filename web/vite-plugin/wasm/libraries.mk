# Compiles the libraries that the native command links, from Debian's sources, into $(BUILT). That is outside build/, as
# it takes minutes and seldom changes. Their own builds would take far longer, and make encoders and tools as well.

include web/vite-plugin/wasm/toolchain.mk

# The files of a library: $(call files,LIBRARY,PATTERNS,NAMES_TO_LEAVE_OUT).
files = $(filter-out $(addprefix %/,$(3)),$(wildcard $(addprefix $(SOURCES)/$(1)/,$(2))))
cpp = $(addprefix $(1),$(addsuffix .cpp,$(2)))

zlib_FILES := $(call files,zlib,*.c,gzclose.c gzlib.c gzread.c gzwrite.c)
libpng_FILES := $(call files,libpng,png*.c,pngtest.c)
libdeflate_FILES := $(call files,libdeflate,lib/*.c)
jansson_FILES := $(call files,jansson,src/*.c)
jansson_FLAGS := -DHAVE_STDINT_H -DHAVE_UNISTD_H -DHAVE_ATOMIC_BUILTINS
utf8proc_FILES := $(call files,utf8proc,utf8proc.c)
libjpeg-turbo_FILES := $(call files,libjpeg-turbo,jc*.c jd*.c jf*.c ji*.c jq*.c jaricom.c jerror.c jmem*.c jutils.c \
    jsimd_none.c,jccolext.c jdcolext.c jdcol565.c jdmrgext.c jdmrg565.c jcarith.c jcstest.c jdatadst-tj.c jdatasrc-tj.c)
libwebp_FILES := $(filter-out %_mips32.c %_r2.c %_msa.c %_neon.c %_sse2.c %_sse41.c %enc.c,\
    $(call files,libwebp,src/dec/*.c src/dsp/*.c src/utils/*.c))
libwebp_FLAGS := -I$(SOURCES)/libwebp
zstd_FILES := $(call files,zstd,lib/common/*.c lib/decompress/*.c)
xz_FILES := $(call files,xz/src/liblzma,$(addprefix common/,common.c block_util.c filter_common.c index_hash.c vli_size.c \
    stream_flags_common.c) */*_decoder.c delta/delta_common.c lzma/lzma_encoder_presets.c \
    $(addprefix check/,check.c crc32_fast.c crc32_table.c crc64_fast.c crc64_table.c))
xz_FLAGS := $(addprefix -I$(SOURCES)/xz/src/,common $(addprefix liblzma/,check common delta lz lzma rangecoder simple)) \
    $(addprefix -DHAVE_,STDBOOL_H STDINT_H INTTYPES_H CHECK_CRC32 CHECK_CRC64 DECODERS DECODER_DELTA DECODER_LZMA2)
lerc_FILES := $(call files,lerc,src/LercLib/*.cpp src/LercLib/Lerc1Decode/*.cpp)
tiff_FILES := $(call files,tiff,libtiff/tif_*.c,tif_win32.c)
imath_FILES := $(call files,imath,src/Imath/half.cpp)
openexr_FILES := $(call files,openexr,src/lib/Iex/*.cpp src/lib/IlmThread/*.cpp src/lib/OpenEXR/Imf*.cpp \
    src/lib/OpenEXRCore/*.c,$(call cpp,Imf,AcesFile CRgbaFile RgbaFile RgbaYca TiledRgbaFile Lut MultiView Envmap))
draco_FILES := $(shell find $(addprefix $(SOURCES)/draco/src/draco/,attributes compression core mesh metadata point_cloud) \
    -name '*.cc' | grep -v 'test\|encoder_factory\|_encoder\.\|/encode\.\|expert_\|symbol_encoding\|_utils\.cc\|cleanup\|stripifier\|equivalent\|builder' | sort) \
    $(call files,draco,src/draco/core/bit_utils.cc src/draco/core/hash_utils.cc src/draco/core/quantization_utils.cc)
draco_FLAGS := -I$(SOURCES)/draco/src

# Of Assimp, only the reader of glTF 2, and the steps that src/files/model/convert.c asks for. Leaving out
# the step for armatures would change a public struct.
ASSIMP_STEPS := ARMATUREPOPULATE DROPFACENORMALS VALIDATEDS TRIANGULATE SORTBYPTYPE PRETRANSFORMVERTICES GENFACENORMALS JOINVERTICES
assimp_FILES := $(call files,assimp,code/AssetLib/glTF/glTFCommon.cpp code/AssetLib/glTF2/glTF2Importer.cpp \
    code/Material/*.cpp code/CApi/CInterfaceIOWrapper.cpp \
    $(call cpp,code/Common/,AssertHandler Assimp Base64 BaseImporter BaseProcess CreateAnimMesh DefaultIOStream \
        DefaultIOSystem DefaultLogger Exceptional IOSystem Importer ImporterRegistry PostStepRegistry SceneCombiner \
        ScenePreprocessor SpatialSort Version material scene) \
    $(call cpp,code/PostProcessing/,ValidateDataStructure TriangulateProcess SortByPTypeProcess PretransformVertices \
        GenFaceNormalsProcess JoinVerticesProcess ProcessHelper ConvertToLHProcess ArmaturePopulate \
        DropFaceNormalsProcess))
ASSIMP_SWITCHES := $(sort $(shell grep -oh 'ASSIMP_BUILD_NO_[A-Z0-9_]*' $(SOURCES)/assimp/code/Common/*Registry.cpp))
assimp_FLAGS := $(addprefix -I$(SOURCES)/,assimp/code assimp/contrib/rapidjson/include draco/src) \
    -DASSIMP_ENABLE_DRACO -DRAPIDJSON_HAS_STDSTRING \
    -DASSIMP_BUILD_NO_EXPORT -DASSIMP_BUILD_NO_OWN_ZLIB -DASSIMP_BUILD_NO_GLTF1_IMPORTER \
    $(addprefix -D,$(filter-out %_GLTF_IMPORTER %_GLTF2_IMPORTER $(ASSIMP_STEPS:%=ASSIMP_BUILD_NO_%_PROCESS),$(ASSIMP_SWITCHES)))

.PHONY: libraries headers
libraries: $(LIBRARIES:%=$(BUILT)/%.a)

# A new checkout has new times, so this file says by its contents whether anything must be compiled again.
RECIPE := $(BUILT)/$(shell cat $(addprefix $(HERE)/,libraries.mk toolchain.mk library_headers.cmake) \
    $(LIBRARIES:%=$(SOURCES)/%/debian/changelog) | sha256sum | cut -c -16).recipe
headers: $(RECIPE)
$(RECIPE):
	echo "Compiling the libraries of the Vite plugin as WebAssembly. This takes a few minutes, once."
	rm -rf $(BUILT)
	mkdir -p $(BUILT)/include
	$(EMSCRIPTEN)/embuilder build sysroot $(SYSTEM_LIBRARIES) &>$(BUILT)/log || { cat $(BUILT)/log && false; }
	cmake -DSOURCES=$(SOURCES) -DOUT=$(BUILT)/include -P $(HERE)/library_headers.cmake
	touch $@

COMPILE = $(CLANG) -w $(LIBRARY_HEADERS) $($(firstword $(subst /, ,$*))_FLAGS) -c $(SOURCES)/$(@:$(BUILT)/%.o=%) -o $@

$(BUILT)/%.c.o: $(RECIPE)
	mkdir -p $(@D)
	$(COMPILE) -O2

# Reading these once halves the time for C++.
$(BUILT)/standard.pch: $(RECIPE)
	printf '#include <%s>\n' algorithm array cmath deque fstream functional iomanip iostream list map memory mutex set \
	    sstream string unordered_map vector >$(@:.pch=.hpp)
	$(CLANG) -Os -fpch-instantiate-templates $(@:.pch=.hpp) -o $@

$(BUILT)/%.o: $(BUILT)/standard.pch
	mkdir -p $(@D)
	$(COMPILE) -Os -include-pch $<

$(BUILT)/%.a: $(RECIPE) $$(addsuffix .o,$$(subst $(SOURCES),$(BUILT),$$($$*_FILES)))
	$(EMSCRIPTEN)/llvm-ar qcs $@.new $(filter %.o,$^) && mv $@.new $@
