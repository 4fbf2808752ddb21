/* What a Playwright chain finds on a page at rest. Roles and names depend on styles that the page
 * model lacks, so the answer is likely and not certain. */
#ifndef LP_LOCATOR_QUERY_CHAIN_FIND_H
#define LP_LOCATOR_QUERY_CHAIN_FIND_H

#include "page/budget.h"
#include "page/page.h"

/* The lp_node values below `scope`, in document order. NULL if the chain enters a frame, holds what
 * limpet cannot evaluate, or spends the budget. */
GArray *lp_chain_find(const char *text, const lp_page *page, lp_node scope, lp_budget *budget);

#endif
