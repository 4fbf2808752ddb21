/* What a generator is asked to locate, and the check of its tries. All tries share one budget. */
#ifndef LP_LOCATOR_WRITE_TARGET_H
#define LP_LOCATOR_WRITE_TARGET_H

#include "locator/write/suggest.h"
#include "page/budget.h"

typedef struct {
    const lp_page *page;
    lp_node scope;
    const lp_node *elements; /* in document order; at least one */
    size_t count;
    lp_syntax syntax; /* CSS or XPath */
    lp_budget budget;
    bool avoids_text; /* its own, which the test checks or which differs along a list */
    bool is_for_test; /* so it must read well, and a tag alone will not do */
} lp_target;

/* lp_suggest_keeping, which sets the target's syntax and budget. */
char *lp_suggest_for(lp_target target, lp_syntax syntax, const lp_kept_conditions *kept,
                     const char *broken);

/* What the locator finds. NULL if it is invalid, holds LP_MASK, or takes more than its share of the
 * budget. */
GArray *lp_target_find(lp_target *target, const char *locator);

/* Whether it finds the target and nothing else. */
bool lp_target_is_hit(lp_target *target, const char *locator);

/* The place of `element` among what the locator finds, from 1; or 0. */
guint lp_target_rank(lp_target *target, const char *locator, lp_node element);

/* Whether a sibling has the element's tag, so that a child step needs a position. */
bool lp_has_twin(const lp_page *page, lp_node element);

/* The element's place among all its element siblings, from 1. */
int lp_child_number(const lp_page *page, lp_node element);

/* A child step in XPath or CSS, such as "li[2]". */
char *lp_child_step(const lp_page *page, lp_node element, lp_syntax syntax, bool indexed);

/* Every step from the scope down to the first element, each with its position. */
char *lp_absolute_path(const lp_target *target);

/* XPath's normalize-space() of a node. NULL if it is longer than `max_bytes`. */
char *lp_normalized_text(const lp_page *page, lp_node node, size_t max_bytes);

/* The element's first text node, or LP_NO_NODE. */
lp_node lp_first_text(const lp_page *page, lp_node element);

#endif
