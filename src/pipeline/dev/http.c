/** The server and its routes. A URL is looked up among the project's assets or the viewer's files, and nowhere else. */
#include "pipeline/dev/http.h"
#include "files/disk/privacy.h"
#include "pipeline/project/names.h"

#include <stdio.h>
#include <string.h>

#define UPLOADS "/@karst/files/"

enum { MOST_CONNECTIONS = 900, IDLE_SECONDS = 30, THREAD_STACK_BYTES = 512 << 10 };

void karst_answer_header(const karst_answer *answer, const char *name, const char *value) {
    if (answer->response && value) {
        MHD_add_response_header(answer->response, name, value);
    }
}

karst_answer karst_answer_text(unsigned status, const char *media_type, const char *text) {
    const karst_answer answer = {status,
                                 MHD_create_response_from_buffer(strlen(text), (void *)text, MHD_RESPMEM_MUST_COPY)};
    karst_answer_header(&answer, "Content-Type", media_type);
    return answer;
}

const char *karst_request_header(struct MHD_Connection *connection, const char *name) {
    return MHD_lookup_connection_value(connection, MHD_HEADER_KIND, name);
}

/** Whether "NAME" or "NAME:PORT" is a loopback name. Refusing all others guards against DNS rebinding. */
static bool is_local(const char *authority) {
    karst_file_path name;
    karst_path_lower_case(&name, authority);
    char *colon = strrchr(name.text, ':');
    if (colon && !colon[1 + strspn(colon + 1, "0123456789")]) {
        *colon = '\0';
    }
    const bool is_plain = !name.text[strspn(name.text, "abcdefghijklmnopqrstuvwxyz0123456789-.")];
    return strcmp(name.text, "127.0.0.1") == 0 || strcmp(name.text, "[::1]") == 0 ||
           strcmp(name.text, "localhost") == 0 || (is_plain && karst_ends_with(name.text, ".localhost"));
}

static enum MHD_Result note_foreign_host(void *user, enum MHD_ValueKind kind, const char *name, const char *value) {
    (void)kind;
    *(bool *)user |=
        strlen(name) == strlen("host") && karst_path_ends_with(name, "host") && !(value && is_local(value));
    return MHD_YES;
}

static bool has_foreign_host(struct MHD_Connection *connection) {
    bool foreign = !karst_request_header(connection, "Host");
    MHD_get_connection_values(connection, MHD_HEADER_KIND, note_foreign_host, &foreign);
    return foreign;
}

static karst_answer answer_json(karst_dev *dev, struct MHD_Connection *connection, karst_project_json what) {
    karst_bytes json;
    uv_mutex_lock(&dev->lock);
    const karst_status status = karst_project_write_json(dev->project, what, &json, NULL);
    uv_mutex_unlock(&dev->lock);
    if (status != KARST_OK) {
        return (karst_answer){0};
    }
    karst_digest digest;
    char tag[DIGEST_DIGITS + 3];
    karst_bytes_digest(json.data, json.size, &digest);
    snprintf(tag, sizeof tag, "\"%s\"", digest.hex);
    const karst_answer answer =
        karst_answer_text(karst_client_has(connection, tag) ? MHD_HTTP_NOT_MODIFIED : MHD_HTTP_OK, "application/json",
                          (const char *)json.data);
    karst_answer_header(&answer, "ETag", tag);
    karst_bytes_release(&json, &dev->project->host);
    return answer;
}

static const char *after(const char *text, const char *start) {
    return text && karst_starts_with(text, start) ? text + strlen(start) : NULL;
}

static const karst_asset *find_asset(const karst_project *project, const char *path) {
    karst_file_path folder;
    const char *name = path ? karst_path_within(path, karst_path_tidy(&folder, project->options.public_path)) : NULL;
    const char *address = after(path, project->options.served_root);
    const karst_asset *asset = name ? karst_assets_find(&project->extensions, name) : NULL;
    asset = asset || !address ? asset : karst_assets_find(&project->assets, address);
    return asset && asset->usable ? asset : NULL;
}

/** Fails for a file that has become a link since the last scan, until a scan has checked where that leads. */
static int open_as_known(const karst_project *project, const karst_asset *asset) {
    karst_file_path real, root;
    if (karst_path_real(&real, asset->path) != 0 || karst_project_privacy(project, asset->path) != PRIVACY_PUBLIC) {
        return -1;
    }
    const bool in_place = asset->from_extension
                              ? strcmp(real.text, asset->path) == 0
                              : asset->is_link || (karst_path_real(&root, project->options.asset_root) == 0 &&
                                                   karst_path_within(real.text, root.text));
    return in_place ? karst_stream_open(real.text, NULL) : -1;
}

