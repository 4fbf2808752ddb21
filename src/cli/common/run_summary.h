/* What a run did, for the terminal and for programs. */
#ifndef LP_CLI_COMMON_RUN_SUMMARY_H
#define LP_CLI_COMMON_RUN_SUMMARY_H

#include "heal/run.h"

#include <stdio.h>

/* Prints at most `most` findings of each kind. */
void lp_run_summary_print_findings(FILE *stream, const GPtrArray *findings, unsigned most);

/* On standard error. */
void lp_run_summary_print(const lp_run_summary *summary);

/* The few locators most likely to break next. */
void lp_run_summary_print_fragile(const lp_run_summary *summary);

bool lp_run_summary_write(const lp_run_summary *summary, const char *path, lp_error *err);

#endif
