/* Decisions as they bear on findings: how one is worded so that it holds with any store, and what
 * it then does. `decisions` and pages may be NULL throughout. */
#ifndef LP_REVIEW_RULINGS_H
#define LP_REVIEW_RULINGS_H

#include "review/decisions.h"
#include "store/store.h"

/* A decision on a finding of the store. `replacement` is a heal's suggestion, a candidate's
 * locator, or any CSS or XPath for the finding's page. With NULL it is about the heal as it was
 * made, or rejects all that a refusal could become. NULL if there is no such element. */
lp_decision *lp_ruling_word(lp_decided verb, const lp_finding *finding, const char *replacement,
                            lp_store *store, lp_error *err);

/* Whether some decision takes an element for the locator. */
bool lp_ruling_may_heal(const lp_decisions *decisions, const char *locator);

/* A find that failed on `page`. */
typedef struct {
    const char *strategy;
    const char *locator; /* with secrets masked */
    bool wants_list;
    const lp_page *page;
    const lp_selection *now;
} lp_failed_find;

/* Makes `*finding` a heal to what was taken for the find, if that is on the page. `*finding` is
 * limpet's own verdict, or NULL for a miss that it would pass on. */
bool lp_ruling_heal(const lp_decisions *decisions, const lp_failed_find *find,
                    lp_finding **finding);

bool lp_ruling_rejects(const lp_decisions *decisions, const lp_finding *heal, const lp_page *page);

/* Confirms a heal that was taken, marks what was rejected, and drops rejected candidates. */
void lp_ruling_mark(const lp_decisions *decisions, lp_finding *finding, const lp_page *page);

/* Brings stored findings up to date: a taken refusal becomes a heal, and a rejected heal a
 * refusal. */
void lp_ruling_apply(const lp_decisions *decisions, const GPtrArray *findings, lp_store *store);

#endif
