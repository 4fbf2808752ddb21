/* What a run did, for the terminal and for programs. */
#ifndef LP_SUMMARY_H
#define LP_SUMMARY_H

#include "heal/run.h"

#include <stdio.h>

/* Prints at most `most` findings of each kind. */
void lp_summary_print_findings(FILE *stream, const GPtrArray *findings, unsigned most);

/* On standard error. */
void lp_summary_print(const lp_outcome *outcome);

/* The few locators most likely to break next. */
void lp_summary_print_fragile(const lp_outcome *outcome);

bool lp_summary_write(const lp_outcome *outcome, const char *path, lp_error *err);

#endif
