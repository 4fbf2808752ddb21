/* The default method: stubs, stock pages and redirects first, and then the weight of the evidence.
 */
#ifndef LP_LINKS_DRIFT_DEFAULT_METHOD_H
#define LP_LINKS_DRIFT_DEFAULT_METHOD_H

#include "links/drift/link_evidence.h"

/* `links` (lp_link *) are reachable, and lead to pages. Settles them all. */
void lp_judge_links(const lp_link_lore *lore, const lp_link_verdicts *verdicts,
                    const GPtrArray *links, const lp_link_options *options);

/* Whether a link is good with no need of a score. Training leaves these out. */
bool lp_passes_by_rule(const lp_word_weights *word_weights, const lp_expectation *expectation,
                       const lp_link_pair *pair);

/* The baseline: the share of the link's words that are in the target's title and headings. */
void lp_judge_by_overlap(const GPtrArray *links);

#endif
