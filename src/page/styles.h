/* What a page's styles say: which classes they know, and how an element looks. A page from a
 * browser has both. A file has only the classes of its own <style> elements. */
#ifndef LP_PAGE_STYLES_H
#define LP_PAGE_STYLES_H

#include "page/page.h"

/* Linear in the size of the styles. */
bool lp_page_styles_class(const lp_page *page, const char *name);

/* The element's own look, or else what it inherits: the colour of its text. */
lp_look lp_element_look(const lp_page *page, lp_node element);

/* A word such as "green", so that shades of one colour are equal. All greys are "plain". */
const char *lp_colour_name(int colour);

#endif
