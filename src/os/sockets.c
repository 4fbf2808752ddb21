#include "os/sockets.h"

#include <errno.h>
#include <fcntl.h>
#include <glib.h>
#include <sys/un.h>
#include <unistd.h>

int lp_socket_open(int family, int type, int protocol)
{
    return socket(family, type | SOCK_CLOEXEC, protocol);
}

bool lp_socket_open_pair(int ends[2])
{
    return socketpair(AF_UNIX, SOCK_STREAM | SOCK_CLOEXEC, 0, ends) == 0;
}

/* Reaches the socket through its folder, since an address holds only 107 bytes of path. */
static int open_local(const char *path, bool listens)
{
    g_autofree char *parent = g_path_get_dirname(path), *name = g_path_get_basename(path);
    int folder = open(parent, O_PATH | O_CLOEXEC);
    struct sockaddr_un address = {.sun_family = AF_UNIX};
    if (g_strlcpy(address.sun_path, path, sizeof address.sun_path) >= sizeof address.sun_path)
        g_snprintf(address.sun_path, sizeof address.sun_path, "/proc/self/fd/%d/%s", folder, name);
    int end = lp_socket_open(AF_UNIX, SOCK_SEQPACKET, 0);
    bool opened = listens ? bind(end, (struct sockaddr *)&address, sizeof address) == 0 &&
                                listen(end, SOMAXCONN) == 0
                          : connect(end, (struct sockaddr *)&address, sizeof address) == 0;
    close(folder);
    if (!opened)
        close(end);
    return opened ? end : -1;
}

int lp_socket_listen_local(const char *path)
{
    return open_local(path, true);
}

int lp_socket_connect_local(const char *path)
{
    return open_local(path, false);
}

int lp_socket_accept(int listener)
{
    return accept4(listener, NULL, NULL, SOCK_CLOEXEC);
}

void lp_socket_stop_listening(int listener)
{
    shutdown(listener, SHUT_RDWR);
}

ssize_t lp_socket_send(int socket, const void *bytes, size_t length)
{
    return TEMP_FAILURE_RETRY(send(socket, bytes, length, MSG_NOSIGNAL));
}

bool lp_socket_send_all(int socket, const void *bytes, size_t length)
{
    for (const char *at = bytes; length > 0;) {
        ssize_t count = lp_socket_send(socket, at, length);
        if (count <= 0)
            return false;
        at += count;
        length -= (size_t)count;
    }
    return true;
}

bool lp_socket_receive_all(int socket, void *bytes, size_t length)
{
    for (char *at = bytes; length > 0;) {
        ssize_t count = TEMP_FAILURE_RETRY(recv(socket, at, length, 0));
        if (count <= 0)
            return false;
        at += count;
        length -= (size_t)count;
    }
    return true;
}
