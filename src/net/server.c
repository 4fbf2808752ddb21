#include "net/server.h"

#include "base/limits.h"
#include "base/text.h"
#include "os/latch.h"
#include "os/sockets.h"

#include <errno.h>
#include <fcntl.h>
#include <microhttpd.h>
#include <netdb.h>
#include <netinet/in.h>
#include <netinet/tcp.h>
#include <stdatomic.h>
#include <unistd.h>

enum { LAST_ANSWERS_MS = 2000 };

struct lp_server {
    struct MHD_Daemon *daemon;
    lp_server_handlers handlers;
    int listener, port;
    lp_latch stop;
    bool is_private;
    atomic_bool is_quiet;
    atomic_int unsent; /* answers that are being made or written */
};

typedef struct {
    lp_server *server;
    char *path;
    GString *body; /* NULL until the head has been read */
    bool too_large, is_answered;
    lp_relay *relay;
} exchange;

static void *begin_exchange(void *server, const char *path, struct MHD_Connection *connection)
{
    (void)connection;
    exchange *e = g_new0(exchange, 1);
    e->server = server;
    e->path = g_strdup(path);
    return e;
}

static void end_exchange(void *server, struct MHD_Connection *connection, void **state,
                         enum MHD_RequestTerminationCode code)
{
    (void)server, (void)connection, (void)code;
    exchange *e = g_steal_pointer(state);
    if (!e)
        return;
    e->server->unsent -= e->is_answered;
    if (e->body)
        g_string_free(e->body, true);
    lp_relay_free(e->relay);
    g_free(e->path);
    g_free(e);
}

static enum MHD_Result keep_header(void *lines, enum MHD_ValueKind kind, const char *name,
                                   const char *value)
{
    (void)kind;
    if (!lp_header_is_of_hop(name))
        g_ptr_array_add(lines, g_strconcat(name, ": ", value, NULL));
    return MHD_YES;
}

static bool names_loopback(const char *prefix, const char *header)
{
    g_autofree char *url = g_strconcat(prefix, header, NULL);
    g_autofree char *host = NULL;
    g_uri_split_network(url, G_URI_FLAGS_NONE, NULL, &host, NULL, NULL);
    return lp_host_is_loopback(host) || lp_text_equal(host, "0.0.0.0");
}

static const char *header_of(struct MHD_Connection *connection, const char *name)
{
    return MHD_lookup_connection_value(connection, MHD_HEADER_KIND, name);
}

/* A driver can run programs, so no page in any browser may reach it through limpet. */
static const char *find_fault(const exchange *e, struct MHD_Connection *connection, long *status)
{
    const char *host = header_of(connection, "Host"), *origin = header_of(connection, "Origin");
    *status = MHD_HTTP_FORBIDDEN;
    if (origin && !names_loopback("", origin))
        return "refused a request that a web page made";
    if (host && e->server->is_private && !names_loopback("http://", host))
        return "refused a request for another host";
    *status = e->too_large ? MHD_HTTP_CONTENT_TOO_LARGE : MHD_HTTP_BAD_REQUEST;
    if (e->too_large)
        return "refused a request larger than the limit of 256 MiB";
    return *e->path == '/' ? NULL : "refused a malformed request";
}
G_STATIC_ASSERT(LP_MAX_MESSAGE_BYTES == 256 * LP_MIB);

static enum MHD_Result queue(struct MHD_Connection *connection, long status,
                             struct MHD_Response *reply)
{
    enum MHD_Result result = MHD_queue_response(connection, (unsigned)status, reply);
    MHD_destroy_response(reply);
    return result;
}

static enum MHD_Result respond(struct MHD_Connection *connection, lp_response *taken)
{
    g_autoptr(lp_response) response = taken;
    struct MHD_Response *reply = MHD_create_response_from_buffer(
        response->body->len, response->body->str, MHD_RESPMEM_MUST_COPY);
    for (guint i = 0; i < response->headers->len; i += 2)
        MHD_add_response_header(reply, response->headers->pdata[i],
                                response->headers->pdata[i + 1]);
    if (!MHD_get_response_header(reply, "Cache-Control"))
        MHD_add_response_header(reply, "Cache-Control", "no-cache");
    return queue(connection, response->status, reply);
}

static void carry_messages(void *data, struct MHD_Connection *connection, void *state,
                           const char *early, size_t length, MHD_socket client,
                           struct MHD_UpgradeResponseHandle *handle)
{
    (void)connection, (void)state;
    exchange *e = data;
    setsockopt(client, IPPROTO_TCP, TCP_NODELAY, &(int){1}, sizeof(int));
    lp_relay_run(e->relay, client, early, length, e->server->stop.watched);
    MHD_upgrade_action(handle, MHD_UPGRADE_ACTION_CLOSE);
}

static enum MHD_Result upgrade(exchange *e, struct MHD_Connection *connection,
                               const lp_request *request)
{
    lp_error err;
    e->relay = e->server->handlers.upgrade(e->server->handlers.data, request, &err);
    if (!e->relay)
        return respond(connection,
                       lp_response_new(MHD_HTTP_BAD_GATEWAY, "text/plain", err.message));
    struct MHD_Response *reply = MHD_create_response_for_upgrade(carry_messages, e);
    static const char *const names[] = {"Upgrade", "Sec-WebSocket-Accept",
                                        "Sec-WebSocket-Protocol"};
    for (size_t i = 0; i < G_N_ELEMENTS(names); i++)
        if (lp_relay_header(e->relay, names[i]))
            MHD_add_response_header(reply, names[i], lp_relay_header(e->relay, names[i]));
    return queue(connection, MHD_HTTP_SWITCHING_PROTOCOLS, reply);
}

