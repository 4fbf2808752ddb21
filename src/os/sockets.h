/* Sockets that no started program inherits, and whose closed peer raises no signal.
 * A failure is -1 or false, with errno set. */
#ifndef LP_OS_SOCKETS_H
#define LP_OS_SOCKETS_H

#include <stdbool.h>
#include <sys/socket.h>

int lp_socket_open(int family, int type, int protocol);
/* A byte stream between this process and one that it forks. */
bool lp_socket_open_pair(int ends[2]);

/* Local byte streams. `path` may be longer than an address holds. */
int lp_socket_listen_local(const char *path);
int lp_socket_connect_local(const char *path);

int lp_socket_accept(int listener);
/* Refuses connections from now on, though another thread may still hold the listener. */
void lp_socket_stop_listening(int listener);

/* Returns how many bytes went. */
ssize_t lp_socket_send(int socket, const void *bytes, size_t length);
bool lp_socket_send_all(int socket, const void *bytes, size_t length);
bool lp_socket_receive_all(int socket, void *bytes, size_t length);

#endif
