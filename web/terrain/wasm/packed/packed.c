/**
 * A module that holds another, compressed with LZMA, which is a sixth smaller than gzip makes it. It needs nothing of
 * the server. The Makefile defines PACKED_FILE and UNPACKED_SIZE, and compile() in src/platform/fetching.ts unpacks it.
 */
#include <LzmaDec.h>

/** A `.lzma` file starts with the decoder's settings, and then a length of 8 bytes. */
enum { HEADER_SIZE = LZMA_PROPS_SIZE + 8 };

static const Byte PACKED[] = {
#embed PACKED_FILE
};

/** The decoder's one allocation is its table of probabilities, which takes 16 kB at the default settings. */
static void *allocate(void *allocator, size_t size) {
    static UInt16 probabilities[1 << 13];
    (void)allocator;
    return size <= sizeof probabilities ? probabilities : NULL;
}

static void release(void *allocator, void *memory) {
    (void)allocator, (void)memory;
}

static Byte unpacked[UNPACKED_SIZE];

__attribute__((export_name("unpackedAt"))) const Byte *web_unpacked_at(void) {
    return unpacked;
}

/** Returns the size of the module at unpackedAt(), or 0 when it is damaged. */
__attribute__((export_name("unpack"))) size_t web_unpack(void) {
    SizeT size = sizeof unpacked;
    SizeT packed_size = sizeof PACKED - HEADER_SIZE;
    ELzmaStatus status;
    const SRes result = LzmaDecode(unpacked, &size, PACKED + HEADER_SIZE, &packed_size, PACKED, LZMA_PROPS_SIZE,
                                   LZMA_FINISH_END, &status, &(ISzAlloc){allocate, release});
    return result == SZ_OK ? size : 0;
}
