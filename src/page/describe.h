/* An element in a few words, such as: <button> "Save". */
#ifndef LP_PAGE_DESCRIBE_H
#define LP_PAGE_DESCRIBE_H

#include "page/page.h"

char *lp_describe(const lp_page *page, lp_node element);

#endif
