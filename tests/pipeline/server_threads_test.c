/** The dev server, over real sockets. */
#include "karst/dev.h"
#include "pipeline/support/client.h"
#include "pipeline/support/projects.h"

#include <sys/socket.h>

static karst_dev *dev;
static uint16_t port;

static void serve(const char *options) {
    karst_project_desc project = karst_project_desc_default();
    project.options = options;
    karst_dev_desc desc = karst_dev_desc_default();
    desc.project = &project;
    desc.port = 0;
    karst_error error;
    assert_ok(karst_dev_open(&desc, &dev, &error), &error);
    port = karst_dev_port(dev);
}

static void settle(void) {
    karst_error error;
    assert_ok(karst_dev_settle(dev, &error), &error);
}

static int listen_for_events(void) {
    const int connection = connect_to(port);
    send_text(connection, "GET /@karst/events HTTP/1.1\r\nHost: localhost\r\n\r\n");
    return connection;
}

/** Hangs up with a reset, as a crashed program does. */
static void vanish(int connection) {
    const struct linger abrupt = {.l_onoff = 1};
    setsockopt(connection, SOL_SOCKET, SO_LINGER, &abrupt, sizeof abrupt);
    close(connection);
}

TEST(the_manifest_and_every_url_in_it_are_served_with_their_types) {
    static const char *const table[][3] = {
        {"a b.png", "/game/assets/a%20b.png", "image/png"},
#ifdef _WIN32 // It allows no question mark.
        {"#1/100%.json", "/game/assets/%231/100%25.json", "application/json"},
#else
        {"#1/what?100%.json", "/game/assets/%231/what%3F100%25.json", "application/json"},
#endif
        {"é+.wgsl", "/game/assets/%C3%A9+.wgsl?t=1", "text/wgsl"},
        {"a.r16", "/game/assets/a.r16", "application/octet-stream"},
        {"../node_modules/@ignifx/x/lib/x.wasm", "/game/static/x.wasm", "application/wasm"}};
    for (size_t i = 0; i < COUNT(table); i++) {
        write_text(text_of("assets/%s", table[i][0]), text_of("%zu", i));
    }
    write_text("assets/a.r16.meta.json", JSON({"publish" : false}));
    write_text("node_modules/@ignifx/x/package.json", JSON({"ignifx" : {"assets" : {"public" : ["lib/x.wasm"]}}}));
    const char *options = JSON({"base" : "/game/", "publicPath" : "static", "config" : {"a" : 1}});
    serve(options);
    for (size_t i = 0; i < COUNT(table); i++) {
        const reply answer = get(port, table[i][1], "");
        assert_string_equal(answer.body, text_of("%zu", i));
        assert_string_equal(header_of(answer, "Content-Type"), table[i][2]);
    }
    const reply manifest = get(port, "/game/assets.manifest.json?v=2", "");
    assert_string_equal(manifest.body, project_json(options, KARST_PROJECT_DEVELOPMENT_MANIFEST));
    assert_string_equal(header_of(manifest, "Content-Type"), "application/json");
    assert_contains(manifest.body, table[1][1]);
    assert_lacks(manifest.body, "a.r16");
    assert_int_equal(
        get(port, "/game/assets.manifest.json", text_of("If-None-Match: %s\r\n", header_of(manifest, "ETag"))).status,
        304);
    assert_string_equal(get(port, "/@karst/settings", "").body, "{\"a\":1}");
    assert_contains(get(port, "/game/@karst/problems", "").body, "IGX-0654");
    const reply missing = get(port, "/game/assets/missing.png", "");
    assert_int_equal(missing.status, 404);
    assert_contains(header_of(missing, "Content-Type"), "text/plain");
    karst_dev_close(dev);
}

TEST(an_entity_tag_holds_until_the_file_changes) {
    write_text("assets/a.txt", "abc");
    serve(NULL);
    const char *tag = header_of(get(port, "/assets/a.txt", ""), "ETag");
    assert_contains(tag, "\"" HASH_OF_ABC);
    const char *condition = text_of("If-None-Match: \"other\", W/%s\r\n", tag);
    const reply unchanged = get(port, "/assets/a.txt", condition);
    assert_int_equal(unchanged.status, 304);
    assert_string_equal(unchanged.body, "");
    assert_int_equal(get(port, "/assets/a.txt", text_of("If-Range: %s\r\nRange: bytes=1-\r\n", tag)).status, 206);
    write_text("assets/a.txt", "longer");
    assert_string_equal(get(port, "/assets/a.txt", condition).body, "longer");
    settle();
    assert_string_equal(get(port, "/assets/a.txt", text_of("If-Range: %s\r\nRange: bytes=1-\r\n", tag)).body, "longer");
    karst_dev_close(dev);
}

