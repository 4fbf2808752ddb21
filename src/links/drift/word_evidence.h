/* The numbers that the default method weighs, in training and in use. None describes a page's
 * markup or host: good links cross sites. */
#ifndef LP_LINKS_DRIFT_WORD_EVIDENCE_H
#define LP_LINKS_DRIFT_WORD_EVIDENCE_H

#include "links/drift/expectation.h"

/* The first ones are support, of which more can only raise a score. The rest are circumstances. */
#define LP_WORD_FEATURES 102
#define LP_SUPPORT_FEATURES 62

/* A link and a page that it may or may not mean. */
typedef struct {
    const lp_link *link;
    lp_page_summary *source, *target;
    const char *section; /* the target's text from the fragment onward, or "" */
    const char *address; /* "" or a fragment alone, where the rest is to count for nothing */
    bool links_back;
} lp_link_pair;

lp_link_pair lp_link_pair_of(const lp_link *link);

/* Whether the link names the target's main heading or its section, which settles the matter. */
bool lp_names_target(const lp_word_weights *word_weights, const lp_expectation *expectation,
                     const lp_link_pair *pair);

/* Whether the link, its address and the target's title or headings all use the same words. */
bool lp_all_agree(const lp_word_weights *word_weights, const lp_expectation *expectation,
                  const lp_link_pair *pair);

bool lp_sounds_like_front_page(const lp_page_summary *page);

void lp_word_evidence(const lp_word_weights *word_weights, const lp_expectation *expectation,
                      const lp_link_pair *pair, float features[LP_WORD_FEATURES]);

#endif
