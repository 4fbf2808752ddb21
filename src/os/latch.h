/* Tells threads in poll() to stop: once raised, `watched` stays readable for all of them. */
#ifndef LP_OS_LATCH_H
#define LP_OS_LATCH_H

typedef struct {
    int watched, written;
} lp_latch;

lp_latch lp_latch_open(void);
void lp_latch_raise(lp_latch latch);
void lp_latch_close(lp_latch latch);

#endif
