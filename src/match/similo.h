/* Similo (Nass, Alégroth, Feldt, Leotta and Ricca, 2023), in its first published form, with the
 * location term on. VON Similo builds on these parts. */
#ifndef LP_SIMILO_H
#define LP_SIMILO_H

#include "match/method.h"

typedef struct lp_similo lp_similo;

/* Appends the elements whose values `element` may borrow. `candidates` are the page's. */
typedef void lp_similo_merge(const lp_page *page, const GArray *candidates, lp_node element,
                             GArray *others);

/* `merge` may be NULL. */
lp_similo *lp_similo_new(const lp_page *old_page, const lp_page *new_page, lp_similo_merge *merge);
void lp_similo_release(void *similo);
void lp_similo_match(void *similo, const lp_query *query, lp_match *match);

/* The element's text, value or placeholder. "" if it has none. */
char *lp_similo_text(const lp_page *page, lp_node element);

bool lp_similo_is_button(const lp_page *page, lp_node element);

/* The element and those that lend it their values, and the words near it. Both are borrowed. */
const GArray *lp_similo_merged(const lp_similo *similo, bool is_new, lp_node element,
                               GStrv *neighbors);

#endif
