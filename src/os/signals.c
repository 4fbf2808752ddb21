#include "os/signals.h"

#include "os/system.h"

#include <glib.h>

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

sigset_t lp_signals_block_endings(void)
{
    sigset_t signals;
    sigemptyset(&signals);
    sigaddset(&signals, SIGCHLD);
    sigaddset(&signals, SIGTERM);
    pthread_sigmask(SIG_BLOCK, &signals, NULL);
    return signals;
}
