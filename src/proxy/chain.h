/* Playwright's locators, as String(locator) prints them. */
#ifndef LP_CHAIN_H
#define LP_CHAIN_H

/* An XPath that tests the same wording and states as a chain such as getByText('Save'). */
char *lp_chain_as_xpath(const char *chain);

#endif
