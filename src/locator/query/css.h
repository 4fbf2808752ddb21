/* CSS selectors: level 3, with :is, :where, :not, :has and ":nth-child(... of ...)".
 *
 * Matching works on sets of elements, in one pass over the tree for each part of the selector. It
 * never backtracks, so its time is the size of the selector times the size of the page. */
#ifndef LP_LOCATOR_QUERY_CSS_H
#define LP_LOCATOR_QUERY_CSS_H

#include "page/budget.h"
#include "page/page.h"

/* Attributes that stand for what Playwright adds to CSS: an element's text, and that it is seen. */
#define LP_TEXT_ATTRIBUTE "limpet-text"
#define LP_VISIBLE_ATTRIBUTE "limpet-visible"

typedef enum {
    LP_CSS_LIST,       /* any of its parts, which are chains */
    LP_CSS_CHAIN,      /* its parts apply from left to right */
    LP_CSS_COMBINATOR, /* `sign` is ' ', '>', '+' or '~' */
    LP_CSS_TAG,        /* a NULL name is any */
    LP_CSS_ID,
    LP_CSS_CLASS,
    LP_CSS_ATTRIBUTE, /* `sign` is the first character of its operator, or 0 */
    LP_CSS_NOT,
    LP_CSS_HAS, /* lists too; the chains of :has start with a combinator */
    LP_CSS_NTH, /* the (step * n + offset)th of the siblings that match its parts, if any */
    LP_CSS_ROOT,
    LP_CSS_SCOPE,
    LP_CSS_EMPTY,
    LP_CSS_LINK,
    LP_CSS_LANG,
    LP_CSS_ENABLED,
    LP_CSS_DISABLED,
    LP_CSS_CHECKED,
    LP_CSS_REQUIRED,
    LP_CSS_OPTIONAL,
    LP_CSS_READ_ONLY,
    LP_CSS_READ_WRITE,
    LP_CSS_TARGET,
    LP_CSS_NEVER /* a pseudo-element, or a state such as :hover that a page at rest lacks */
} lp_css_kind;

typedef struct {
    lp_css_kind kind;
    GPtrArray *parts;
    char *name, *lower_name, *value;
    char sign;
    bool ignores_case, any_prefix, from_end, of_type;
    int64_t step, offset;
} lp_css;

lp_css *lp_css_parse(const char *text, lp_error *err);
void lp_css_free(lp_css *selector);
G_DEFINE_AUTOPTR_CLEANUP_FUNC(lp_css, lp_css_free)

static inline lp_css *lp_css_part(const lp_css *selector, guint index)
{
    return selector->parts->pdata[index];
}

/* Appends the elements to `found`, which means nothing if the budget is then spent. */
void lp_css_find(const lp_css *selector, const lp_page *page, lp_node scope, lp_budget *budget,
                 GArray *found);

/* Whether the element passes one part of a chain. */
bool lp_css_holds(const lp_css *test, const lp_page *page, lp_node element, lp_budget *budget);
/* As an attribute selector with this `sign` compares. */
bool lp_css_value_passes(char sign, const char *value, const char *wanted);

#endif
