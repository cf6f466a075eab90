#include "wire.h"

#include <arpa/inet.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <sys/socket.h>

static bool send_bytes(int peer, const void *bytes, size_t size) {
    return send(peer, bytes, size, MSG_NOSIGNAL) == (ssize_t)size;
}

static bool receive_bytes(int peer, void *bytes, size_t size) {
    return recv(peer, bytes, size, MSG_WAITALL) == (ssize_t)size;
}

/** Every message starts with four numbers. */
static bool send_numbers(int peer, const uint64_t numbers[4]) {
    uint8_t bytes[32];
    for (size_t i = 0; i < sizeof bytes; i++) {
        bytes[i] = (uint8_t)(numbers[i / 8] >> i % 8 * 8);
    }
    return send_bytes(peer, bytes, sizeof bytes);
}

static bool receive_numbers(int peer, uint64_t numbers[4]) {
    uint8_t bytes[32] = {0};
    const bool arrived = receive_bytes(peer, bytes, sizeof bytes);
    for (size_t i = sizeof bytes; i-- > 0;) {
        numbers[i / 8] = numbers[i / 8] << 8 | bytes[i];
    }
    return arrived;
}

bool send_intent(int peer, intent request) {
    uint64_t numbers[4] = {request.kind};
    memcpy(numbers + 1, &request.place, sizeof request.place);
    return send_numbers(peer, numbers);
}

bool receive_intent(int peer, intent *request) {
    uint64_t numbers[4] = {0};
    const bool arrived = receive_numbers(peer, numbers);
    request->kind = numbers[0] == INTENT_DIG ? INTENT_DIG : INTENT_GO;
    memcpy(&request->place, numbers + 1, sizeof request->place);
    return arrived;
}

bool send_update(int peer, update news) {
    return send_numbers(peer, (uint64_t[4]){news.hash, news.size}) && send_bytes(peer, news.bytes, news.size);
}

bool receive_update(int peer, update *news) {
    uint64_t numbers[4] = {0};
    const bool arrived = receive_numbers(peer, numbers);
    *news = (update){numbers[0], (size_t)numbers[1], arrived ? malloc((size_t)numbers[1]) : NULL};
    return news->bytes && receive_bytes(peer, news->bytes, news->size);
}

struct sockaddr_in loopback_address(const char *port) {
    return (struct sockaddr_in){.sin_family = AF_INET,
                                .sin_port = htons((uint16_t)strtoul(port, NULL, 10)),
                                .sin_addr = {htonl(INADDR_LOOPBACK)}};
}

void require(karst_status status, const karst_error *error) {
    if (status != KARST_OK) {
        char text[KARST_ERROR_TEXT_SIZE];
        fprintf(stderr, "%s\n", karst_error_format(error, text, sizeof text));
        exit(EXIT_FAILURE);
    }
}
