#include "os/sockets.h"

#include "os/system.h"

#include <errno.h>
#include <glib.h>
#include <unistd.h>

bool lp_socket_use_address(int socket, const char *path, lp_address_use *use)
{
    struct sockaddr_un address = {.sun_family = AF_UNIX};
    errno = ENAMETOOLONG;
    return g_strlcpy(address.sun_path, path, sizeof address.sun_path) < sizeof address.sun_path &&
           use(socket, (struct sockaddr *)&address, sizeof address) == 0;
}

static int bind_and_listen(int socket, const struct sockaddr *address, socklen_t length)
{
    return bind(socket, address, length) == 0 ? listen(socket, SOMAXCONN) : -1;
}

static int connect_to(int socket, const struct sockaddr *address, socklen_t length)
{
    return connect(socket, address, length);
}

static int open_local(const char *path, lp_address_use *use)
{
    int end = lp_socket_open(AF_UNIX, SOCK_STREAM, 0);
    if (lp_socket_use_address(end, path, use) ||
        (errno == ENAMETOOLONG && lp_system_use_long_address(end, path, use)))
        return end;
    close(end);
    return -1;
}

int lp_socket_listen_local(const char *path)
{
    return open_local(path, bind_and_listen);
}

int lp_socket_connect_local(const char *path)
{
    return open_local(path, connect_to);
}

void lp_socket_stop_listening(int listener)
{
    shutdown(listener, SHUT_RDWR);
}

ssize_t lp_socket_send(int socket, const void *bytes, size_t length)
{
    ssize_t count;
    while ((count = send(socket, bytes, length, MSG_NOSIGNAL)) < 0 && errno == EINTR)
        continue;
    return count;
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
        ssize_t count = recv(socket, at, length, 0);
        if (count < 0 && errno == EINTR)
            continue;
        if (count <= 0)
            return false;
        at += count;
        length -= (size_t)count;
    }
    return true;
}
