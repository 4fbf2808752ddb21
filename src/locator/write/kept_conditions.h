/* A broken locator's conditions as the new page spells them. A suggestion must test each one that
 * is a claim, or it would pass where the old locator rightly failed. */
#ifndef LP_LOCATOR_WRITE_KEPT_CONDITIONS_H
#define LP_LOCATOR_WRITE_KEPT_CONDITIONS_H

#include "locator/query/conditions.h"

typedef struct {
    lp_condition now;                /* a state has neither its CSS nor its XPath here */
    const char *was_attribute, *was; /* the old attribute and literal; either may be NULL */
    lp_node subject;                 /* of the new page */
    bool is_claim;                   /* otherwise it is only a way to find the element */
    char was_sign;
} lp_kept_condition;

typedef struct {
    GArray *all; /* lp_kept_condition */
    GStringChunk *texts;
} lp_kept_conditions;

lp_kept_conditions *lp_kept_conditions_new(void);
void lp_kept_conditions_free(lp_kept_conditions *kept);
/* Copies the strings. */
void lp_kept_conditions_add(lp_kept_conditions *kept, lp_kept_condition condition);

/* Whether the locator tests every claim. Any does if `kept` is NULL or has none. */
bool lp_kept_claims_are_tested(const lp_kept_conditions *kept, const char *locator,
                               lp_syntax syntax);
/* The same, for a repair: a text that was asked for in part, or as one choice, may still be. */
bool lp_kept_claims_are_as_tested(const lp_kept_conditions *kept, const char *locator,
                                  lp_syntax syntax);
bool lp_kept_conditions_have_claim(const lp_kept_conditions *kept);
/* Whether there are claims about `subject`, and all of them hold of `other` too. */
bool lp_kept_claims_hold_of(const lp_kept_conditions *kept, lp_node subject, const lp_page *page,
                            lp_node other, lp_budget *budget);

/* These two return text that may find anything, so the caller must check it, or NULL. The first is
 * the old locator with each literal in its new spelling. The second is `base`, which finds
 * `element` in CSS or XPath, with the claims that it lacks. */
char *lp_kept_conditions_respell(const lp_kept_conditions *kept, const char *locator);
char *lp_kept_conditions_append(const lp_kept_conditions *kept, const char *base, lp_syntax syntax,
                                const lp_page *page, lp_node element);

/* A part of the old locator, respelled. NULL if nothing changes, or it would rest on a generated
 * name. `kept` may be NULL. */
char *lp_kept_conditions_rename(const lp_kept_conditions *kept, const char *part);

#endif
