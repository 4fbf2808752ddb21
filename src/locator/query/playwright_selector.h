/* The string that Playwright's locator() takes. Each function is for one part of it, between any
 * " >> ". */
#ifndef LP_LOCATOR_QUERY_PLAYWRIGHT_SELECTOR_H
#define LP_LOCATOR_QUERY_PLAYWRIGHT_SELECTOR_H

#include "locator/query/chain.h"

/* The XPath within the selector, or NULL if it is not one. */
const char *lp_selector_xpath(const char *selector);

/* The engines that Playwright adds to CSS become attributes, which CSS can read. What only says
 * which match is meant is left out, and "text=" without quotes stays. */
char *lp_selector_as_css(const char *selector);

/* Reads "text=words" or "text=/pattern/". The value points into the selector, which may change. */
bool lp_selector_read_text(char *selector, lp_chain_value *value);

#endif
