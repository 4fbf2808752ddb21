/* What the two halves of the XPath evaluator share: xpath_nodes.c selects nodes, and
 * xpath_values.c computes everything else. Once the budget is spent, both return quickly with
 * values that mean nothing. */
#ifndef LP_LOCATOR_QUERY_XPATH_EVAL_H
#define LP_LOCATOR_QUERY_XPATH_EVAL_H

#include "locator/query/xpath.h"

/* A node or one of its attributes. Numeric order is document order. */
typedef uint64_t lp_xpath_item;

static inline lp_xpath_item lp_item_of(lp_node node)
{
    return (lp_xpath_item)node << 32;
}

static inline lp_node lp_item_node(lp_xpath_item item)
{
    return (lp_node)(item >> 32);
}

static inline const lp_attribute *lp_item_attribute(const lp_page *page, lp_xpath_item item)
{
    uint32_t place = (uint32_t)item;
    return place ? &page->nodes[lp_item_node(item)].attributes[place - 1] : NULL;
}

typedef struct {
    const lp_page *page;
    lp_budget *budget;
    lp_xpath_item item;
    guint position, size;
} lp_xpath_context;

/* Items in document order, each once. */
GArray *lp_xpath_nodes(const lp_xpath *expression, const lp_xpath_context *context);

/* The attribute that a path such as "@id" names, or NULL. Most predicates ask only this, and it
 * needs no node set. */
bool lp_xpath_is_own_attribute(const lp_xpath *expression);
const char *lp_xpath_own_attribute(const lp_xpath *expression, const lp_xpath_context *context);

bool lp_xpath_boolean(const lp_xpath *expression, const lp_xpath_context *context);
double lp_xpath_number(const lp_xpath *expression, const lp_xpath_context *context);
char *lp_xpath_string(const lp_xpath *expression, const lp_xpath_context *context);
char *lp_xpath_item_string(const lp_xpath_context *context, lp_xpath_item item);

#endif
