/**
 * Every stored format has the same envelope, and the file that writes a format gives the layout of its body.
 *
 *     8 bytes   The magic, such as KARSTSCU
 *     u32       The version. Karst writes 2, reads 1 as release 0.1 wrote it, and refuses later ones
 *               The body
 *     u32       The CRC-32, as in zlib, of all before it
 *
 * Numbers are little-endian, with no padding, and f32 and f64 are IEEE 754. A `text` is UTF-8 with a zero byte after
 * it, and `texts` is a u8 count and that many. Rows of a grid run from the south, and each from the west.
 */
#include "core/base/bytes.h"

#include "core/base/error.h"

#include <string.h>

enum { VERSION_BYTES = 4, CHECKSUM_BYTES = 4, WORTH_SLICING = 2048 };

/** The CRC-32 of zlib and PNG. Long runs go eight bytes at a time, as in Kounavis and Berry's slicing-by-8. */
static uint32_t checksum(const uint8_t *bytes, size_t size) {
    uint32_t tables[8][256];
    for (uint32_t byte = 0; byte < 256; byte++) {
        tables[0][byte] = byte;
        for (int bit = 0; bit < 8; bit++) {
            tables[0][byte] = tables[0][byte] >> 1 ^ (tables[0][byte] & 1 ? 0xEDB88320U : 0);
        }
    }
    uint32_t crc = UINT32_MAX;
    if (size >= WORTH_SLICING) {
        for (uint32_t i = 256; i < 8 * 256; i++) {
            const uint32_t shorter = tables[i / 256 - 1][i % 256];
            tables[i / 256][i % 256] = shorter >> 8 ^ tables[0][shorter & 0xFF];
        }
        for (; size >= 8; size -= 8, bytes += 8) {
            crc = tables[7][(crc ^ bytes[0]) & 0xFF] ^ tables[6][(crc >> 8 ^ bytes[1]) & 0xFF] ^
                  tables[5][(crc >> 16 ^ bytes[2]) & 0xFF] ^ tables[4][crc >> 24 ^ bytes[3]] ^ tables[3][bytes[4]] ^
                  tables[2][bytes[5]] ^ tables[1][bytes[6]] ^ tables[0][bytes[7]];
        }
    }
    for (size_t i = 0; i < size; i++) {
        crc = tables[0][(crc ^ bytes[i]) & 0xFF] ^ crc >> 8;
    }
    return ~crc;
}

karst_writer karst_writer_open(const karst_envelope *envelope, void *bytes, size_t capacity) {
    karst_writer writer = {.bytes = bytes, .capacity = bytes ? capacity : 0};
    for (size_t i = 0; i < MAGIC_BYTES; i++) {
        karst_put(&writer, (uint8_t)envelope->magic[i], 1);
    }
    karst_put(&writer, envelope->version, VERSION_BYTES);
    return writer;
}

size_t karst_writer_close(karst_writer *writer) {
    karst_put(writer, writer->size <= writer->capacity ? checksum(writer->bytes, writer->size) : 0, CHECKSUM_BYTES);
    return writer->size;
}

void karst_put(karst_writer *writer, uint64_t value, size_t size) {
    for (size_t i = 0; i < size && writer->size + size <= writer->capacity; i++) {
        writer->bytes[writer->size + i] = (uint8_t)(value >> (8 * i));
    }
    writer->size += size;
    writer->hash = hash_with(writer->hash, value);
}

void karst_put_float(karst_writer *writer, float value) {
    uint32_t bits;
    memcpy(&bits, &value, sizeof bits);
    karst_put(writer, bits, sizeof bits);
}

void karst_put_double(karst_writer *writer, double value) {
    uint64_t bits;
    memcpy(&bits, &value, sizeof bits);
    karst_put(writer, bits, sizeof bits);
}

void karst_put_text(karst_writer *writer, const char *text) {
    do {
        karst_put(writer, (uint8_t)*text, 1);
    } while (*text++);
}

