#include "os/signals.h"

#include "os/sockets.h"
#include "os/system.h"

#include <glib.h>

static volatile sig_atomic_t last_own;

/* The terminal is no process. */
static void note(int number, siginfo_t *caught, void *context G_GNUC_UNUSED)
{
    last_own = caught->si_pid ? number : 0;
}

/* Only a handler is told the sender. It runs within sigsuspend, for one signal at a time. */
int lp_signals_await_own(const sigset_t *signals)
{
    sigset_t others;
    pthread_sigmask(SIG_BLOCK, NULL, &others);
    struct sigaction action = {.sa_sigaction = note, .sa_mask = *signals, .sa_flags = SA_SIGINFO};
    for (int number = 1; number < NSIG; number++) {
        if (sigismember(signals, number) == 1) {
            sigaction(number, &action, NULL);
            sigdelset(&others, number);
        }
    }
    last_own = 0;
    sigsuspend(&others);
    return last_own;
}

static void *pass_on(void *socket)
{
    sigset_t signals = lp_signals_block_endings();
    int caught;
    while (sigwait(&signals, &caught) == 0 &&
           lp_socket_send_all(GPOINTER_TO_INT(socket), &caught, sizeof caught))
        continue;
    return NULL;
}

int lp_signals_watch_endings(void)
{
    lp_signals_block_endings();
    /* A system may drop a blocked SIGCHLD that has no handler. */
    sigaction(SIGCHLD, &(struct sigaction){.sa_sigaction = note, .sa_flags = SA_SIGINFO}, NULL);
    int ends[2];
    if (!lp_socket_open_pair(ends))
        return -1;
    g_thread_unref(g_thread_new("signals", pass_on, GINT_TO_POINTER(ends[1])));
    return ends[0];
}

int lp_signals_read(int watch)
{
    int caught = 0;
    return lp_socket_receive_all(watch, &caught, sizeof caught) ? caught : 0;
}
