/* The states that HTML defines for an element, as far as a page at rest shows them. */
#ifndef LP_ELEMENT_H
#define LP_ELEMENT_H

#include "locator/budget.h"
#include "page/page.h"

/* Whether it is an HTML element with one of the `tags`, which spaces separate. */
bool lp_element_is(const lp_page *page, lp_node element, const char *tags);

/* Whether it is an input of one of the `types`. One with no type is "text". */
bool lp_element_is_input(const lp_page *page, lp_node element, const char *types);

bool lp_element_can_be_disabled(const lp_page *page, lp_node element);
bool lp_element_is_disabled(const lp_page *page, lp_node element, lp_budget *budget);
bool lp_element_is_checked(const lp_page *page, lp_node element, lp_budget *budget);
bool lp_element_is_writable(const lp_page *page, lp_node element, lp_budget *budget);

/* The attribute of the element or its nearest ancestor that has it, or NULL. */
const char *lp_element_inherited(const lp_page *page, lp_node element, const char *name,
                                 lp_budget *budget);

/* "en-GB" matches "en". */
bool lp_language_matches(const char *language, const char *range);

#endif
