/* Locators to offer in place of a broken one. Each is checked to find exactly the given elements
 * from `scope`. None contains LP_MASK. */
#ifndef LP_LOCATOR_WRITE_SUGGEST_H
#define LP_LOCATOR_WRITE_SUGGEST_H

#include "locator/write/kept_conditions.h"

/* `elements` are in document order. NULL if there is no such locator. */
char *lp_suggest(const lp_page *page, lp_node scope, const lp_node *elements, size_t count,
                 lp_syntax syntax);

/* The same for a locator that also tests each of the claims. `broken` is the old locator if it is
 * in this syntax, and is then only respelled where that will do. Both it and `kept` may be NULL. */
char *lp_suggest_keeping(const lp_page *page, lp_node scope, const lp_node *elements, size_t count,
                         lp_syntax syntax, const lp_kept_conditions *kept, const char *broken);

#endif
