/* The string that Playwright's locator() takes. It is a row of clauses, and a function that
 * is given a selector is for one of them. */
#ifndef LP_LOCATOR_QUERY_PLAYWRIGHT_SELECTOR_H
#define LP_LOCATOR_QUERY_PLAYWRIGHT_SELECTOR_H

#include "locator/query/chain.h"

/* Between two clauses. The second is that of Robot Framework's Browser library, and counts as a
 * clause itself. */
#define LP_THEN " >> "
#define LP_INTO_FRAME " >>> "

/* Of the first clause in the bytes [start, end), which may start with the LP_THEN before it. */
const char *lp_selector_clause_start(const char *start, const char *end);
const char *lp_selector_clause_end(const char *start, const char *end);

/* The XPath within the selector, or NULL if it is not one. */
const char *lp_selector_xpath(const char *selector);

/* The engines that Playwright adds to CSS become attributes, which CSS can read. What only says
 * which match is meant is left out, and "text=" without quotes stays. */
char *lp_selector_as_css(const char *selector);

/* Reads "text=words" or "text=/pattern/". The value points into the selector, which may change. */
bool lp_selector_read_text(char *selector, lp_chain_value *value);

#endif