TEST(ranges_follow_the_standard) {
    write_text("assets/a.txt", "0123456789");
    write_text("assets/empty.txt", "");
    serve(NULL);
    static const struct {
        const char *range;
        int status;
        const char *body, *content_range;
    } table[] = {{"bytes=2-4", 206, "234", "bytes 2-4/10"},
                 {"bytes=7-", 206, "789", "bytes 7-9/10"},
                 {"bytes=-2", 206, "89", "bytes 8-9/10"},
                 {"bytes=9-99999999999999999999999", 206, "9", "bytes 9-9/10"},
                 {"bytes=-50", 206, "0123456789", "bytes 0-9/10"},
                 {"bytes=10-", 416, "", "bytes */10"},
                 {"bytes=-0", 416, "", "bytes */10"},
                 {"bytes=4-2", 200, "0123456789", ""},
                 {"bytes=0-1,4-5", 200, "0123456789", ""},
                 {"bytes=-", 200, "0123456789", ""},
                 {"bytes=", 200, "0123456789", ""},
                 {"lines=1-2", 200, "0123456789", ""}};
    for (size_t i = 0; i < COUNT(table); i++) {
        const reply answer = get(port, "/assets/a.txt", text_of("Range: %s\r\n", table[i].range));
        assert_int_equal(answer.status, table[i].status);
        assert_string_equal(answer.body, table[i].body);
        assert_string_equal(header_of(answer, "Content-Range"), table[i].content_range);
    }
    assert_int_equal(get(port, "/assets/empty.txt", "").status, 200);
    assert_int_equal(get(port, "/assets/empty.txt", "Range: bytes=0-\r\n").status, 416);
    const reply head = exchange(port, "HEAD /assets/a.txt HTTP/1.0\r\nHost: localhost\r\n\r\n");
    assert_string_equal(header_of(head, "Content-Length"), "10");
    assert_string_equal(head.body, "");
    karst_dev_close(dev);
}

TEST(the_private_folder_is_refused_in_every_spelling) {
    write_text(".ignifx/mcp.json", "secret");
    write_text("assets/.ignifx/mcp.json", "secret");
    serve(NULL);
    static const char *const spellings[] = {".ignifx",
                                            ".IGNIFX",
                                            "%2eignifx",
                                            "%252e%2569gnifx",
                                            "%25252525252525252525252541",
                                            ".ignifx.",
                                            ".ignifx%20.",
                                            ".ignifx::$INDEX_ALLOCATION",
                                            "IGNIFX~12",
                                            "%EF%BC%8Eignifx",
                                            ".%EF%BD%89gnifx",
                                            "x%5C.ignifx",
                                            "x%2F.ignifx",
                                            "x%3F.ignifx",
                                            "x%23.ignifx",
                                            "assets/../.ignifx",
                                            "assets/.ignifx",
                                            "@fs/x/.ignifx"};
    for (size_t i = 0; i < COUNT(spellings); i++) {
        const reply answer = get(port, text_of("/%s/mcp.json?raw", spellings[i]), "");
        require(answer.status == 404 && !answer.body[0], "%s gave %d %s", spellings[i], answer.status, answer.body);
        assert_string_equal(header_of(answer, "Cache-Control"), "no-store");
    }
    karst_dev_close(dev);
}

