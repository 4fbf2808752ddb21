/* An HTTP server with a thread for each connection. It refuses requests that a web page made. */
#ifndef LP_NET_SERVER_H
#define LP_NET_SERVER_H

#include "net/relay.h"

typedef struct {
    void *data;
    lp_response *(*answer)(void *data, const lp_request *request);
    /* For a WebSocket handshake; may be NULL. */
    lp_relay *(*upgrade)(void *data, const lp_request *request, lp_error *err);
    void (*complain)(void *data, const char *message); /* about a request that was refused */
} lp_server_handlers;

typedef struct lp_server lp_server;

/* `address` is an IP address. Port 0 is any free one. */
lp_server *lp_server_start(const char *address, int port, lp_server_handlers handlers,
                           lp_error *err);

/* Waits for the handlers that are under way, and sends their answers. */
void lp_server_free(lp_server *server);

int lp_server_port(const lp_server *server);

/* Closes the port, and goes on serving the connections that are open. */
void lp_server_stop_listening(lp_server *server);

#endif
