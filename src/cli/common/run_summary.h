/* What a run did, for the terminal and for programs. */
#ifndef LP_CLI_COMMON_RUN_SUMMARY_H
#define LP_CLI_COMMON_RUN_SUMMARY_H

#include "heal/ending/finish.h"

#include <stdio.h>

/* One indented line that is safe on a terminal. */
void lp_print_line(FILE *stream, const char *label, const char *format, ...) G_GNUC_PRINTF(3, 4);

/* What happened and why, without candidates or commands. */
void lp_print_finding(FILE *stream, const lp_finding *finding);

/* Prints at most `most` findings of each kind. For `review_options`, see lp_review_options. */
void lp_run_summary_print_findings(FILE *stream, const GPtrArray *findings, unsigned most,
                                   const char *review_options);

/* On standard error. */
void lp_run_summary_print(const lp_run_summary *summary, const char *review_options);

/* The few locators most likely to break next. */
void lp_run_summary_print_fragile(const lp_run_summary *summary);

bool lp_run_summary_write(const lp_run_summary *summary, const char *review_options,
                          const char *path, lp_error *err);

#endif
