/** What the server and its clients say to each other over TCP. Numbers travel as 8 bytes, the lowest first. */
#ifndef MULTIPLAYER_WIRE_H
#define MULTIPLAYER_WIRE_H

#include <karst/error.h>
#include <netinet/in.h>

typedef enum intent_kind { INTENT_GO, INTENT_DIG } intent_kind;

/** From a client: what its player wants. Clients never send edits. */
typedef struct intent {
    intent_kind kind;
    karst_vec3 place;
} intent;

/** From the server: a tick's edits or a region's records, which a client decodes alike. */
typedef struct update {
    uint64_t hash; /**< Of the server's terrain, with these bytes applied. */
    size_t size;
    void *bytes; /**< The receiver frees them. */
} update;

/** Each is false when the other side has gone. */
bool send_intent(int peer, intent request);
bool receive_intent(int peer, intent *request);
bool send_update(int peer, update news);
bool receive_update(int peer, update *news);

/** On this machine alone: the example has no passwords. */
struct sockaddr_in loopback_address(const char *port);

/** Prints the error and ends the program, unless `status` is KARST_OK. */
void require(karst_status status, const karst_error *error);

#endif
