/** What the files of the HTTP server share. */
#ifndef KARST_PIPELINE_DEV_HTTP_H
#define KARST_PIPELINE_DEV_HTTP_H

#include "pipeline/dev/dev.h"

#include <microhttpd.h>

/* http.c */

#define PLAIN_TEXT "text/plain; charset=utf-8"

/** What a request is answered with. A NULL response, for want of memory, closes the connection. */
typedef struct karst_answer {
    unsigned status;
    struct MHD_Response *response;
} karst_answer;

/** `url` is the path as it was sent, still encoded. */
karst_answer karst_http_route(karst_dev *dev, struct MHD_Connection *connection, const char *url);

karst_answer karst_answer_text(unsigned status, const char *media_type, const char *text);
void karst_answer_header(const karst_answer *answer, const char *name, const char *value);
const char *karst_request_header(struct MHD_Connection *connection, const char *name);

/* file_answer.c */

/** Whether the client says that it has the version with this entity tag. */
bool karst_client_has(struct MHD_Connection *connection, const char *tag);

/** What the project knows of a file, copied so that it can be sent without the lock. */
typedef struct karst_served_file {
    const char *media_type;
    karst_stamp stamp;
    karst_digest digest;
} karst_served_file;

/** Takes over `file`, which is open. */
karst_answer karst_answer_file(karst_dev *dev, struct MHD_Connection *connection, const karst_served_file *known,
                               int file);

/* viewer.c */

/** An empty name is the page itself. */
karst_answer karst_answer_viewer(karst_dev *dev, struct MHD_Connection *connection, const char *name);

/* editor.c */

karst_answer karst_answer_schema(karst_dev *dev);
karst_answer karst_answer_token(karst_dev *dev, struct MHD_Connection *connection);
/** Judges a PUT by its headers, before any of its body is read. */
bool karst_refuse_upload(karst_dev *dev, struct MHD_Connection *connection, karst_answer *refusal);
karst_answer karst_answer_upload(karst_dev *dev, struct MHD_Connection *connection, const char *address,
                                 const karst_text *body);

/* events.c */

karst_answer karst_answer_events(karst_dev *dev);

#endif
