/* The default method. In rising order of cost: stock pages and redirects, word evidence, and the
 * encoder for links that the words leave in doubt. */
#ifndef LP_LINKS_DRIFT_DEFAULT_METHOD_H
#define LP_LINKS_DRIFT_DEFAULT_METHOD_H

#include "links/drift/model.h"
#include "links/drift/word_evidence.h"

/* `links` (lp_link *) are reachable and not yet settled. Settles them all. */
bool lp_judge_links(const lp_link_model *model, const lp_word_weights *word_weights,
                    const GPtrArray *links, const lp_link_options *options, lp_error *err);

/* Whether a link is good with no need of a score. Training leaves these out. */
bool lp_passes_by_rule(const lp_word_weights *word_weights, const lp_expectation *expectation,
                       const lp_link_pair *pair);

/* The baseline: the share of the link's words that are in the target's title and headings. */
void lp_judge_by_overlap(const GPtrArray *links);

#endif
