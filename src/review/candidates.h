/* The few elements that a person is offered for a refused locator, each with a locator. */
#ifndef LP_REVIEW_CANDIDATES_H
#define LP_REVIEW_CANDIDATES_H

#include "page/page.h"
#include "store/findings.h"

typedef void lp_lead_writer(lp_lead *lead, const char *strategy, const lp_page *page, lp_node scope,
                            lp_node element);

/* Keeps the best of the matcher's candidates, or else finds some by the locator's own words.
 * `page` is that of the refusal's `after`, or NULL. */
void lp_candidates_finish(lp_finding *refusal, const lp_page *page, lp_lead_writer *write);

/* lp_node: the candidate, and for a list the others of its kind. */
GArray *lp_candidate_elements(const lp_finding *refusal, const lp_lead *lead, const lp_page *page);

/* Whether the page has the selection's scope and elements. */
bool lp_selection_fits(const lp_selection *selection, const lp_page *page);

#endif
