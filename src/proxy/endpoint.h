/* A WebDriver endpoint in front of a real one. */
#ifndef LP_PROXY_ENDPOINT_H
#define LP_PROXY_ENDPOINT_H

#include "heal/running_tests.h"

#include "heal/run.h"
#include "net/relay.h"

typedef struct {
    const char *upstream;       /* a URL */
    const char *address;        /* to listen on; or NULL, if another server hands it its requests */
    const char *mount;          /* the path under which that one serves it, or NULL */
    const char *const *headers; /* that the upstream needs on limpet's own requests, or NULL */
    int port;                   /* or 0 for any */
    bool owns_driver;           /* the upstream is one suite's own driver, which it may shut down */
    bool is_shim;               /* a client will ask the endpoint itself to shut down */
    pid_t owner;                /* the process that asked for it, or 0 */
    lp_running_tests *running_tests; /* or NULL */

    const lp_run_options *run_options;
    lp_run *run; /* of every session; or NULL, and each session is a run of its own */
    void (*finish_run)(lp_run *run, void *data); /* for those, as the session ends */
    void *data;
} lp_endpoint_options;

typedef struct lp_endpoint lp_endpoint;

lp_endpoint *lp_endpoint_start(const lp_endpoint_options *options, lp_error *err);
void lp_endpoint_free(lp_endpoint *endpoint);
G_DEFINE_AUTOPTR_CLEANUP_FUNC(lp_endpoint, lp_endpoint_free)

int lp_endpoint_port(const lp_endpoint *endpoint);

/* For one that does not listen. `thread` is the owner's that sent the request. */
lp_response *lp_endpoint_send(lp_endpoint *endpoint, const lp_request *request, int thread,
                              lp_error *err);
lp_relay *lp_endpoint_open_socket(lp_endpoint *endpoint, const lp_request *request, lp_error *err);
/* Makes requests fail, those under way too. */
void lp_endpoint_cancel(lp_endpoint *endpoint);

/* The path up to the session's id, or NULL. */
char *lp_session_path_of(const char *path);

/* Fails if the upstream answers, and is no WebDriver endpoint. It may yet be starting. */
bool lp_endpoint_check_upstream(lp_endpoint *endpoint, lp_error *err);

#endif