static karst_answer answer_asset(karst_dev *dev, struct MHD_Connection *connection, const char *path) {
    karst_served_file known;
    uv_mutex_lock(&dev->lock);
    const karst_asset *asset = find_asset(dev->project, path);
    const int file = asset ? open_as_known(dev->project, asset) : -1;
    if (asset) {
        known = (karst_served_file){karst_media_type(asset->address), asset->stamp, asset->digest};
    }
    uv_mutex_unlock(&dev->lock);
    return file >= 0 ? karst_answer_file(dev, connection, &known, file)
                     : karst_answer_text(MHD_HTTP_NOT_FOUND, PLAIN_TEXT, "There is no such asset.\n");
}

static karst_answer refuse_foreign_host(void) {
    return karst_answer_text(MHD_HTTP_FORBIDDEN, PLAIN_TEXT, "Only localhost and 127.0.0.1 are served.\n");
}

karst_answer karst_http_route(karst_dev *dev, struct MHD_Connection *connection, const char *url) {
    if (has_foreign_host(connection)) {
        return refuse_foreign_host();
    }
    if (karst_privacy_of_name(url) == PRIVACY_EDITOR) {
        return karst_answer_text(MHD_HTTP_NOT_FOUND, NULL, "");
    }
    karst_file_path decoded;
    karst_path_decoded(&decoded, url);
    const karst_options *options = &dev->project->options;
    const char *path = after(decoded.text, options->served_base);
    const char *own = after(decoded.text, "/@karst/");
    own = own ? own : after(path, "@karst/");
    if (own && strcmp(own, "events") == 0) {
        return karst_answer_events(dev);
    }
    if (own && strcmp(own, "schema") == 0) {
        return karst_answer_schema(dev);
    }
    if (own && (strcmp(own, "settings") == 0 || strcmp(own, "problems") == 0)) {
        return answer_json(dev, connection, own[0] == 's' ? KARST_PROJECT_SETTINGS : KARST_PROJECT_PROBLEMS);
    }
    if (strcmp(decoded.text, dev->manifest_path.text) == 0 || (own && strcmp(own, "manifest") == 0)) {
        return answer_json(dev, connection, KARST_PROJECT_DEVELOPMENT_MANIFEST);
    }
    if (after(own, "viewer/")) {
        return karst_answer_viewer(dev, connection, after(own, "viewer/"));
    }
    if (strcmp(decoded.text, "/") == 0 || (path && !path[0])) {
        const karst_answer redirect = karst_answer_text(MHD_HTTP_FOUND, NULL, "");
        karst_answer_header(&redirect, "Location", "/@karst/viewer/");
        return redirect;
    }
    return answer_asset(dev, connection, path);
}

static enum MHD_Result send_answer(struct MHD_Connection *connection, const karst_answer *answer) {
    if (!answer->response) {
        return MHD_NO;
    }
    // A game's page may come from another port of this machine, and from nowhere else.
    const char *origin = karst_request_header(connection, "Origin");
    const char *authority = after(origin, "http://") ? after(origin, "http://") : after(origin, "https://");
    if (authority && is_local(authority)) {
        karst_answer_header(answer, "Access-Control-Allow-Origin", origin);
        karst_answer_header(answer, "Access-Control-Expose-Headers", "ETag, Content-Range");
    }
    karst_answer_header(answer, "Vary", "Origin");
    karst_answer_header(answer, "X-Content-Type-Options", "nosniff");
    karst_answer_header(answer, "Cache-Control", answer->status >= MHD_HTTP_BAD_REQUEST ? "no-store" : "no-cache");
    const enum MHD_Result result = MHD_queue_response(connection, answer->status, answer->response);
    MHD_destroy_response(answer->response);
    return result;
}

