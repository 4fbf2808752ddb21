/* The states that HTML defines for an element, as far as a page at rest shows them. */
#ifndef LP_PAGE_ELEMENT_STATE_H
#define LP_PAGE_ELEMENT_STATE_H

#include "page/budget.h"
#include "page/page.h"

#include <string.h>

/* Whether it is an HTML element with one of the `tags`, which spaces separate. */
bool lp_element_is(const lp_page *page, lp_node element, const char *tags);

/* Whether it is an input of one of the `types`. One with no type is "text". */
bool lp_element_is_input(const lp_page *page, lp_node element, const char *types);

const char *lp_element_namespace(const lp_page *page, lp_node element);

bool lp_element_is_link(const lp_page *page, lp_node element);
bool lp_element_can_be_disabled(const lp_page *page, lp_node element);
bool lp_element_is_disabled(const lp_page *page, lp_node element, lp_budget *budget);
bool lp_element_is_checked(const lp_page *page, lp_node element, lp_budget *budget);
bool lp_element_is_writable(const lp_page *page, lp_node element, lp_budget *budget);

/* Its own or its nearest ancestor's, or NULL. XPath knows only xml:lang. */
const char *lp_element_language(const lp_page *page, lp_node element, bool xml_only,
                                lp_budget *budget);

static inline bool lp_is_blank(const char *text)
{
    return !text[strspn(text, " \t\r\n")];
}

/* "en-GB" matches "en". */
bool lp_language_matches(const char *language, const char *range);

#endif
