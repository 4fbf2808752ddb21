/* A Playwright chain for a client that takes only selector strings. */
#ifndef LP_FIX_SELECTOR_CHAIN_H
#define LP_FIX_SELECTOR_CHAIN_H

#define LP_NO_SELECTOR "the new locator cannot be written as one selector"

/* The same locator with only locator(selector), nth(n), filter({ visible }) and contentFrame().
 * NULL if it needs what Playwright's documented selectors lack, such as a label or an inner
 * locator. */
char *lp_chain_as_selectors(const char *text);

#endif
