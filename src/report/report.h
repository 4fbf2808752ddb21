/* The last run, for a reviewer. */
#ifndef LP_REPORT_REPORT_H
#define LP_REPORT_REPORT_H

#include "fix/fix.h"

typedef struct {
    const GPtrArray *findings; /* lp_finding, grouped */
    const lp_fix *fix;         /* or NULL */
    lp_store *pictures;        /* where the pages are; NULL for no pictures */
} lp_report;

/* One file that loads nothing else. */
GString *lp_report_html(const lp_report *report);

/* For a pull request's comment. */
GString *lp_report_markdown(const lp_report *report);

#endif
