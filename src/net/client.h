/* Requests to one HTTP server, over connections that stay open. Any thread may use a client. */
#ifndef LP_NET_CLIENT_H
#define LP_NET_CLIENT_H

#include "base/error.h"

#include <curl/curl.h>

typedef struct {
    long status;
    GPtrArray *headers; /* a name, its value, and so on; none that belongs to one hop */
    GString *body;
} lp_response;

lp_response *lp_response_new(long status, const char *content_type, const char *body);
void lp_response_add_header(lp_response *response, const char *name, const char *value);
void lp_response_free(lp_response *response);
G_DEFINE_AUTOPTR_CLEANUP_FUNC(lp_response, lp_response_free)

typedef struct {
    const char *method;
    const char *path;           /* with its query, as on the wire */
    const char *const *headers; /* "Name: value" lines up to a NULL, or NULL */
    const char *body;
    size_t length;
    const char *host; /* that a server was asked for, or NULL */
} lp_request;

/* The value of a header, or NULL. */
const char *lp_request_header(const lp_request *request, const char *name);

/* Whether a header says something of one connection only, and is not passed on. */
bool lp_header_is_of_hop(const char *name);

typedef struct lp_client lp_client;

/* `base` is an http or https URL, and may hold a path and credentials. */
lp_client *lp_client_new(const char *base, lp_error *err);
void lp_client_free(lp_client *client);
G_DEFINE_AUTOPTR_CLEANUP_FUNC(lp_client, lp_client_free)

/* For every request that has no headers of its own. Call it before the first. */
void lp_client_set_headers(lp_client *client, const char *const *headers);

/* The base without its credentials, for messages. */
const char *lp_client_name(const lp_client *client);

/* The base as given. */
const char *lp_client_base(const lp_client *client);

/* `url`, with the client's credentials if it is on the same server, as a Grid's WebSocket is. */
char *lp_client_lend_login(const lp_client *client, const char *url);

/* Waits as long as the server takes, unless the client is cancelled. Follows no redirect. */
lp_response *lp_client_send(lp_client *client, const lp_request *request, lp_error *err);

/* Makes requests fail, those under way too. */
void lp_client_cancel(lp_client *client);

/* A handle for a server that the user chose: it connects within a limit, and to loopback without
 * a proxy. */
CURL *lp_client_new_handle(const char *host);

/* Whether a host name, or an address with or without brackets, is this machine's loopback. */
bool lp_host_is_loopback(const char *host);

#endif
