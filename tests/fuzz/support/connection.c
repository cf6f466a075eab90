#include "support/connection.h"

#include <stdarg.h>

static struct MHD_Daemon {
    MHD_AccessHandlerCallback handle;
    MHD_RequestCompletedCallback complete;
    void *user;
} server;

struct MHD_Connection connection_of(const char *const *names, char **text) {
    struct MHD_Connection connection = {names};
    for (size_t i = 0; names[i]; i++) {
        const char *line = strsep(text, "\n");
        connection.values[i] = line && line[0] ? line : NULL;
    }
    return connection;
}

void send_request(struct MHD_Connection *connection, const char *method, const char *url, const char *body) {
    const size_t half = strlen(body) / 2;
    // The headers, the body in two pieces, and its end.
    const size_t sizes[] = {0, half, strlen(body) - half, 0};
    void *request = NULL;
    for (size_t i = 0; i < 4 && connection->status == 0; body += sizes[i++]) {
        size_t size = sizes[i];
        if (size > 0 || i % 3 == 0) {
            promise(server.handle(server.user, connection, url, method, "HTTP/1.1", body, &size, &request) == MHD_YES);
        }
    }
    server.complete(server.user, connection, &request, MHD_REQUEST_TERMINATED_COMPLETED_OK);
}

/* In place of the library's own */

struct MHD_Daemon *MHD_start_daemon(unsigned flags, uint16_t port, MHD_AcceptPolicyCallback apc, void *apc_cls,
                                    MHD_AccessHandlerCallback dh, void *dh_cls, ...) {
    (void)flags, (void)port, (void)apc, (void)apc_cls;
    va_list options;
    va_start(options, dh_cls);
    // Each option before this one has one value, but the callback that unescapes, which has two.
    for (int option; (option = va_arg(options, int)) != MHD_OPTION_NOTIFY_COMPLETED;) {
        promise(option != MHD_OPTION_END);
        for (int i = option == MHD_OPTION_UNESCAPE_CALLBACK ? 2 : 1; i > 0; i--) {
            (void)va_arg(options, void *);
        }
    }
    server = (struct MHD_Daemon){dh, va_arg(options, MHD_RequestCompletedCallback), dh_cls};
    va_end(options);
    return &server;
}

const union MHD_DaemonInfo *MHD_get_daemon_info(struct MHD_Daemon *daemon, enum MHD_DaemonInfoType info_type, ...) {
    (void)daemon, (void)info_type;
    static const union MHD_DaemonInfo info = {.port = 1};
    return &info;
}

void MHD_stop_daemon(struct MHD_Daemon *daemon) {
    (void)daemon;
}

enum MHD_Result MHD_queue_response(struct MHD_Connection *connection, unsigned status_code,
                                   struct MHD_Response *response) {
    promise(response && connection->status == 0);
    connection->status = status_code;
    return MHD_YES;
}

const char *MHD_lookup_connection_value(struct MHD_Connection *connection, enum MHD_ValueKind kind, const char *key) {
    for (size_t i = 0; connection->names[i] && kind == MHD_HEADER_KIND; i++) {
        if (strcmp(key, connection->names[i]) == 0) {
            return connection->values[i];
        }
    }
    return NULL;
}

int MHD_get_connection_values(struct MHD_Connection *connection, enum MHD_ValueKind kind, MHD_KeyValueIterator iterator,
                              void *iterator_cls) {
    int count = 0;
    for (size_t i = 0; connection->names[i]; i++) {
        count += connection->values[i] && iterator(iterator_cls, kind, connection->names[i], connection->values[i]);
    }
    return count;
}