TEST(nothing_is_served_but_assets_even_before_a_new_link_is_noticed) {
    write_text(".ignifx/mcp.json", "secret");
    write_text("outside/b.txt", "secret");
    write_text("node_modules/@ignifx/x/package.json", "{}");
    write_text("assets/.env", "secret");
    write_text("assets/a.txt", "abc");
    write_text("assets/folder/b.txt", "abc");
    write_link("assets/a.txt.meta.json", "../.ignifx/mcp.json");
    write_link("assets/private.json", "../.ignifx/mcp.json");
    write_link("assets/linked-folder", "../outside");
    write_link("assets/link.txt", "a.txt");
    serve(NULL);
    assert_string_equal(get(port, "/assets/link.txt", "").body, "abc");
    write_link("assets/link.txt", "../.ignifx/mcp.json");
    remove_tree("assets/folder");
    write_link("assets/folder", "../outside");
    static const char *const targets[] = {"/@karst/viewer/../../../assets/a.txt",
                                          "/@karst/viewer/%2e%2e%2findex.html",
                                          "/assets/",
                                          "/outside/b.txt",
                                          "/assets/../outside/b.txt",
                                          "/assets/%2e%2e%2foutside/b.txt",
                                          "/assets/.env",
                                          "/node_modules/@ignifx/x/package.json",
                                          "/assets/a.txt.meta.json",
                                          "/assets/private.json",
                                          "/assets/a.txt%00.png",
                                          "/assets/linked-folder/b.txt",
                                          "/assets/link.txt",
                                          "/assets/folder/b.txt"};
    for (int noticed = 0; noticed < 2; noticed++) {
        for (size_t i = 0; i < COUNT(targets); i++) {
            require(get(port, targets[i], "").status == 404, "%s was served", targets[i]);
        }
        settle();
    }
    karst_dev_close(dev);
}

TEST(the_viewer_is_served_from_the_projects_own_package) {
    write_text("assets/a.txt", "abc");
    write_text("node_modules/karst-terrain/dist/site/index.html", "<p>viewer");
    write_text("node_modules/karst-terrain/dist/site/notes.txt", "notes");
    write_text("node_modules/karst-terrain/dist/index.js", "code");
    serve(NULL);
    assert_int_equal(get(port, "/", "").status, 302);
    assert_string_equal(get(port, "/@karst/viewer/", "").body, "<p>viewer");
    assert_non_null(strstr(get(port, "/@karst/manifest", "").body, "/assets/a.txt"));
    assert_int_equal(get(port, "/@karst/viewer/notes.txt", "").status, 404);
    assert_int_equal(get(port, "/@karst/viewer/../index.js", "").status, 404);
    karst_dev_close(dev);
}

TEST(a_foreign_host_is_refused_and_a_foreign_page_cannot_read) {
    write_text("assets/a.txt", "abc");
    serve(NULL);
    static const char *const own[] = {"localhost", "LOCALHOST:5170", "127.0.0.1:1",
                                      "[::1]",     "[::1]:80",       "game.localhost"};
    static const char *const foreign[] = {
        "evil.example", "localhost.evil.example",   "127.0.0.1.evil.example:80",      "",
        "notlocalhost", "localhost:1@evil.example", "localhost\r\nHost: evil.example"};
    const char *request = "GET /assets/a.txt HTTP/1.0\r\nHost: %s\r\n\r\n";
    for (size_t i = 0; i < COUNT(own); i++) {
        assert_int_equal(exchange(port, text_of(request, own[i])).status, 200);
    }
    for (size_t i = 0; i < COUNT(foreign); i++) {
        assert_int_equal(exchange(port, text_of(request, foreign[i])).status, 403);
    }
    assert_int_equal(exchange(port, "GET /@karst/events HTTP/1.0\r\n\r\n").status, 403);
    const char *allow = "Access-Control-Allow-Origin";
    assert_string_equal(header_of(get(port, "/assets/a.txt", "Origin: http://localhost:3000\r\n"), allow),
                        "http://localhost:3000");
    assert_string_equal(header_of(get(port, "/assets/a.txt", "Origin: https://evil.example\r\n"), allow), "");
    karst_dev_close(dev);
}

TEST(every_listener_hears_of_changes_and_of_errors_that_stand) {
    write_text("assets/a.json", "{}");
    serve(NULL);
    const int listeners[] = {listen_for_events(), listen_for_events()};
    for (size_t i = 0; i < COUNT(listeners); i++) {
        assert_contains(receive_until(listeners[i], "retry:"), "Content-Type: text/event-stream");
    }
    write_text("assets/a.json", "{");
    settle();
    for (size_t i = 0; i < COUNT(listeners); i++) {
        const char *heard = receive_until(listeners[i], "}]}\n\n");
        assert_contains(heard, "event: ignifx:asset-changed\ndata: "
                               "{\"address\":\"a.json\",\"kind\":\"changed\",\"url\":\"/assets/a.json\"}\n\n");
        assert_contains(heard, "event: error\ndata: {\"message\":\"1 problem:\\n  assets/a.json:1: ");
        assert_contains(heard, "\"stack\":\"\",\"plugin\":\"ignifx\"");
    }
    const int late = listen_for_events();
    receive_until(late, "IGX-0650");
    karst_dev_close(dev);
    receive_until(late, NULL);
    close(late), close(listeners[0]), close(listeners[1]);
}

