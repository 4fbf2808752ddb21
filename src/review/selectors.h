/* Locators that limpet can run on a stored page: CSS or XPath, with " >>> " between a shadow host
 * and what is in its root. */
#ifndef LP_REVIEW_SELECTORS_H
#define LP_REVIEW_SELECTORS_H

#include "page/page.h"

bool lp_selector_check(const char *selector, lp_error *err);

/* lp_node; empty if it cannot be read. */
GArray *lp_selector_find(const char *selector, const lp_page *page, lp_node scope);

/* One that finds just these elements, or NULL. */
char *lp_selector_write(const lp_page *page, lp_node scope, const GArray *elements);

/* Whether it says little more than where an element is. */
bool lp_selector_is_fragile(const char *selector);

#endif
