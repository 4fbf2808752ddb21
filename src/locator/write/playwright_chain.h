/* Locators as Playwright for JavaScript spells them, to follow "page." in a test. */
#ifndef LP_LOCATOR_WRITE_PLAYWRIGHT_CHAIN_H
#define LP_LOCATOR_WRITE_PLAYWRIGHT_CHAIN_H

#include "locator/write/candidates.h"

/* `locator('...')` around CSS or XPath. */
char *lp_playwright_wrap(const char *locator, lp_syntax syntax);

/* An XPath option that finds the target, with getByRole and its kin where they surely find the
 * same. In a shadow root it is to follow the host's locator, and may be NULL: XPath cannot enter.
 */
char *lp_playwright_spell(lp_target *target, const lp_candidate_locator *option);

#endif