TEST(malformed_requests_do_no_harm) {
    write_text("assets/a.txt", "abc");
    serve(NULL);
    assert_int_equal(exchange(port, "DELETE /assets/a.txt HTTP/1.0\r\nHost: localhost\r\n\r\n").status, 405);
    assert_int_equal(get(port, text_of("/%06000d", 0), "").status, 404);
    assert_int_not_equal(get(port, "/assets/a.txt", text_of("Long: %060000d\r\n", 0)).status, 200);
    static const char sample[] =
        "GET /assets/a%2etxt?x HTTP/1.1\r\nHost: localhost\r\nRange: bytes=1-2\r\nContent-Length: 2\r\n\r\nab";
    uint64_t seed = 3;
    for (int i = 0; i < 150; i++) {
        char request[sizeof sample];
        memcpy(request, sample, sizeof request);
        for (int edits = random_int(&seed, 1, 6); edits > 0; edits--) {
            request[random_int(&seed, 0, sizeof request - 2)] = (char)random_bits(&seed);
        }
        const int connection = connect_to(port);
        send_bytes(connection, request, sizeof request - 1);
        shutdown(connection, SHUT_WR);
        receive_until(connection, NULL);
        close(connection);
    }
    assert_string_equal(get(port, "/assets/a.txt", "").body, "abc");
    karst_dev_close(dev);
}

TEST(slow_and_vanishing_clients_hold_nobody_up) {
    write_text("assets/a.txt", "abc");
    write_text("assets/large.bin", "");
    assert_int_equal(truncate("assets/large.bin", 32 << 20), 0);
    serve(NULL);
    const char *download = "GET /assets/large.bin HTTP/1.1\r\nHost: localhost\r\n\r\n";
    int stalled[24];
    for (size_t i = 0; i < COUNT(stalled); i++) {
        stalled[i] = connect_to(port);
        send_text(stalled[i], i % 8 == 0 ? download : i % 2 ? "GET /assets/a.txt HTTP/1.1\r\nHo" : "");
        const int leaving = i % 2 ? listen_for_events() : connect_to(port);
        send_text(leaving, i % 2 ? "" : download);
        receive_until(leaving, "200");
        vanish(leaving);
    }
    const int listener = listen_for_events();
    receive_until(listener, "retry:");
    assert_int_equal(truncate("assets/large.bin", 0), 0);
    write_text("assets/a.txt", "new");
    settle();
    receive_until(listener, "a.txt");

    // A request that trickles in is answered, and its connection serves another.
    for (const char *byte = "st: localhost\r\n\r\n"; *byte; byte++) {
        send_bytes(stalled[1], byte, 1);
        usleep(1000);
    }
    receive_until(stalled[1], "\r\n\r\nnew");
    send_text(stalled[1], "GET /assets.manifest.json HTTP/1.1\r\nHost: localhost\r\n\r\n");
    receive_until(stalled[1], "large.bin");
    karst_dev_close(dev);
    close(listener);
    for (size_t i = 0; i < COUNT(stalled); i++) {
        close(stalled[i]);
    }
}

TEST(a_port_in_use_is_a_coded_error) {
    serve(NULL);
    karst_dev_desc desc = karst_dev_desc_default();
    desc.port = port;
    karst_dev *second;
    karst_error error;
    assert_int_equal(karst_dev_open(&desc, &second, &error), KARST_IO_FAILED);
    assert_string_equal(error.code, "KST-0507");
    karst_dev_close(dev);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        scratch_test(the_manifest_and_every_url_in_it_are_served_with_their_types),
        scratch_test(an_entity_tag_holds_until_the_file_changes),
        scratch_test(ranges_follow_the_standard),
        scratch_test(the_private_folder_is_refused_in_every_spelling),
        scratch_test(nothing_is_served_but_assets_even_before_a_new_link_is_noticed),
        scratch_test(the_viewer_is_served_from_the_projects_own_package),
        scratch_test(a_foreign_host_is_refused_and_a_foreign_page_cannot_read),
        scratch_test(every_listener_hears_of_changes_and_of_errors_that_stand),
        scratch_test(malformed_requests_do_no_harm),
        scratch_test(slow_and_vanishing_clients_hold_nobody_up),
        scratch_test(a_port_in_use_is_a_coded_error),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
