/* What src/os needs from its variant, src/os/linux or src/os/posix, of which a build has one. The
 * variants also define some functions of this folder's other headers. */
#ifndef LP_OS_SYSTEM_H
#define LP_OS_SYSTEM_H

#include <signal.h>
#include <stdbool.h>
#include <sys/socket.h>
#include <sys/types.h>
#include <sys/un.h>

/* However this process ends, the group is killed, or the one child gets SIGTERM. */
void lp_system_tie_group(pid_t group);
void lp_system_tie_child(pid_t child);

/* Calls `use`, which is bind or connect, with a short way to `path`. */
typedef int lp_address_use(int socket, const struct sockaddr *address, socklen_t length);
bool lp_system_use_long_address(int socket, const char *path, lp_address_use *use);

/* False also if `path` is too long. */
bool lp_socket_use_address(int socket, const char *path, lp_address_use *use);

/* Blocks, and returns, the signals that lp_signals_watch_endings is to report. */
sigset_t lp_signals_block_endings(void);

#endif
