#include "os/sockets.h"

#include "os/system.h"

#include <fcntl.h>
#include <glib.h>
#include <unistd.h>

int lp_socket_open(int family, int type, int protocol)
{
    return socket(family, type | SOCK_CLOEXEC, protocol);
}

bool lp_socket_open_pair(int ends[2])
{
    return socketpair(AF_UNIX, SOCK_STREAM | SOCK_CLOEXEC, 0, ends) == 0;
}

int lp_socket_accept(int listener)
{
    return accept4(listener, NULL, NULL, SOCK_CLOEXEC);
}

bool lp_system_use_long_address(int socket, const char *path, lp_address_use *use)
{
    g_autofree char *parent = g_path_get_dirname(path), *name = g_path_get_basename(path);
    int folder = open(parent, O_PATH | O_CLOEXEC);
    g_autofree char *way = g_strdup_printf("/proc/self/fd/%d/%s", folder, name);
    bool used = lp_socket_use_address(socket, way, use);
    close(folder);
    return used;
}
