/* A descriptor that tells threads in poll() to stop: once raised, it stays readable for all of
 * them. Release it with close(). */
#ifndef LP_OS_LATCH_H
#define LP_OS_LATCH_H

int lp_latch_open(void);
void lp_latch_raise(int latch);

#endif
