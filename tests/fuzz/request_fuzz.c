/**
 * A request to the dev server, with no socket: a line each for the path, Host, Range, If-Range and If-None-Match.
 * Whatever it asks, the only files that may be sent are the one published asset and the viewer's page.
 */
#include "support/connection.h"
#include "support/scratch.h"

static const char *const HEADERS[] = {"Host", "Range", "If-Range", "If-None-Match", NULL};

static karst_dev *dev;

static void stop(void) {
    karst_dev_close(dev);
    leave_scratch(NULL);
}

/** The files that must stay hidden have other sizes than those that may be sent. */
static void start(void) {
    promise(enter_scratch(NULL) == 0);
    write_text("assets/caf\xC3\xA9 a/b.txt", "abc");
    write_text("node_modules/karst-terrain/dist/site/index.html", "<p>");
    write_text("node_modules/karst-terrain/dist/index.html", "hidden");
    write_text("assets/.ignifx/b.txt", "hidden");
    write_text("assets/.b.txt", "hidden");
    write_text(".ignifx/b.txt", "hidden");
    write_text("b.txt", "hidden");
    karst_dev_desc desc = karst_dev_desc_default();
    desc.serve = false;
    promise(karst_dev_open(&desc, &dev, NULL) == KARST_OK && atexit(stop) == 0);
}

static void check_file(const karst_answer *answer) {
    // SHA-256 of "abc", from FIPS 180-2. The viewer's files are tagged with their size.
    const char *tag = MHD_get_response_header(answer->response, "ETag");
    promise(karst_starts_with(tag, "\"ba7816bf8f01cfea") || karst_starts_with(tag, "\"3-"));
    const char *range = MHD_get_response_header(answer->response, "Content-Range");
    promise(!range == (answer->status != MHD_HTTP_PARTIAL_CONTENT));
    promise(!range || (strlen(range) == strlen("bytes 0-2/3") && range[6] <= range[8] && range[8] <= '2'));
}

int LLVMFuzzerTestOneInput(const uint8_t *data, size_t size) {
    if (!dev) {
        start();
    }
    char *text = exact_copy(data, size, 1), *rest = text;
    const char *url = strsep(&rest, "\n");
    struct MHD_Connection connection = connection_of(HEADERS, &rest);
    const karst_answer answer = karst_http_route(dev, &connection, url);
    promise(answer.response && (connection.values[0] || answer.status == MHD_HTTP_FORBIDDEN));
    if (MHD_get_response_header(answer.response, "Accept-Ranges")) {
        check_file(&answer);
    }
    MHD_destroy_response(answer.response);
    free(text);
    return 0;
}
