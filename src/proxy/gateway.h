/* The way through limpet for WebDriver clients that an adapter has hooked. The suite finds, starts
 * or names its driver as it would alone, and the adapter sends each request here with that address.
 * docs/bridge.md defines the route. Any thread may use it. */
#ifndef LP_PROXY_GATEWAY_H
#define LP_PROXY_GATEWAY_H

#include "proxy/endpoint.h"

typedef struct lp_gateway lp_gateway;

/* Each session gets an endpoint with these options. `mount` is the path that leads here. */
lp_gateway *lp_gateway_new(const lp_endpoint_options *options, const char *mount);
/* Makes the requests under way fail, so that their server can stop. */
void lp_gateway_cancel(lp_gateway *gateway);
void lp_gateway_free(lp_gateway *gateway);

/* One of limpet's own endpoints listens on this port, so a session goes to its `upstream` instead,
 * and is watched once. NULL when it has closed. */
void lp_gateway_bypass(lp_gateway *gateway, int port, const char *upstream);

/* The request's path starts with the mount. */
lp_response *lp_gateway_answer(lp_gateway *gateway, const lp_request *request);
lp_relay *lp_gateway_open_socket(lp_gateway *gateway, const lp_request *request, lp_error *err);

/* How many sessions have begun here. */
int lp_gateway_count_sessions(lp_gateway *gateway);

#endif