static enum MHD_Result serve(void *data, struct MHD_Connection *connection, const char *url,
                             const char *method, const char *version, const char *bytes,
                             size_t *length, void **state)
{
    (void)url, (void)version;
    const lp_server_handlers *handlers = &((lp_server *)data)->handlers;
    exchange *e = *state;
    if (!e->body) {
        e->body = g_string_new("");
        return MHD_YES;
    }
    if (*length) {
        e->too_large |= e->body->len + *length > LP_MAX_MESSAGE_BYTES;
        if (!e->too_large)
            g_string_append_len(e->body, bytes, (gssize)*length);
        *length = 0;
        return MHD_YES;
    }
    long status;
    const char *fault = find_fault(e, connection, &status);
    if (fault) {
        handlers->complain(handlers->data, fault);
        return respond(connection, lp_response_new(status, "text/plain", fault));
    }
    g_autoptr(GPtrArray) headers = g_ptr_array_new_null_terminated(8, g_free, true);
    MHD_get_connection_values(connection, MHD_HEADER_KIND, keep_header, headers);
    lp_request request = {method,       e->path,      (const char *const *)headers->pdata,
                          e->body->str, e->body->len, header_of(connection, "Host")};
    if (handlers->upgrade && header_of(connection, "Sec-WebSocket-Key"))
        return upgrade(e, connection, &request);
    e->is_answered = true;
    e->server->unsent++;
    return respond(connection, handlers->answer(handlers->data, &request));
}

static void log_fault(void *data, const char *format, va_list arguments)
{
    (void)arguments;
    const lp_server_handlers *handlers = &((lp_server *)data)->handlers;
    if (strstr(format, "Error processing request"))
        handlers->complain(handlers->data, "refused a malformed request");
    else if (strstr(format, "connection limit"))
        handlers->complain(handlers->data, "refused a connection past the limit of " G_STRINGIFY(
                                               LP_MAX_CONNECTIONS));
}

static int listen_on(const char *address, int port, lp_error *err)
{
    g_autofree char *service = g_strdup_printf("%d", port);
    struct addrinfo *place,
        wanted = {.ai_flags = AI_NUMERICHOST | AI_NUMERICSERV, .ai_socktype = SOCK_STREAM};
    if (port < 0 || port > UINT16_MAX || getaddrinfo(address, service, &wanted, &place) != 0) {
        lp_fail(err, LP_E_INPUT, "%s, port %d, is not an IP address and port", address, port);
        return -1;
    }
    int listener = lp_socket_open(place->ai_family, SOCK_STREAM, 0);
    fcntl(listener, F_SETFL, O_NONBLOCK);
    setsockopt(listener, SOL_SOCKET, SO_REUSEADDR, &(int){1}, sizeof(int));
    if (bind(listener, place->ai_addr, place->ai_addrlen) != 0 ||
        listen(listener, SOMAXCONN) != 0) {
        lp_fail(err, LP_E_IO, "cannot listen on %s, port %d: %s", address, port, g_strerror(errno));
        close(listener);
        listener = -1;
    }
    freeaddrinfo(place);
    return listener;
}

lp_server *lp_server_start(const char *address, int port, lp_server_handlers handlers,
                           lp_error *err)
{
    int listener = listen_on(address, port, err);
    if (listener < 0)
        return NULL;
    struct sockaddr_in6 bound = {0}; /* An IPv4 address has its port in the same place. */
    getsockname(listener, (struct sockaddr *)&bound, &(socklen_t){sizeof bound});
    lp_server *server = g_new0(lp_server, 1);
    server->handlers = handlers;
    server->listener = listener;
    server->port = ntohs(bound.sin6_port);
    server->stop = lp_latch_open();
    server->is_private = lp_host_is_loopback(address);
    server->daemon =
        MHD_start_daemon(MHD_USE_THREAD_PER_CONNECTION | MHD_USE_POLL_INTERNAL_THREAD |
                             MHD_USE_ITC | MHD_ALLOW_UPGRADE | MHD_USE_ERROR_LOG,
                         0, NULL, NULL, serve, server, MHD_OPTION_EXTERNAL_LOGGER, log_fault,
                         server, MHD_OPTION_LISTEN_SOCKET, listener, MHD_OPTION_URI_LOG_CALLBACK,
                         begin_exchange, server, MHD_OPTION_NOTIFY_COMPLETED, end_exchange, server,
                         MHD_OPTION_CONNECTION_LIMIT, (unsigned)LP_MAX_CONNECTIONS, MHD_OPTION_END);
    if (server->daemon)
        return server;
    lp_fail(err, LP_E_IO, "cannot start a server on port %d", server->port);
    lp_server_free(server);
    return NULL;
}

int lp_server_port(const lp_server *server)
{
    return server->port;
}

void lp_server_stop_listening(lp_server *server)
{
    if (!atomic_exchange(&server->is_quiet, true)) {
        MHD_quiesce_daemon(server->daemon);
        lp_socket_stop_listening(server->listener);
    }
}

void lp_server_free(lp_server *server)
{
    if (!server)
        return;
    lp_latch_raise(server->stop);
    if (server->daemon) {
        lp_server_stop_listening(server);
        /* The daemon would close their connections, and Selenium's quit() would raise. */
        for (int waited = 0; server->unsent > 0 && waited < LAST_ANSWERS_MS; waited++)
            g_usleep(1000);
        MHD_stop_daemon(server->daemon);
    }
    close(server->listener);
    lp_latch_close(server->stop);
    g_free(server);
}
