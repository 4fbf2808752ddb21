/* The last run, for a reviewer. */
#ifndef LP_REPORT_REPORT_H
#define LP_REPORT_REPORT_H

#include "fix/fix.h"

typedef struct {
    const char *headline;       /* of the last run alone */
    const GPtrArray *runs;      /* lp_run_record */
    const GPtrArray *findings;  /* lp_finding, grouped, with those of earlier runs last */
    const lp_fix *fix;          /* or NULL */
    lp_store *pictures;         /* where the pages are; NULL for no pictures */
    const char *review_options; /* see lp_review_options */
    int64_t now;                /* in microseconds since 1970 */
} lp_report;

#define LP_EARLIER_FINDINGS "From earlier runs, in tests that the last run did not get to"

/* One file that loads nothing else. */
GString *lp_report_html(const lp_report *report);

/* For a pull request's comment. */
GString *lp_report_markdown(const lp_report *report);

#endif
