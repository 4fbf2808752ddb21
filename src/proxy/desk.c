#include "proxy/desk.h"

#include <errno.h>
#include <fcntl.h>
#include <poll.h>
#include <sys/eventfd.h>
#include <sys/socket.h>
#include <sys/un.h>
#include <unistd.h>

enum { LEAVE_MS = 10000 };

struct lp_desk {
    lp_endpoint_options options;
    int listener, stop;
    GThread *acceptor;
    GThreadPool *hosts; /* a thread for each shim */
};

/* Reaches the socket through its folder, since an address holds only 107 bytes of path. */
static int open_socket(const char *path, bool listens)
{
    g_autofree char *parent = g_path_get_dirname(path), *name = g_path_get_basename(path);
    int folder = open(parent, O_PATH | O_CLOEXEC);
    struct sockaddr_un address = {.sun_family = AF_UNIX};
    if (g_strlcpy(address.sun_path, path, sizeof address.sun_path) >= sizeof address.sun_path)
        g_snprintf(address.sun_path, sizeof address.sun_path, "/proc/self/fd/%d/%s", folder, name);
    int end = socket(AF_UNIX, SOCK_SEQPACKET | SOCK_CLOEXEC, 0);
    bool opened = listens ? bind(end, (struct sockaddr *)&address, sizeof address) == 0 &&
                                listen(end, SOMAXCONN) == 0
                          : connect(end, (struct sockaddr *)&address, sizeof address) == 0;
    close(folder);
    if (!opened)
        close(end);
    return opened ? end : -1;
}

int lp_desk_connect(const char *path)
{
    return open_socket(path, false);
}

void lp_desk_send(int connection, json_object *message)
{
    const char *text = lp_json_text(message);
    send(connection, text, strlen(text), MSG_NOSIGNAL);
}

json_object *lp_desk_receive(int connection)
{
    char bytes[4096];
    ssize_t count = recv(connection, bytes, sizeof bytes, 0);
    return count > 0 ? lp_json_parse(bytes, (size_t)count, NULL) : NULL;
}

/* False if the desk is closing. */
static bool await(const lp_desk *desk, int socket)
{
    struct pollfd watched[] = {{socket, POLLIN, 0}, {desk->stop, POLLIN, 0}};
    return poll(watched, G_N_ELEMENTS(watched), -1) > 0 && watched[0].revents;
}

static lp_endpoint *check_in(const lp_desk *desk, int connection, json_object *message)
{
    lp_endpoint_options options = desk->options;
    g_autofree char *driver = g_strdup_printf(
        "http://127.0.0.1:%d", json_object_get_int(lp_json_member(message, "driver_port")));
    options.is_shim = true;
    options.owns_driver = !options.upstream;
    options.upstream = options.owns_driver ? driver : options.upstream;
    options.port = json_object_get_int(lp_json_member(message, "port"));
    options.owner = json_object_get_int(lp_json_member(message, "owner"));
    lp_error err;
    lp_endpoint *endpoint = lp_endpoint_start(&options, &err);
    g_autoptr(json_object) reply = lp_json_with("error", endpoint ? NULL : err.message);
    lp_json_set_int(reply, "port", endpoint ? lp_endpoint_port(endpoint) : 0);
    lp_desk_send(connection, reply);
    return endpoint;
}

/* False once the shim has gone. */
static bool hear(const lp_desk *desk, int connection, lp_endpoint **endpoint)
{
    g_autoptr(json_object) message = lp_desk_receive(connection);
    if (lp_json_string(message, "error"))
        lp_run_warn(desk->options.run, lp_json_string(message, "error"));
    else if (message && !*endpoint)
        *endpoint = check_in(desk, connection, message);
    return message;
}

static void host_shim(void *item, void *data)
{
    const lp_desk *desk = data;
    int connection = GPOINTER_TO_INT(item) - 1;
    g_autoptr(lp_endpoint) endpoint = NULL;
    while (await(desk, connection) && hear(desk, connection, &endpoint))
        continue;
    shutdown(connection, SHUT_WR);
    while (poll(&(struct pollfd){connection, POLLIN, 0}, 1, LEAVE_MS) > 0 &&
           hear(desk, connection, &endpoint))
        continue;
    close(connection);
}

static void *accept_shims(void *data)
{
    lp_desk *desk = data;
    while (await(desk, desk->listener)) {
        int connection = accept4(desk->listener, NULL, NULL, SOCK_CLOEXEC);
        if (connection >= 0)
            g_thread_pool_push(desk->hosts, GINT_TO_POINTER(connection + 1), NULL);
    }
    return NULL;
}

lp_desk *lp_desk_open(const char *path, const lp_endpoint_options *options, lp_error *err)
{
    int listener = open_socket(path, true);
    if (listener < 0) {
        lp_fail(err, LP_E_IO, "cannot listen on %s: %s", path, g_strerror(errno));
        return NULL;
    }
    lp_desk *desk = g_new(lp_desk, 1);
    *desk = (lp_desk){*options, listener, eventfd(0, EFD_CLOEXEC),
                      .hosts = g_thread_pool_new(host_shim, desk, -1, false, NULL)};
    desk->acceptor = g_thread_new("desk", accept_shims, desk);
    return desk;
}

void lp_desk_free(lp_desk *desk)
{
    if (!desk)
        return;
    eventfd_write(desk->stop, 1);
    g_thread_join(desk->acceptor);
    close(desk->listener);
    g_thread_pool_free(desk->hosts, false, true);
    close(desk->stop);
    g_free(desk);
}
