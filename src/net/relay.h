/* Joins a client's WebSocket to a server's, and lets a filter take text messages out of either. */
#ifndef LP_NET_RELAY_H
#define LP_NET_RELAY_H

#include "net/client.h"

typedef struct lp_relay lp_relay;

typedef enum { LP_TO_SERVER, LP_TO_CLIENT } lp_direction;

typedef struct {
    void *data;
    /* Returns true to keep the message from its way. Must not block. */
    bool (*take)(void *data, lp_direction direction, const char *text);
    void (*release)(void *data); /* once no more messages will come */
} lp_relay_filter;

/* Repeats the client's handshake to `url`, whose scheme may be ws, wss, http or https. */
lp_relay *lp_relay_open(const char *url, const lp_request *handshake, lp_error *err);
void lp_relay_free(lp_relay *relay);

void lp_relay_set_filter(lp_relay *relay, lp_relay_filter filter);

/* A header of the server's answer to the handshake, or NULL. */
const char *lp_relay_header(const lp_relay *relay, const char *name);

/* Carries messages until either side closes, or `stop` can be read. `early` is what the client had
 * sent after its handshake. */
void lp_relay_run(lp_relay *relay, int client, const char *early, size_t length, int stop);

/* Any thread may send. */
bool lp_relay_send(lp_relay *relay, lp_direction direction, const char *text);

#endif
