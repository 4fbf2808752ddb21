/* WebDriver locators. Parse once, then use on any page from any thread. */
#ifndef LP_LOCATOR_QUERY_LOCATOR_H
#define LP_LOCATOR_QUERY_LOCATOR_H

#include "page/page.h"

G_DEFINE_AUTOPTR_CLEANUP_FUNC(lp_locator, lp_locator_free)

/* "xpath" if the text starts with "/", "(" or "./", and otherwise "css selector". */
const char *lp_locator_guess_strategy(const char *text);

/* The elements that a browser would find from `scope` (LP_ROOT, an element or a shadow root), as
 * lp_node values in document order. */
GArray *lp_locator_find(const lp_locator *locator, const lp_page *page, lp_node scope,
                        lp_error *err);

/* The strings by which the locator tests what a reader sees: link text, and literals that it
 * compares with text or with a label such as title, alt, value or aria-label. Borrowed. */
const char *const *lp_locator_wording(const lp_locator *locator);

/* lp_locator_find from the document, for text whose strategy is guessed. */
GArray *lp_locator_run(const lp_page *page, const char *text, lp_error *err);

#endif
