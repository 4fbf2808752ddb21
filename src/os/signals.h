/* Signals are blocked and waited for, so they interrupt nothing.
 * Block them before any thread starts. */
#ifndef LP_OS_SIGNALS_H
#define LP_OS_SIGNALS_H

#include <signal.h>

/* Readies the process to serve. `signals` gets those that it must now wait for. */
void lp_signals_take(sigset_t *signals);

/* Waits for one of `signals`. Returns 0 if the terminal sent it, and so told the whole job. */
int lp_signals_await_own(const sigset_t *signals);

/* A descriptor for poll(), readable when a child has ended or this process is asked to. */
int lp_signals_watch_endings(void);
/* The signal that made `watch` readable, or 0. */
int lp_signals_read(int watch);

#endif
