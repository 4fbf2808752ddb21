/* HTML bytes to a page, in this process. Some inputs abort or hang the parser, so only the workers
 * of html_parser.c call this. */
#ifndef LP_PAGE_HTML_TREE_H
#define LP_PAGE_HTML_TREE_H

#include "page/page.h"

lp_page *lp_html_tree(const char *bytes, size_t length, const char *charset, lp_error *err);

#endif
