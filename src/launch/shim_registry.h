/* Where driver shims register with a run: a Unix socket that carries JSON objects, each after
 * its length.
 *
 *   shim: {"port": N, "driver_port": N, "owner": PID}   run: {} once it listens, or {"error": ...}
 *   shim: {"error": ...}                                at any time, for the run to say
 *
 * The connection is the lease. When the shim's end closes, the run closes that port; when the run's
 * end closes, the shim ends its driver and browser. Neither can be orphaned by the other's death.
 */
#ifndef LP_LAUNCH_SHIM_REGISTRY_H
#define LP_LAUNCH_SHIM_REGISTRY_H

#include "proxy/gateway.h"

typedef struct lp_shim_registry lp_shim_registry;

/* Each shim gets an endpoint with these options. It leads to the shim's driver, unless the options
 * have an upstream. */
lp_shim_registry *lp_shim_registry_open(const char *path, const lp_endpoint_options *options,
                                        lp_gateway *gateway, lp_error *err);

/* Returns when every driver has ended. */
void lp_shim_registry_free(lp_shim_registry *registry);
G_DEFINE_AUTOPTR_CLEANUP_FUNC(lp_shim_registry, lp_shim_registry_free)

/* For both ends. A shim gets its connection from lp_socket_connect_local. */
void lp_shim_registry_send(int connection, json_object *message);
json_object *lp_shim_registry_receive(int connection); /* NULL once the other end has closed */

#endif
