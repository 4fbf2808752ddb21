#ifndef LP_PICTURED_PAGE_H
#define LP_PICTURED_PAGE_H

#include "page/page.h"

/* As lp_cli_open_page, with a screenshot. An HTML file is rendered with no scripts and no network,
 * and a snapshot gets the PNG of the same name. An element list has none. */
lp_page *lp_cli_open_pictured_page(lp_html_parser *parser, const char *argument, lp_error *err);

#endif
