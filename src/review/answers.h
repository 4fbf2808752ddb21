/* A person's answer about a locator, as decisions on each screen where the run listed it. */
#ifndef LP_REVIEW_ANSWERS_H
#define LP_REVIEW_ANSWERS_H

#include "review/rulings.h"

/* Whether it is a refusal or a heal in doubt, on which nobody has decided. */
bool lp_finding_is_open(const lp_finding *finding);

/* Adds to `decisions`, and returns the new lines, or NULL. `findings` are the heals and refusals of
 * one locator. `replacement` picks among what they offer, or is other CSS or XPath; with NULL the
 * answer is about the heals, or else the refusals. */
GPtrArray *lp_review_answer(lp_decisions *decisions, lp_decided verb, const GPtrArray *findings,
                            const char *replacement, lp_store *store, lp_error *err);

#endif
