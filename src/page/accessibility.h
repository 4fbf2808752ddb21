/* An element as assistive technology meets it, as far as a page at rest shows that. */
#ifndef LP_PAGE_ACCESSIBILITY_H
#define LP_PAGE_ACCESSIBILITY_H

#include "page/page.h"

/* By the HTML Accessibility API Mappings, for the roles that tests ask for by name; else NULL. */
const char *lp_element_aria_role(const lp_page *page, lp_node element);
/* Also those that depend on an element's place, and are too unsure to write a locator with. */
const char *lp_element_any_aria_role(const lp_page *page, lp_node element);

/* By its own attributes or state. Without layout, an inline style is enough to doubt it. */
bool lp_element_may_be_hidden(const lp_page *page, lp_node element);
/* Whether neither it nor an ancestor may be hidden. */
bool lp_element_is_accessible(const lp_page *page, lp_node element);

/* Whether another element could give this one its name, and whether `label` does. */
bool lp_element_takes_label(const lp_page *page, lp_node element);
bool lp_element_labels(const lp_page *page, lp_node label, lp_node element);

/* What a person would call it: its label, else its text, else a hint such as `alt` or `title` on it
 * or on its icon. "" if it has none. Looking for a label is linear in the size of the page. */
char *lp_element_name(const lp_page *page, lp_node element);

#endif
