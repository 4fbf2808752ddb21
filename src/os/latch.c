#include "os/latch.h"

#include <sys/eventfd.h>

int lp_latch_open(void)
{
    return eventfd(0, EFD_CLOEXEC);
}

void lp_latch_raise(int latch)
{
    eventfd_write(latch, 1);
}
