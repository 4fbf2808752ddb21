/* Playwright's locators, as String(locator) prints them. */
#ifndef LP_LOCATOR_QUERY_CHAIN_WORDING_H
#define LP_LOCATOR_QUERY_CHAIN_WORDING_H

#include <stddef.h>

/* The strategy of a chain, in finds and in the store. */
#define LP_CHAIN_STRATEGY "playwright"

/* An XPath that tests the same wording and states as a chain such as getByText('Save'). */
char *lp_chain_as_xpath(const char *text);

/* The length of the steps that lead to the chain's innermost frame, with the dot after them. */
size_t lp_playwright_frames_length(const char *text);

#endif
