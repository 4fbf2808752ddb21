/* The bridge: the HTTP API at LIMPET_CONTROL, through which code inside a test runner talks to a
 * run. docs/bridge.md defines it. It knows no client, and leaves every decision to heal/. */
#ifndef LP_BRIDGE_SERVER_H
#define LP_BRIDGE_SERVER_H

#include "proxy/gateway.h"

/* Raise it when a request or an answer changes its meaning. */
enum { LP_BRIDGE_VERSION = 1 };

typedef struct lp_bridge lp_bridge;

/* The options have the run and its tests, and are those of the sessions at its gateway. */
lp_bridge *lp_bridge_start(const lp_endpoint_options *options, lp_error *err);
void lp_bridge_free(lp_bridge *control);
G_DEFINE_AUTOPTR_CLEANUP_FUNC(lp_bridge, lp_bridge_free)

/* It ends in a token that only the suite is told. */
const char *lp_bridge_url(const lp_bridge *control);

lp_gateway *lp_bridge_gateway(const lp_bridge *bridge);

#endif
