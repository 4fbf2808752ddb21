/* Locators to offer in place of a broken one. Each is checked to find exactly the given elements
 * from `scope`. None contains LP_MASK. */
#ifndef LP_LOCATOR_WRITE_SUGGEST_H
#define LP_LOCATOR_WRITE_SUGGEST_H

#include "page/page.h"

/* `elements` are in document order. NULL if there is no such locator. */
char *lp_suggest(const lp_page *page, lp_node scope, const lp_node *elements, size_t count,
                 lp_syntax syntax);

#endif
