/* The inside of an lp_locator, for this folder only. */
#ifndef LP_PARSED_H
#define LP_PARSED_H

#include "locator/css.h"
#include "locator/locator.h"
#include "locator/xpath.h"

typedef enum { LP_BY_CSS, LP_BY_XPATH, LP_BY_LINK, LP_BY_PARTIAL_LINK, LP_BY_TAG } lp_by;

struct lp_locator {
    lp_by by;
    char *value;
    lp_css *css;
    lp_xpath *xpath;
    GPtrArray *wording; /* ends with NULL */
};

/* lp_locator_find, for a search whose finds share one budget. */
GArray *lp_locator_find_within(const lp_locator *locator, const lp_page *page, lp_node scope,
                               lp_budget *budget, lp_error *err);

#endif
