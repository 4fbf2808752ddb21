/* WebDriver locators. Parse once, then use on any page from any thread. */
#ifndef LP_LOCATOR_H
#define LP_LOCATOR_H

#include "page/page.h"

typedef struct lp_locator lp_locator;

/* `strategy` is a W3C name: "css selector", "xpath", "link text", "partial link text" or "tag
 * name". Copies `value`. Returns NULL with LP_E_SYNTAX, LP_E_UNSUPPORTED or LP_E_LIMIT. */
lp_locator *lp_locator_parse(const char *strategy, const char *value, lp_error *err);
void lp_locator_free(lp_locator *locator);
G_DEFINE_AUTOPTR_CLEANUP_FUNC(lp_locator, lp_locator_free)

/* The value that was parsed. Borrowed. */
const char *lp_locator_value(const lp_locator *locator);

/* "xpath" if the text starts with "/", "(" or "./", and otherwise "css selector". */
const char *lp_locator_guess_strategy(const char *text);

/* The elements that a browser would find from `scope` (LP_ROOT, an element or a shadow root), as
 * lp_node values in document order. */
GArray *lp_locator_find(const lp_locator *locator, const lp_page *page, lp_node scope,
                        lp_error *err);

/* The strings by which the locator tests what a reader sees: link text, and literals that it
 * compares with text or with a label such as title, alt, value or aria-label. Borrowed. */
const char *const *lp_locator_wording(const lp_locator *locator);

#endif
