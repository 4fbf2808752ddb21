/* What may never be healed, however well it scores. Each function returns its objection as a clause
 * about the candidate, to be released with g_free(), or NULL if it has none. */
#ifndef LP_MATCH_LEARNED_RULES_H
#define LP_MATCH_LEARNED_RULES_H

#include "match/features/alignment.h"
#include "match/match.h"

/* Another kind of control, the opposite action, or another record in the target's place. */
char *lp_rules_on_elements(const lp_alignment *alignment, const lp_element *old,
                           const lp_element *new);

/* What the locator asserts: its wording, and states such as ".selected". */
char *lp_rules_on_locator(const lp_alignment *alignment, const lp_query *query,
                          const lp_element *old, const lp_element *new);

/* How many elements in `around` have the name and role of `element`, itself included. */
int lp_rules_count_twins(const lp_element *around, const lp_element *element);

/* A button or value that now belongs to something else. Part of lp_rules_on_elements(); its
 * objection is a constant. */
const char *lp_rules_on_purpose(const lp_alignment *alignment, const lp_element *old,
                                const lp_element *new);

#endif
