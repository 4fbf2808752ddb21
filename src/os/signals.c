#include "os/signals.h"

#include <glib.h>
#include <sys/signalfd.h>
#include <unistd.h>

void lp_signals_take(sigset_t *signals)
{
    static const int taken[] = {SIGINT, SIGTERM, SIGHUP, SIGQUIT, SIGUSR1, SIGUSR2, SIGCHLD};
    sigemptyset(signals);
    for (size_t i = 0; i < G_N_ELEMENTS(taken); i++) {
        /* As under nohup: what the caller ignores stays ignored. */
        struct sigaction current;
        sigaction(taken[i], NULL, &current);
        if (current.sa_handler != SIG_IGN || taken[i] == SIGCHLD)
            sigaddset(signals, taken[i]);
    }
    sigprocmask(SIG_BLOCK, signals, NULL);
    signal(SIGCHLD, SIG_DFL);
    signal(SIGPIPE, SIG_IGN);
    signal(SIGXFSZ, SIG_IGN);
}

int lp_signals_await_own(const sigset_t *signals)
{
    siginfo_t caught;
    return sigwaitinfo(signals, &caught) > 0 && caught.si_code != SI_KERNEL ? caught.si_signo : 0;
}

int lp_signals_watch_endings(void)
{
    sigset_t signals;
    sigemptyset(&signals);
    sigaddset(&signals, SIGCHLD);
    sigaddset(&signals, SIGTERM);
    sigprocmask(SIG_BLOCK, &signals, NULL);
    return signalfd(-1, &signals, SFD_CLOEXEC);
}

int lp_signals_read(int watch)
{
    struct signalfd_siginfo caught;
    return read(watch, &caught, sizeof caught) > 0 ? (int)caught.ssi_signo : 0;
}
