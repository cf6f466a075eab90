/** A plain HTTP client, for a server that the test itself started on 127.0.0.1. No call waits for more than 20 s. */
#ifndef KARST_TESTS_PIPELINE_SUPPORT_CLIENT_H
#define KARST_TESTS_PIPELINE_SUPPORT_CLIENT_H

#include "support/scratch.h"

int connect_to(uint16_t port);
/** The server may have hung up already. */
void send_bytes(int connection, const void *bytes, size_t size);
void send_text(int connection, const char *text);
/** What arrives until it holds `part`, which must happen; with NULL, until the server hangs up. */
const char *receive_until(int connection, const char *part);

typedef struct reply {
    int status; /**< 0 when the server hung up without one. */
    const char *head, *body;
} reply;

/** Sends `request` as it is, on a connection of its own. */
reply exchange(uint16_t port, const char *request);
/** `headers` is empty, or lines that each end with CRLF. */
reply get(uint16_t port, const char *target, const char *headers);
/** Empty when there is none. */
const char *header_of(reply answer, const char *name);

#endif
