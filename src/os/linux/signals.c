#include "os/signals.h"

#include "os/system.h"

#include <sys/signalfd.h>
#include <unistd.h>

int lp_signals_await_own(const sigset_t *signals)
{
    siginfo_t caught;
    return sigwaitinfo(signals, &caught) > 0 && caught.si_code != SI_KERNEL ? caught.si_signo : 0;
}

int lp_signals_watch_endings(void)
{
    sigset_t signals = lp_signals_block_endings();
    return signalfd(-1, &signals, SFD_CLOEXEC);
}

int lp_signals_read(int watch)
{
    struct signalfd_siginfo caught;
    return read(watch, &caught, sizeof caught) > 0 ? (int)caught.ssi_signo : 0;
}
