/** Sending a file, with entity tags and byte ranges (RFC 9110, sections 13 and 14). */
#include "pipeline/dev/http.h"

#include <stdio.h>
#include <stdlib.h>
#include <string.h>

typedef struct transfer {
    const karst_host *host;
    int file;
    uint64_t first;
} transfer;

static ssize_t read_block(void *user, uint64_t position, char *buffer, size_t size) {
    const transfer *sending = user;
    const int count = karst_stream_read(sending->file, sending->first + position, buffer, size);
    return count > 0 ? count : MHD_CONTENT_READER_END_WITH_ERROR; // The file may have been cut short meanwhile.
}

static void end_transfer(void *user) {
    const transfer *sending = user;
    karst_stream_close(sending->file);
    karst_release(sending->host, sending);
}

static struct MHD_Response *start_transfer(const karst_host *host, int file, uint64_t first, uint64_t count) {
    transfer *sending = karst_duplicate(host, &(transfer){host, file, first}, 1, sizeof *sending);
    struct MHD_Response *response =
        sending ? MHD_create_response_from_callback(count, STREAM_BUFFER_BYTES, read_block, sending, end_transfer)
                : NULL;
    if (!response) {
        karst_stream_close(file);
        karst_release(host, sending);
    }
    return response;
}

bool karst_client_has(struct MHD_Connection *connection, const char *tag) {
    const char *tags = karst_request_header(connection, "If-None-Match");
    return tags && (strcmp(tags, "*") == 0 || strstr(tags, tag));
}

/** Passes the digits at `*text`, if there are any. A number too large comes out as the largest. */
static bool scan_offset(const char **text, uint64_t *offset) {
    const size_t digits = strspn(*text, "0123456789");
    *offset = digits > 0 ? strtoull(*text, NULL, 10) : UINT64_MAX;
    *text += digits;
    return digits > 0;
}

/** Gives the status, and narrows the range. A header that is malformed or asks for several ranges is ignored. */
static unsigned choose_range(const char *header, uint64_t size, uint64_t *first, uint64_t *count) {
    if (!header || !karst_starts_with(header, "bytes=")) {
        return MHD_HTTP_OK;
    }
    const char *next = header + strlen("bytes=");
    uint64_t from, to;
    const bool has_start = scan_offset(&next, &from);
    if (*next++ != '-') {
        return MHD_HTTP_OK;
    }
    const bool has_end = scan_offset(&next, &to);
    if (*next || (has_start ? to < from : !has_end)) {
        return MHD_HTTP_OK;
    }
    if (!has_start) {
        from = to < size ? size - to : 0;
        to = UINT64_MAX;
    }
    if (from >= size) {
        return MHD_HTTP_RANGE_NOT_SATISFIABLE;
    }
    *first = from;
    *count = (to < size ? to + 1 : size) - from;
    return MHD_HTTP_PARTIAL_CONTENT;
}

karst_answer karst_answer_file(karst_dev *dev, struct MHD_Connection *connection, const karst_served_file *known,
                               int file) {
    karst_stamp stamp = {0};
    karst_stream_describe(file, &stamp);
    char tag[DIGEST_DIGITS + 3], range[80];
    if (karst_stamps_equal(&stamp, &known->stamp)) {
        snprintf(tag, sizeof tag, "\"%s\"", known->digest.hex);
    } else { // It changed a moment ago, and is not hashed yet.
        snprintf(tag, sizeof tag, "\"%llx-%llx\"", (unsigned long long)stamp.bytes, (unsigned long long)stamp.changed);
    }
    const char *condition = karst_request_header(connection, "If-Range");
    const char *wanted = !condition || strcmp(condition, tag) == 0 ? karst_request_header(connection, "Range") : NULL;
    uint64_t first = 0, count = stamp.bytes;
    karst_answer answer = {.status = karst_client_has(connection, tag)
                                         ? MHD_HTTP_NOT_MODIFIED
                                         : choose_range(wanted, stamp.bytes, &first, &count)};
    if (answer.status == MHD_HTTP_RANGE_NOT_SATISFIABLE) {
        karst_stream_close(file);
        answer = karst_answer_text(answer.status, NULL, "");
        snprintf(range, sizeof range, "bytes */%llu", (unsigned long long)stamp.bytes);
        karst_answer_header(&answer, "Content-Range", range);
        return answer;
    }
    answer.response = start_transfer(&dev->project->callers_host, file, first, count);
    if (answer.status == MHD_HTTP_PARTIAL_CONTENT) {
        snprintf(range, sizeof range, "bytes %llu-%llu/%llu", (unsigned long long)first,
                 (unsigned long long)(first + count - 1), (unsigned long long)stamp.bytes);
        karst_answer_header(&answer, "Content-Range", range);
    }
    karst_answer_header(&answer, "Content-Type", known->media_type);
    karst_answer_header(&answer, "Accept-Ranges", "bytes");
    karst_answer_header(&answer, "ETag", tag);
    return answer;
}
