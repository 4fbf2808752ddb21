/* A progress bar on standard error. It shows only on a terminal. */
#ifndef LP_CLI_COMMON_PROGRESS_H
#define LP_CLI_COMMON_PROGRESS_H

#include "base/error.h"

/* Start with only the label set. */
typedef struct {
    const char *label;
    int64_t drawn_at_us;
} lp_progress;

/* Cheap to call often: it draws ten times a second at most. */
void lp_progress_show(lp_progress *progress, size_t done, size_t total);

/* The same with a new label, as a callback whose data is an lp_progress. */
void lp_progress_step(void *progress, const char *label, size_t done, size_t total);

/* Erases the bar. Call before printing anything else. */
void lp_progress_clear(lp_progress *progress);

#endif
