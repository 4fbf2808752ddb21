/* A page known only as a list of elements: one JSON object per line, as docs/pages.md describes.
 * The tree is rebuilt from their paths, with placeholders for ancestors that are not listed. */
#ifndef LP_PAGE_ELEMENT_LIST_H
#define LP_PAGE_ELEMENT_LIST_H

#include "page/page.h"

lp_page *lp_element_list_load(const char *path, lp_error *err);

/* The listed element whose `xpath` field is this text, or LP_NO_NODE. */
lp_node lp_element_list_find(const lp_page *page, const char *xpath);

#endif
