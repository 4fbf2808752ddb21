/* A page as UTF-8 HTML. Boxes, shadow trees and the words of comments are left out. Some trees,
 * such as a div in a p, parse back differently: check where that matters. */
#ifndef LP_LAB_MUTATE_HTML_WRITER_H
#define LP_LAB_MUTATE_HTML_WRITER_H

#include "page/page.h"

GString *lp_html_write(const lp_page *page);

#endif