uint8_t *karst_put_room(karst_writer *writer, size_t size) {
    writer->size += size;
    return writer->bytes && writer->size <= writer->capacity ? writer->bytes + (writer->size - size) : NULL;
}

void karst_put_bytes(karst_writer *writer, const void *bytes, size_t size) {
    uint8_t *room = karst_put_room(writer, size);
    if (room && size > 0) {
        memcpy(room, bytes, size);
    }
}

karst_status karst_reader_open(karst_reader *reader, const karst_envelope *envelope, const void *bytes, size_t size,
                               karst_error *error) {
    const uint8_t *first = bytes;
    if (!bytes || size < MAGIC_BYTES + VERSION_BYTES + CHECKSUM_BYTES ||
        memcmp(bytes, envelope->magic, MAGIC_BYTES) != 0) {
        return KARST_FAIL(error, KARST_INVALID, envelope->code, "this is no %s: it is too short, or lacks \"%s\" first",
                          envelope->what, envelope->magic);
    }
    *reader = (karst_reader){.next = first + MAGIC_BYTES, .end = first + size - CHECKSUM_BYTES};
    reader->version = (uint32_t)karst_take(reader, VERSION_BYTES);
    if (reader->version < 1 || reader->version > envelope->version) {
        return KARST_FAIL(error, KARST_INVALID, envelope->code,
                          "the %s has version %u, and Karst " KARST_VERSION " reads up to %u; use a newer Karst",
                          envelope->what, reader->version, envelope->version);
    }
    karst_reader tail = {.next = reader->end, .end = first + size};
    if (karst_take(&tail, CHECKSUM_BYTES) != checksum(first, size - CHECKSUM_BYTES)) {
        return KARST_FAIL(error, KARST_INVALID, envelope->code,
                          "the %s is cut short or damaged, as its checksum is wrong; get another copy, as binary",
                          envelope->what);
    }
    return KARST_OK;
}

karst_status karst_reader_refuse(const karst_envelope *envelope, karst_error *error) {
    return KARST_FAIL(error, KARST_INVALID, envelope->code, "the %s has a value that its format does not allow",
                      envelope->what);
}

bool karst_reader_has(karst_reader *reader, uint64_t count, size_t size) {
    reader->failed |= count > (size_t)(reader->end - reader->next) / size;
    return !reader->failed;
}

uint64_t karst_take(karst_reader *reader, size_t size) {
    reader->failed |= size > (size_t)(reader->end - reader->next);
    uint64_t value = 0;
    for (size_t i = 0; i < size && !reader->failed; i++) {
        value |= (uint64_t)*reader->next++ << (8 * i);
    }
    return value;
}

float karst_take_float(karst_reader *reader) {
    const uint32_t bits = (uint32_t)karst_take(reader, sizeof bits);
    float value;
    memcpy(&value, &bits, sizeof value);
    return value;
}

double karst_take_double(karst_reader *reader) {
    const uint64_t bits = karst_take(reader, sizeof bits);
    double value;
    memcpy(&value, &bits, sizeof value);
    return value;
}

const uint8_t *karst_take_bytes(karst_reader *reader, size_t size) {
    if (!karst_reader_has(reader, size, 1)) {
        return NULL;
    }
    reader->next += size;
    return reader->next - size;
}

const char *karst_take_text(karst_reader *reader) {
    const char *text = (const char *)reader->next;
    const uint8_t *terminator = memchr(text, 0, (size_t)(reader->end - reader->next));
    reader->failed |= !terminator;
    if (reader->failed || !terminator) {
        return "";
    }
    reader->next = terminator + 1;
    return text;
}

uint32_t karst_take_below(karst_reader *reader, size_t size, uint32_t limit) {
    const uint64_t value = karst_take(reader, size);
    reader->failed |= value >= limit;
    return reader->failed ? 0 : (uint32_t)value;
}
