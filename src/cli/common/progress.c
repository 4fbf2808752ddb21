#include "cli/common/progress.h"

#include <stdio.h>
#include <unistd.h>

void lp_progress_show(lp_progress *progress, size_t done, size_t total)
{
    static const char full[] = "####################";
    const int width = sizeof full - 1;
    int64_t now_us = g_get_monotonic_time();
    if (now_us - progress->drawn_at_us < G_USEC_PER_SEC / 10 || !isatty(STDERR_FILENO))
        return;
    progress->drawn_at_us = now_us;
    int percent = done < total ? (int)(100 * done / total) : 100;
    fprintf(stderr, "\r[%-*.*s] %3d%% %.50s\033[K", width, width * percent / 100, full, percent,
            progress->label);
}

void lp_progress_step(void *progress, const char *label, size_t done, size_t total)
{
    ((lp_progress *)progress)->label = label;
    lp_progress_show(progress, done, total);
}

void lp_progress_clear(lp_progress *progress)
{
    if (progress->drawn_at_us)
        fputs("\r\033[K", stderr);
    progress->drawn_at_us = 0;
}
