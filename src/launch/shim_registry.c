#include "launch/shim_registry.h"

#include "os/latch.h"
#include "os/sockets.h"

#include <errno.h>
#include <poll.h>
#include <unistd.h>

enum { LEAVE_MS = 10000, MAX_MESSAGE_BYTES = 4096 };

struct lp_shim_registry {
    lp_endpoint_options options;
    lp_gateway *gateway;
    int listener;
    lp_latch stop;
    GThread *acceptor;
    GThreadPool *threads; /* one for each shim */
};

void lp_shim_registry_send(int connection, json_object *message)
{
    const char *text = lp_json_text(message);
    size_t length = strlen(text);
    if (lp_socket_send_all(connection, &length, sizeof length))
        lp_socket_send_all(connection, text, length);
}

json_object *lp_shim_registry_receive(int connection)
{
    char bytes[MAX_MESSAGE_BYTES];
    size_t length = 0;
    bool arrived = lp_socket_receive_all(connection, &length, sizeof length) &&
                   length <= sizeof bytes && lp_socket_receive_all(connection, bytes, length);
    return arrived ? lp_json_parse(bytes, length, NULL) : NULL;
}

/* False if the registry is closing. */
static bool await(const lp_shim_registry *registry, int socket)
{
    struct pollfd watched[] = {{socket, POLLIN, 0}, {registry->stop.watched, POLLIN, 0}};
    return poll(watched, G_N_ELEMENTS(watched), -1) > 0 && watched[0].revents;
}

static lp_endpoint *register_shim(const lp_shim_registry *registry, int connection,
                                  json_object *message)
{
    lp_endpoint_options options = registry->options;
    g_autofree char *driver = g_strdup_printf(
        "http://127.0.0.1:%d", json_object_get_int(lp_json_member(message, "driver_port")));
    options.is_shim = true;
    options.owns_driver = !options.upstream;
    options.upstream = options.owns_driver ? driver : options.upstream;
    options.port = json_object_get_int(lp_json_member(message, "port"));
    options.owner = json_object_get_int(lp_json_member(message, "owner"));
    lp_error err;
    lp_endpoint *endpoint = lp_endpoint_start(&options, &err);
    if (endpoint)
        lp_gateway_bypass(registry->gateway, lp_endpoint_port(endpoint), options.upstream);
    g_autoptr(json_object) reply = lp_json_with("error", endpoint ? NULL : err.message);
    lp_json_set_int(reply, "port", endpoint ? lp_endpoint_port(endpoint) : 0);
    lp_shim_registry_send(connection, reply);
    return endpoint;
}

/* False once the shim has gone. */
static bool hear(const lp_shim_registry *registry, int connection, lp_endpoint **endpoint)
{
    g_autoptr(json_object) message = lp_shim_registry_receive(connection);
    if (lp_json_string(message, "error"))
        lp_run_warn(registry->options.run, lp_json_string(message, "error"));
    else if (message && !*endpoint)
        *endpoint = register_shim(registry, connection, message);
    return message;
}

static void serve_shim(void *item, void *data)
{
    const lp_shim_registry *registry = data;
    int connection = GPOINTER_TO_INT(item) - 1;
    g_autoptr(lp_endpoint) endpoint = NULL;
    while (await(registry, connection) && hear(registry, connection, &endpoint))
        continue;
    shutdown(connection, SHUT_WR);
    while (poll(&(struct pollfd){connection, POLLIN, 0}, 1, LEAVE_MS) > 0 &&
           hear(registry, connection, &endpoint))
        continue;
    if (endpoint)
        lp_gateway_bypass(registry->gateway, lp_endpoint_port(endpoint), NULL);
    close(connection);
}

static void *accept_shims(void *data)
{
    lp_shim_registry *registry = data;
    while (await(registry, registry->listener)) {
        int connection = lp_socket_accept(registry->listener);
        if (connection >= 0)
            g_thread_pool_push(registry->threads, GINT_TO_POINTER(connection + 1), NULL);
    }
    return NULL;
}

lp_shim_registry *lp_shim_registry_open(const char *path, const lp_endpoint_options *options,
                                        lp_gateway *gateway, lp_error *err)
{
    int listener = lp_socket_listen_local(path);
    if (listener < 0) {
        lp_fail(err, LP_E_IO, "cannot listen on %s: %s", path, g_strerror(errno));
        return NULL;
    }
    lp_shim_registry *registry = g_new(lp_shim_registry, 1);
    *registry =
        (lp_shim_registry){*options, gateway, listener, lp_latch_open(),
                           .threads = g_thread_pool_new(serve_shim, registry, -1, false, NULL)};
    registry->acceptor = g_thread_new("shims", accept_shims, registry);
    return registry;
}

void lp_shim_registry_free(lp_shim_registry *registry)
{
    if (!registry)
        return;
    lp_latch_raise(registry->stop);
    g_thread_join(registry->acceptor);
    close(registry->listener);
    g_thread_pool_free(registry->threads, false, true);
    lp_latch_close(registry->stop);
    g_free(registry);
}
