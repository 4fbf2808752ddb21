/* What a locator asks for, apart from how its syntax says so. `#done .card[data-id='7']` has two
 * parts: the element, with a class and a value, and something above it, with an id. Positions and
 * combinators only say where, and are left out. Immutable once read. */
#ifndef LP_LOCATOR_QUERY_CONDITIONS_H
#define LP_LOCATOR_QUERY_CONDITIONS_H

#include "locator/query/css.h"
#include "locator/query/xpath.h"

typedef enum {
    LP_ASKS_NAME,    /* an id, a class, a test id, or a field's name */
    LP_ASKS_TEXT,    /* what a person reads: the element's own text, or a label such as `alt` */
    LP_ASKS_ADDRESS, /* where it leads, or what it loads */
    LP_ASKS_ROLE,    /* the kind of element, by `role` or `type` */
    LP_ASKS_VALUE,   /* any other attribute */
    LP_ASKS_STATE,   /* anything else, such as :checked or a negation; it holds or it does not */
} lp_condition_kind;

typedef struct {
    lp_condition_kind kind;
    const char *attribute; /* lower case; NULL for the element's own text, and for a state */
    const char *literal;   /* NULL where the attribute need only be there */
    char sign;             /* as in CSS: one of = ~ | ^ $ *, or / for a regular expression */
    bool ignores_case;
    bool is_alternative; /* one side of an "or", so it need not have held */
    /* A state is one of these, or else it never holds. */
    const lp_css *css;
    const lp_xpath *xpath;
} lp_condition;

typedef enum { LP_PART_TARGET, LP_PART_ABOVE, LP_PART_NEAR } lp_part_place;

typedef struct {
    lp_part_place place;
    const char *tag;    /* or NULL for any */
    GArray *conditions; /* lp_condition */
} lp_locator_part;

typedef struct {
    GPtrArray *parts; /* lp_locator_part */
    bool ends_in_position;
    GStringChunk *texts;
    GPtrArray *locators; /* those that the states point into */
} lp_conditions;

/* `strategy` is as for lp_locator_parse, or LP_CHAIN_STRATEGY. NULL if limpet cannot read it. */
lp_conditions *lp_conditions_read(const char *strategy, const char *value);
void lp_conditions_free(lp_conditions *conditions);
G_DEFINE_AUTOPTR_CLEANUP_FUNC(lp_conditions, lp_conditions_free)

/* Text holds wherever the element shows it: in a child, a label or a hint, in any Unicode form. */
bool lp_condition_holds(const lp_condition *condition, const lp_page *page, lp_node element,
                        lp_budget *budget);
/* Whether the condition's literal is met by this value, which may be NULL. */
bool lp_condition_accepts(const lp_condition *condition, const char *value);

// NOLINTBEGIN(bugprone-macro-parentheses): `condition` is declared here
#define LP_EACH_CONDITION(part, condition)                                                         \
    for (const lp_condition *condition = (const lp_condition *)(void *)(part)->conditions->data;   \
         (condition) &&                                                                            \
         (condition) < &g_array_index((part)->conditions, lp_condition, (part)->conditions->len);  \
         (condition)++)
// NOLINTEND(bugprone-macro-parentheses)

#endif
