/* What the terminal and every report say about a run and its findings, as plain text. */
#ifndef LP_REPORT_WORDING_H
#define LP_REPORT_WORDING_H

#include "store/runs.h"

/* Whether it is a heal whose action failed, or that is contradicted. */
bool lp_finding_went_wrong(const lp_finding *finding);

/* Its kind, or the outcome of a heal that went wrong. */
const char *lp_finding_label(const lp_finding *finding);

/* The same, or "taken" or "rejected" for what a person decided. */
const char *lp_finding_badge(const lp_finding *finding);

/* Sorts an array of findings: heals that went wrong first, and those of earlier runs last. */
int lp_findings_by_urgency(const void *left, const void *right);

/* Of a heal: "confirmed: it sent the same request". */
char *lp_outcome_sentence(const lp_finding *heal);

/* "open", "dismiss", "frame" or "shadow". */
const char *lp_step_name(const lp_lead *step);
char *lp_step_sentence(const lp_lead *step);

/* "for 3 days, since 2027-01-01", and whether the last run got to it. */
char *lp_finding_age(const lp_finding *finding, int64_t now);

/* "2027-01-01 08:20 UTC" */
char *lp_time_text(int64_t microseconds);

/* "passed, with 120 finds" */
char *lp_run_result_text(const lp_run_record *run);

/* The options that lead `limpet review` to these files, each after a space. Either may be NULL. */
char *lp_review_options(const char *store, const char *decisions);

/* The command that takes or rejects the finding, or that takes a candidate of it. NULL where that
 * would do nothing. */
char *lp_review_command(lp_decided verb, const lp_finding *finding, const lp_lead *candidate,
                        const char *options);

#endif
