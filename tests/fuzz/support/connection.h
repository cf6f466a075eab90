/** Stands in for the parts of libmicrohttpd that need a socket. */
#ifndef KARST_TESTS_FUZZ_SUPPORT_CONNECTION_H
#define KARST_TESTS_FUZZ_SUPPORT_CONNECTION_H

#include "pipeline/dev/http.h"
#include "support/fuzzing.h"

enum { MOST_HEADERS = 8 };

struct MHD_Connection {
    const char *const *names;         /**< Of the headers, and then NULL. */
    const char *values[MOST_HEADERS]; /**< NULL for one that was not sent. */
    unsigned status;                  /**< Of the answer; 0 until there is one. */
};

/** Takes a line from `text` for each header. An empty line leaves its header out. */
struct MHD_Connection connection_of(const char *const *names, char **text);

/** Takes a whole request through the dev server that was opened last, as libmicrohttpd would. */
void send_request(struct MHD_Connection *connection, const char *method, const char *url, const char *body);

#endif
