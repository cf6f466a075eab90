#include "pipeline/support/client.h"

#include <arpa/inet.h>
#include <errno.h>
#include <sys/socket.h>
#include <sys/time.h>
#include <time.h>
#include <unistd.h>

enum { PATIENCE_SECONDS = 20, LONGEST_REPLY = 1 << 18 };

int connect_to(uint16_t port) {
    const int connection = socket(AF_INET, SOCK_STREAM, 0);
    require(connection >= 0, "cannot make a socket");
    const struct timeval patience = {.tv_sec = PATIENCE_SECONDS};
    setsockopt(connection, SOL_SOCKET, SO_RCVTIMEO, &patience, sizeof patience);
    setsockopt(connection, SOL_SOCKET, SO_SNDTIMEO, &patience, sizeof patience);
    const struct sockaddr_in address = {
        .sin_family = AF_INET, .sin_port = htons(port), .sin_addr.s_addr = htonl(INADDR_LOOPBACK)};
    assert_int_equal(connect(connection, (const struct sockaddr *)&address, sizeof address), 0);
    return connection;
}

void send_bytes(int connection, const void *bytes, size_t size) {
    send(connection, bytes, size, MSG_NOSIGNAL);
}

void send_text(int connection, const char *text) {
    send_bytes(connection, text, strlen(text));
}

const char *receive_until(int connection, const char *part) {
    static char text[LONGEST_REPLY + 1];
    text[0] = '\0';
    const time_t deadline = time(NULL) + PATIENCE_SECONDS;
    for (size_t length = 0; !part || !strstr(text, part);) {
        const ssize_t count = recv(connection, text + length, LONGEST_REPLY - length, 0);
        if (!part && (count == 0 || (count < 0 && errno == ECONNRESET))) {
            break;
        }
        require(count > 0 && time(NULL) < deadline, "waited in vain for %s after: %s", part ? part : "the end", text);
        length += (size_t)count;
        text[length] = '\0';
    }
    return text_of("%s", text);
}

reply exchange(uint16_t port, const char *request) {
    const int connection = connect_to(port);
    send_text(connection, request);
    const char *text = receive_until(connection, NULL), *gap = strstr(text, "\r\n\r\n");
    close(connection);
    if (!gap) {
        return (reply){0, "", ""};
    }
    return (reply){(int)strtol(text + strlen("HTTP/1.1"), NULL, 10), text_of("%.*s", (int)(gap + 2 - text), text),
                   gap + 4};
}

reply get(uint16_t port, const char *target, const char *headers) {
    return exchange(
        port, text_of("GET %s HTTP/1.1\r\nHost: 127.0.0.1:%u\r\nConnection: close\r\n%s\r\n", target, port, headers));
}

const char *header_of(reply answer, const char *name) {
    const char *start = text_of("\r\n%s: ", name), *line = strstr(answer.head, start);
    const char *value = line ? line + strlen(start) : "";
    return text_of("%.*s", (int)strcspn(value, "\r"), value);
}
