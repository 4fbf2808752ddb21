/* The inside of an lp_locator, for this folder only. */
#ifndef LP_LOCATOR_QUERY_PARSED_H
#define LP_LOCATOR_QUERY_PARSED_H

#include "locator/query/css.h"
#include "locator/query/locator.h"
#include "locator/query/xpath.h"

typedef enum {
    LP_LOCATOR_CSS,
    LP_LOCATOR_XPATH,
    LP_LOCATOR_LINK,
    LP_LOCATOR_PARTIAL_LINK,
    LP_LOCATOR_TAG
} lp_locator_kind;

struct lp_locator {
    lp_locator_kind by;
    char *value;
    lp_css *css;
    lp_xpath *xpath;
    GPtrArray *wording; /* ends with NULL */
};

/* lp_locator_find, for a search whose finds share one budget. */
GArray *lp_locator_find_within(const lp_locator *locator, const lp_page *page, lp_node scope,
                               lp_budget *budget, lp_error *err);

#endif
