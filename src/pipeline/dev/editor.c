/**
 * What the editor asks beyond files:
 *
 *     GET /@karst/schema          The JSON Schema, as `karst schema` prints it
 *     POST /@karst/token          A token, which only a page of the server's own origin is given
 *     PUT /@karst/files/ADDRESS   Replaces a document or a sculpt file (see writing.c), given that Karst-Token
 *
 * If-Match has the quoted SHA-256 of the file as the page last read it, and without it the file must not exist. The
 * status 412 means that it has changed. The header Karst-Backup keeps the old sculpt file.
 */
#include "pipeline/dev/http.h"

#include <stdlib.h>
#include <string.h>

enum { MOST_UPLOAD_BYTES = 512 << 20 };

karst_answer karst_answer_schema(karst_dev *dev) {
    const karst_host *host = &dev->project->callers_host;
    const size_t size = karst_document_schema(NULL, 0) + 1;
    char *text = karst_allocate(host, size, 1);
    karst_answer answer = {0};
    if (text) {
        karst_document_schema(text, size);
        answer = karst_answer_text(MHD_HTTP_OK, "application/json", text);
    }
    karst_release(host, text);
    return answer;
}

/** A browser names the page in Origin with every POST and PUT, and no script can change that. */
static bool is_from_own_page(struct MHD_Connection *connection) {
    const char *origin = karst_request_header(connection, "Origin"), *host = karst_request_header(connection, "Host");
    return origin && host && karst_starts_with(origin, "http://") && strcmp(origin + strlen("http://"), host) == 0;
}

static karst_answer refuse_other_origin(void) {
    return karst_answer_text(MHD_HTTP_UNAUTHORIZED, PLAIN_TEXT, "Only the page that this server serves may write.\n");
}

karst_answer karst_answer_token(karst_dev *dev, struct MHD_Connection *connection) {
    return is_from_own_page(connection) ? karst_answer_text(MHD_HTTP_OK, PLAIN_TEXT, dev->token.hex)
                                        : refuse_other_origin();
}

bool karst_refuse_upload(karst_dev *dev, struct MHD_Connection *connection, karst_answer *refusal) {
    const char *token = karst_request_header(connection, "Karst-Token");
    const char *length = karst_request_header(connection, "Content-Length");
    if (!is_from_own_page(connection) || !token || strcmp(token, dev->token.hex) != 0) {
        *refusal = refuse_other_origin();
    } else if (!length || karst_request_header(connection, "Transfer-Encoding")) {
        *refusal = karst_answer_text(MHD_HTTP_LENGTH_REQUIRED, PLAIN_TEXT, "Say how long the file is.\n");
    } else if (strtoull(length, NULL, 10) > MOST_UPLOAD_BYTES) {
        *refusal = karst_answer_text(MHD_HTTP_CONTENT_TOO_LARGE, PLAIN_TEXT, "The limit is 512 MiB.\n");
    } else {
        return false;
    }
    return true;
}

karst_answer karst_answer_upload(karst_dev *dev, struct MHD_Connection *connection, const char *address,
                                 const karst_text *body) {
    if (body->failed) {
        return (karst_answer){0};
    }
    const char *tag = karst_request_header(connection, "If-Match");
    karst_error error;
    char line[KARST_ERROR_TEXT_SIZE];
    const karst_dev_upload upload = {address, tag ? tag : "", karst_text_string(body), body->length,
                                     karst_request_header(connection, "Karst-Backup") != NULL};
    const karst_write_outcome outcome = karst_dev_write(dev, &upload, &error);
    return karst_answer_text(outcome, PLAIN_TEXT,
                             outcome == WRITE_DONE ? "" : karst_error_format(&error, line, sizeof line));
}
