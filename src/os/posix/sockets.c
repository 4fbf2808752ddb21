#include "os/sockets.h"

#include "os/system.h"

#include <fcntl.h>
#include <glib.h>
#include <unistd.h>

/* A program that another thread starts just before this still inherits it. */
static int keep_private(int socket)
{
    if (socket >= 0)
        fcntl(socket, F_SETFD, FD_CLOEXEC);
    return socket;
}

int lp_socket_open(int family, int type, int protocol)
{
    return keep_private(socket(family, type, protocol));
}

bool lp_socket_open_pair(int ends[2])
{
    if (socketpair(AF_UNIX, SOCK_STREAM, 0, ends) != 0)
        return false;
    keep_private(ends[0]);
    keep_private(ends[1]);
    return true;
}

int lp_socket_accept(int listener)
{
    return keep_private(accept(listener, NULL, NULL));
}

/* Goes through a link in /tmp, since TMPDIR is usually what made the path long. */
bool lp_system_use_long_address(int socket, const char *path, lp_address_use *use)
{
    char folder[] = "/tmp/limpet-XXXXXX";
    if (!g_mkdtemp(folder))
        return false;
    g_autofree char *parent = g_path_get_dirname(path), *name = g_path_get_basename(path);
    g_autofree char *target = g_canonicalize_filename(parent, NULL);
    g_autofree char *link = g_build_filename(folder, "to", NULL);
    g_autofree char *way = g_build_filename(link, name, NULL);
    bool used = symlink(target, link) == 0 && lp_socket_use_address(socket, way, use);
    unlink(link);
    rmdir(folder);
    return used;
}
