/* XPath 1.0, as Chromium applies it to an HTML document.
 *
 * It runs on the page's own array, so a find needs no copy of the page, and every loop draws on a
 * budget. libxml2 cannot give that bound: it merges node sets in quadratic time, in one step that
 * its operation limit does not count. */
#ifndef LP_LOCATOR_QUERY_XPATH_H
#define LP_LOCATOR_QUERY_XPATH_H

#include "page/budget.h"
#include "page/page.h"

/* The four types of value. Every expression's type is known once it is parsed. */
typedef enum { LP_X_NODES, LP_X_BOOLEAN, LP_X_NUMBER, LP_X_STRING } lp_xpath_type;

typedef enum {
    /* Operators. The first three take any number of operands. */
    LP_X_OR,
    LP_X_AND,
    LP_X_UNION,
    LP_X_EQUAL,
    LP_X_UNEQUAL,
    LP_X_LESS,
    LP_X_AT_MOST,
    LP_X_GREATER,
    LP_X_AT_LEAST,
    LP_X_ADD,
    LP_X_SUBTRACT,
    LP_X_MULTIPLY,
    LP_X_DIVIDE,
    LP_X_MODULO,
    LP_X_NEGATE,
    LP_X_LITERAL,
    LP_X_NUMERAL,
    /* A path's operands are steps; the first may be the root or any expression of nodes. */
    LP_X_PATH,
    LP_X_ROOT,
    LP_X_STEP,   /* its operands are predicates */
    LP_X_FILTER, /* an expression of nodes, then predicates */
    /* Functions */
    LP_X_LAST,
    LP_X_POSITION,
    LP_X_COUNT,
    LP_X_ID,
    LP_X_LOCAL_NAME,
    LP_X_NAMESPACE_URI,
    LP_X_NAME,
    LP_X_TO_STRING,
    LP_X_CONCAT,
    LP_X_STARTS_WITH,
    LP_X_CONTAINS,
    LP_X_SUBSTRING_BEFORE,
    LP_X_SUBSTRING_AFTER,
    LP_X_SUBSTRING,
    LP_X_STRING_LENGTH,
    LP_X_NORMALIZE_SPACE,
    LP_X_TRANSLATE,
    LP_X_TO_BOOLEAN,
    LP_X_NOT,
    LP_X_TRUE,
    LP_X_FALSE,
    LP_X_LANG,
    LP_X_TO_NUMBER,
    LP_X_SUM,
    LP_X_FLOOR,
    LP_X_CEILING,
    LP_X_ROUND
} lp_xpath_kind;

typedef enum {
    LP_AXIS_CHILD,
    LP_AXIS_DESCENDANT,
    LP_AXIS_DESCENDANT_OR_SELF,
    LP_AXIS_SELF,
    LP_AXIS_ATTRIBUTE,
    LP_AXIS_NAMESPACE,
    LP_AXIS_FOLLOWING,
    LP_AXIS_FOLLOWING_SIBLING,
    /* These count backwards. */
    LP_AXIS_PARENT,
    LP_AXIS_ANCESTOR,
    LP_AXIS_ANCESTOR_OR_SELF,
    LP_AXIS_PRECEDING,
    LP_AXIS_PRECEDING_SIBLING
} lp_xpath_axis;

typedef enum {
    LP_TEST_NODE,
    LP_TEST_TEXT,
    LP_TEST_COMMENT,
    LP_TEST_INSTRUCTION,
    LP_TEST_NAME
} lp_xpath_test;

typedef struct lp_xpath {
    lp_xpath_kind kind;
    lp_xpath_type type;
    GPtrArray *operands;
    int height;
    bool reads_position; /* it calls position() or last() on its own context */
    char *text;          /* a literal or numeral; a step's name, or NULL for any */
    double number;
    /* Steps only */
    lp_xpath_axis axis;
    lp_xpath_test test;
    char *lower_name;
    bool svg; /* the name had the prefix "svg:", which drivers resolve */
} lp_xpath;

lp_xpath *lp_xpath_parse(const char *text, lp_error *err);
void lp_xpath_free(lp_xpath *expression);
G_DEFINE_AUTOPTR_CLEANUP_FUNC(lp_xpath, lp_xpath_free)

static inline lp_xpath *lp_xpath_operand(const lp_xpath *expression, guint index)
{
    return expression->operands->pdata[index];
}

static inline bool lp_xpath_is_positional(const lp_xpath *predicate)
{
    return predicate->type == LP_X_NUMBER || predicate->reads_position;
}

/* Appends the elements to `found`, which means nothing if the budget is then spent. Fails if the
 * expression selects anything but elements. */
bool lp_xpath_find(const lp_xpath *expression, const lp_page *page, lp_node scope,
                   lp_budget *budget, GArray *found, lp_error *err);

#endif
