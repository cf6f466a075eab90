/** What the dev server lets the editor write, over real sockets. */
#include "karst/dev.h"
#include "pipeline/support/client.h"
#include "pipeline/support/projects.h"

/** From FIPS 180-4's examples. */
#define TAG_OF_ABC "If-Match: \"ba7816bf8f01cfea414140de5dae2223b00361a396177a9cb410ff61f20015ad\"\r\n"
#define OWN_PAGE "Host: localhost:1\r\nOrigin: http://localhost:1\r\n"

static karst_dev *dev;
static uint16_t port;
static const char *trusted; /**< The headers of the editor. */

static reply ask_for_token(const char *headers) {
    return exchange(port, text_of("POST /@karst/token HTTP/1.0\r\n%s\r\n", headers));
}

static void serve(void) {
    karst_dev_desc desc = karst_dev_desc_default();
    desc.port = 0;
    karst_error error;
    assert_ok(karst_dev_open(&desc, &dev, &error), &error);
    port = karst_dev_port(dev);
    trusted = text_of(OWN_PAGE "Karst-Token: %s\r\n", ask_for_token(OWN_PAGE).body);
}

static int put(const char *address, const char *headers, const char *tag, const char *body) {
    return exchange(port, text_of("PUT /@karst/files/%s HTTP/1.0\r\n%s%sContent-Length: %zu\r\n\r\n%s", address,
                                  headers, tag, strlen(body), body))
        .status;
}

TEST(a_file_is_replaced_only_while_it_is_as_the_editor_saw_it) {
    serve();
    assert_int_equal(put("a%20b.terrain.json", trusted, TAG_OF_ABC, "new"), 412);
    assert_int_equal(put("a%20b.terrain.json", trusted, "", "abc"), 204); // There was no asset root yet.
    assert_int_equal(put("a%20b.terrain.json", trusted, "", "second"), 412);
    assert_int_equal(put("a%20b.terrain.json", trusted, TAG_OF_ABC, "third"), 204);
    assert_int_equal(put("a%20b.terrain.json", trusted, TAG_OF_ABC, "fourth"), 412);
    assert_string_equal(read_file("assets/a b.terrain.json", NULL), "third");
    assert_int_equal(put("a%20b.terrain.sculpt", trusted, "", "strokes"), 204);
    assert_string_equal(files_under("assets"), "a b.terrain.json a b.terrain.sculpt ");
    write_text("assets/a b.terrain.sculpt", "abc");
    assert_int_equal(put("a%20b.terrain.sculpt", trusted, TAG_OF_ABC "Karst-Backup: yes\r\n", "fewer"), 204);
    assert_string_equal(read_file("assets/a b.terrain.sculpt.1.bak", NULL), "abc");
    karst_dev_close(dev);
}

TEST(only_the_servers_own_page_gets_the_token_and_only_the_token_writes) {
    write_text("assets/a.terrain.json", "abc");
    serve();
    const char *token = ask_for_token(OWN_PAGE).body;
    static const char *const strangers[] = {"Host: localhost:1\r\n", "Host: localhost:1\r\nOrigin: null\r\n",
                                            "Host: localhost:1\r\nOrigin: http://localhost:2\r\n",
                                            "Host: foreign.example\r\nOrigin: http://foreign.example\r\n"};
    for (size_t i = 0; i < COUNT(strangers); i++) {
        assert_lacks(ask_for_token(strangers[i]).body, token);
        const char *headers = text_of("%sKarst-Token: %s\r\n", strangers[i], token);
        assert_in_range(put("a.terrain.json", headers, TAG_OF_ABC, ""), 401, 403);
    }
    assert_lacks(get(port, "/@karst/token", "").body, token);
    assert_int_equal(put("a.terrain.json", OWN_PAGE, TAG_OF_ABC, ""), 401);
    karst_dev_close(dev);
    const char *earlier = trusted;
    serve();
    assert_int_equal(put("a.terrain.json", earlier, TAG_OF_ABC, ""), 401);
    assert_string_equal(read_file("assets/a.terrain.json", NULL), "abc");
    karst_dev_close(dev);
}

TEST(nothing_is_written_but_documents_and_their_sculpt_files_and_nothing_through_a_link) {
    write_text("outside/a.terrain.json", "abc");
    write_text("assets/.ignifx/a.terrain.json", "abc");
    write_text("assets/real/a.terrain.json", "abc");
    write_text("assets/a.json", "abc");
#ifndef _WIN32
    write_link("assets/folder", "../outside");
    write_link("assets/real/linked.terrain.json", "a.terrain.json");
    write_link("assets/real/a.terrain.sculpt", "../../outside/new");
#endif
    serve();
    const char *before = files_under(".");
    const char *const addresses[] = {"a.json",
                                     "a.terrain.json.meta.json",
                                     "alone.terrain.sculpt",
                                     "../a.terrain.json",
                                     "%2e%2e/outside/a.terrain.json",
                                     "real/../../outside/a.terrain.json",
                                     "..%5Coutside%5Ca.terrain.json",
                                     "/a.terrain.json",
                                     "c:a.terrain.json",
                                     ".ignifx/a.terrain.json",
                                     "real/.a.terrain.json",
                                     "real//a.terrain.json",
                                     "missing/a.terrain.json",
                                     "%ff.terrain.json",
                                     "folder/a.terrain.json",
                                     "",
#ifndef _WIN32
                                     "real/linked.terrain.json",
                                     "real/a.terrain.sculpt",
#endif
                                     text_of("%05000d.terrain.json", 0)};
    for (size_t i = 0; i < 2 * COUNT(addresses); i++) {
        const int status = put(addresses[i / 2], trusted, i % 2 ? TAG_OF_ABC : "", "new");
        require(status == 403, "%s gave %d", addresses[i / 2], status);
    }
    assert_string_equal(files_under("."), before);
    assert_string_equal(read_file("outside/a.terrain.json", NULL), "abc");
    assert_string_equal(read_file("assets/real/a.terrain.json", NULL), "abc");
    karst_dev_close(dev);
}

TEST(an_upload_that_breaks_off_or_is_too_large_changes_nothing) {
    write_text("assets/a.terrain.json", "abc");
    serve();
    const char *start = text_of("PUT /@karst/files/a.terrain.json HTTP/1.1\r\n%s" TAG_OF_ABC, trusted);
    const int connection = connect_to(port);
    send_text(connection, text_of("%sContent-Length: 100\r\n\r\nonly a part", start));
    close(connection);
    assert_int_equal(exchange(port, text_of("%sContent-Length: %d\r\n\r\n", start, (512 << 20) + 1)).status, 413);
    assert_int_equal(exchange(port, text_of("%sTransfer-Encoding: chunked\r\n\r\n", start)).status, 411);
    karst_dev_close(dev);
    assert_string_equal(read_file("assets/a.terrain.json", NULL), "abc");
}

int main(void) {
    const struct CMUnitTest tests[] = {
        scratch_test(a_file_is_replaced_only_while_it_is_as_the_editor_saw_it),
        scratch_test(only_the_servers_own_page_gets_the_token_and_only_the_token_writes),
        scratch_test(nothing_is_written_but_documents_and_their_sculpt_files_and_nothing_through_a_link),
        scratch_test(an_upload_that_breaks_off_or_is_too_large_changes_nothing),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
