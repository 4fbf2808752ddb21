/* An element as Playwright's queries read it, as far as a page at rest shows that. */
#ifndef LP_LOCATOR_QUERY_PLAYWRIGHT_READING_H
#define LP_LOCATOR_QUERY_PLAYWRIGHT_READING_H

#include "page/budget.h"
#include "page/page.h"

/* What getByText and hasText compare: hidden text too, and no space between blocks. */
char *lp_playwright_text(const lp_page *page, lp_node element, lp_budget *budget);

/* Unless `is_exact`, any part of the text will do, in any case. `text` may be NULL. */
bool lp_playwright_text_passes(const char *text, const char *wanted, bool is_exact);

/* The strings that getByLabel compares. */
GPtrArray *lp_playwright_labels(const lp_page *page, lp_node element, lp_budget *budget);

/* The name that getByRole compares, after the Accessible Name Computation 1.2. Styles may add a
 * character or a space to it; `is_sure` is set if nothing suggests that they do. */
char *lp_playwright_name(const lp_page *page, lp_node element, lp_budget *budget, bool *is_sure);

/* NULL if it has none that limpet knows. */
const char *lp_playwright_role(const lp_page *page, lp_node element);

/* As toBeVisible() has it. */
bool lp_element_is_seen(const lp_page *page, lp_node element);

#endif
