/* The multi-locator of Leotta, Stocco, Ricca and Tonella (2015): five generators each write a
 * locator on the old page, and those that find one element on the new page vote for it. */
#ifndef LP_LOCATOR_PUBLISHED_VOTE_H
#define LP_LOCATOR_PUBLISHED_VOTE_H

#include "page/page.h"

typedef struct {
    lp_node element;
    double support; /* 1 - the product of (1 - weight) over its voters */
    int voters;
} lp_vote;

/* An array of lp_vote, one for each element that got any, in no order. */
GArray *lp_votes_for(const lp_page *old_page, lp_node element, const lp_page *new_page);

#endif
