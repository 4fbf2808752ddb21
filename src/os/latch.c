#include "os/latch.h"

#include "os/sockets.h"

#include <unistd.h>

lp_latch lp_latch_open(void)
{
    int ends[2] = {-1, -1};
    lp_socket_open_pair(ends);
    return (lp_latch){ends[0], ends[1]};
}

void lp_latch_raise(lp_latch latch)
{
    lp_socket_send(latch.written, "", 1);
}

void lp_latch_close(lp_latch latch)
{
    close(latch.watched);
    close(latch.written);
}
