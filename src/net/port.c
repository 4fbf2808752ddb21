#include "net/port.h"

#include "os/sockets.h"

#include <netinet/in.h>
#include <unistd.h>

static struct sockaddr_in loopback(int port)
{
    return (struct sockaddr_in){.sin_family = AF_INET,
                                .sin_port = htons((uint16_t)port),
                                .sin_addr.s_addr = htonl(INADDR_LOOPBACK)};
}

int lp_port_find_free(void)
{
    struct sockaddr_in address = loopback(0);
    socklen_t size = sizeof address;
    int probe = lp_socket_open(AF_INET, SOCK_STREAM, 0);
    bool bound = bind(probe, (struct sockaddr *)&address, size) == 0 &&
                 getsockname(probe, (struct sockaddr *)&address, &size) == 0;
    close(probe);
    return bound ? ntohs(address.sin_port) : 0;
}

bool lp_port_answers(int port)
{
    struct sockaddr_in address = loopback(port);
    int probe = lp_socket_open(AF_INET, SOCK_STREAM, 0);
    bool connected = connect(probe, (struct sockaddr *)&address, sizeof address) == 0;
    close(probe);
    return connected;
}
