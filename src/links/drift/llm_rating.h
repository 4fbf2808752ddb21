/* SemLink's question to a language model (section VII-B): on a scale from 1 to 5, is this the page
 * that the link's reader expects? 4 and 5 pass the link, and 1 and 2 are drift. */
#ifndef LP_LINKS_DRIFT_LLM_RATING_H
#define LP_LINKS_DRIFT_LLM_RATING_H

#include "links/content/document.h"

/* Asks `options->adviser` about each of `links` (lp_link *) that is unverified and whose target has
 * text to judge. Without an answer a link keeps its verdict. Needs side texts and outlines. */
void lp_rate_unverified(const GPtrArray *links, const lp_link_options *options);

/* The paper's baseline: the rating alone decides on every link. */
void lp_judge_by_rating(const GPtrArray *links, const lp_link_options *options);

#endif
