/* The elements that a locator's own words suggest, where no recording says what it meant. They are
 * for a person to look at, and never for a heal. Linear in the size of the page. */
#ifndef LP_REVIEW_WORD_SEARCH_H
#define LP_REVIEW_WORD_SEARCH_H

#include "page/page.h"

/* Appends a few lp_lead, best first, with no locators. */
void lp_word_search(GPtrArray *leads, const char *strategy, const char *locator,
                    const lp_page *page, lp_node scope);

#endif