/** Judges a request by its headers. One that writes is a POST for the token, or a PUT of a file. */
static bool refuse_request(karst_dev *dev, struct MHD_Connection *connection, const char *url, const char *method,
                           karst_answer *refusal) {
    if (strcmp(method, "GET") == 0 || strcmp(method, "HEAD") == 0) {
        return false;
    }
    const bool uploads = strcmp(method, "PUT") == 0 && karst_starts_with(url, UPLOADS);
    if (has_foreign_host(connection)) {
        *refusal = refuse_foreign_host();
    } else if (uploads || (strcmp(method, "POST") == 0 && strcmp(url, "/@karst/token") == 0)) {
        return uploads && karst_refuse_upload(dev, connection, refusal);
    } else {
        *refusal = karst_answer_text(MHD_HTTP_METHOD_NOT_ALLOWED, PLAIN_TEXT, "Only GET and HEAD.\n");
        karst_answer_header(refusal, "Allow", "GET, HEAD");
    }
    return true;
}

/** It is called for the headers, for each piece of the body, and once more. `request` keeps the body of a PUT. */
static enum MHD_Result on_request(void *user, struct MHD_Connection *connection, const char *url, const char *method,
                                  const char *version, const char *piece, size_t *piece_size, void **request) {
    (void)version;
    karst_dev *dev = user;
    karst_text *body = *request;
    karst_answer answer;
    if (!body) {
        if (refuse_request(dev, connection, url, method, &answer)) {
            return send_answer(connection, &answer);
        }
        *request = body = karst_allocate_zeroed(&dev->project->callers_host, 1, sizeof *body);
        if (body) {
            body->host = &dev->project->callers_host;
        }
        return body ? MHD_YES : MHD_NO;
    }
    const bool uploads = strcmp(method, "PUT") == 0;
    if (*piece_size > 0) {
        karst_text_add_bytes(body, piece, uploads ? *piece_size : 0);
        *piece_size = 0;
        return MHD_YES;
    }
    if (uploads) {
        karst_file_path address;
        karst_path_decoded(&address, url + strlen(UPLOADS));
        answer = karst_answer_upload(dev, connection, address.text, body);
    } else {
        answer =
            strcmp(method, "POST") == 0 ? karst_answer_token(dev, connection) : karst_http_route(dev, connection, url);
    }
    return send_answer(connection, &answer);
}

static void on_request_end(void *user, struct MHD_Connection *connection, void **request,
                           enum MHD_RequestTerminationCode reason) {
    (void)connection, (void)reason;
    if (*request) {
        karst_text_release(*request);
        karst_release(&((karst_dev *)user)->project->callers_host, *request);
    }
}

static size_t leave_encoded(void *user, struct MHD_Connection *connection, char *text) {
    (void)user, (void)connection;
    return strlen(text);
}

karst_status karst_http_start(karst_dev *dev, karst_error *error) {
    uint8_t secret[32];
    if (uv_random(NULL, NULL, secret, sizeof secret, 0, NULL) != 0 ||
        karst_bytes_digest(secret, sizeof secret, &dev->token) != 0) {
        return KARST_FAIL(error, KARST_IO_FAILED, CODE_LISTEN,
                          "the system gave no random bytes for the editor's token");
    }
    struct sockaddr_in address;
    uv_ip4_addr("127.0.0.1", dev->desc.port, &address);
    dev->daemon =
        MHD_start_daemon(MHD_USE_AUTO_INTERNAL_THREAD | MHD_USE_THREAD_PER_CONNECTION | MHD_USE_ITC, dev->desc.port,
                         NULL, NULL, on_request, dev, MHD_OPTION_SOCK_ADDR, &address, MHD_OPTION_CONNECTION_LIMIT,
                         (unsigned)MOST_CONNECTIONS, MHD_OPTION_CONNECTION_TIMEOUT, (unsigned)IDLE_SECONDS,
                         MHD_OPTION_THREAD_STACK_SIZE, (size_t)THREAD_STACK_BYTES, MHD_OPTION_UNESCAPE_CALLBACK,
                         leave_encoded, NULL, MHD_OPTION_NOTIFY_COMPLETED, on_request_end, dev, MHD_OPTION_END);
    if (!dev->daemon) {
        return KARST_FAIL(error, KARST_IO_FAILED, CODE_LISTEN,
                          "cannot listen on 127.0.0.1:%u; the port is probably in use, so choose another",
                          (unsigned)dev->desc.port);
    }
    dev->port = MHD_get_daemon_info(dev->daemon, MHD_DAEMON_INFO_BIND_PORT)->port;
    return KARST_OK;
}

void karst_http_stop(karst_dev *dev) {
    uv_mutex_lock(&dev->lock);
    dev->stopping = true;
    uv_cond_broadcast(&dev->has_events);
    uv_mutex_unlock(&dev->lock);
    if (dev->daemon) {
        MHD_stop_daemon(dev->daemon);
    }
}
