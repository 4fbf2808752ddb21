/* HTML to a page in one linear pass, several times faster than the standard's algorithm. It closes
 * what authors leave open, and does not mend misnested tags or add implied ones. So text, links and
 * ids are a browser's, and paths may not be. Any thread may use it. */
#ifndef LP_LINKS_MARKUP_HTML_SKIM_H
#define LP_LINKS_MARKUP_HTML_SKIM_H

#include "page/page.h"

lp_page *lp_html_skim(const char *bytes, size_t length, const char *charset, lp_error *err);

#endif
