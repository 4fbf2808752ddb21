/* How much a word says: by how rare it is, and by lists of the words that links use to say little.
 */
#ifndef LP_LINKS_DRIFT_WORD_WEIGHTS_H
#define LP_LINKS_DRIFT_WORD_WEIGHTS_H

#include "links/content/page_summary.h"

typedef enum {
    LP_VAGUE = 1,      /* "here", "read more" */
    LP_NAVIGATION = 2, /* "next", "home" */
    LP_CATEGORY = 4,   /* "news", "announcements" */
    LP_PLACE = 8,      /* "section", before a number */
} lp_word_class;

typedef struct lp_word_weights lp_word_weights;

/* `rarities` is an lp_link_model's. */
lp_word_weights *lp_word_weights_new(const GArray *rarities);
void lp_word_weights_free(lp_word_weights *word_weights);
G_DEFINE_AUTOPTR_CLEANUP_FUNC(lp_word_weights, lp_word_weights_free)

/* Near 0 for "the", and 1 for a rare word. */
float lp_word_weight(const lp_word_weights *word_weights, lp_word word);
float lp_stems_weight(const lp_word_weights *word_weights, const lp_stems *phrase);
unsigned lp_word_classes(const lp_word_weights *word_weights, lp_word word);

/* The words that set the page's own prose apart, best first. */
const lp_stems *lp_keywords(const lp_word_weights *word_weights, lp_page_summary *page);

/* By weight, the share of `phrase` that is in `other`; and the share that the page has in any of
 * the LP_TERM_ `places`. Both are 0 for an empty phrase. */
float lp_share_in_phrase(const lp_word_weights *word_weights, const lp_stems *phrase,
                         const lp_stems *other);
float lp_share_in_page(const lp_word_weights *word_weights, const lp_stems *phrase,
                       const lp_page_summary *page, uint32_t places);
#define LP_ANYWHERE UINT32_MAX

#endif
