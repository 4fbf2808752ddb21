/* Similo (Nass, Alégroth, Feldt, Leotta and Ricca, 2023), in its first published form, with the
 * location term on. VON Similo builds on these parts. */
#ifndef LP_MATCH_PUBLISHED_SIMILO_H
#define LP_MATCH_PUBLISHED_SIMILO_H

#include "match/method.h"

typedef struct lp_similo lp_similo;

/* Where the authors' two versions differ. */
typedef struct {
    const char *tags;        /* of the candidates */
    float radius;            /* in pixels, at which locations stop being alike */
    double ratio_steps;      /* area and shape are floored to one over this */
    double equal_text_bonus; /* to the weight of the visible text */
    bool keeps_punctuation;  /* in edit distances */
    char *(*text)(const lp_page *page, lp_node element);
    /* Appends the `candidates` whose values `element` may borrow. May be NULL. */
    void (*merge)(const lp_page *page, const GArray *candidates, lp_node element, GArray *others);
} lp_similo_version;

#define LP_SIMILO_TAGS                                                                             \
    "input textarea button select a h1 h2 h3 h4 h5 li span div p th tr td label svg"

lp_similo *lp_similo_new(const lp_page *old_page, const lp_page *new_page,
                         const lp_similo_version *version);
void lp_similo_release(void *similo);
void lp_similo_match(void *similo, const lp_query *query, lp_match *match);

/* The first of the element's text, value, title, placeholder and alt, as letters, digits and
 * spaces.
 * "" if it has none. */
char *lp_von_similo_text(const lp_page *page, lp_node element);

bool lp_similo_is_button(const lp_page *page, lp_node element);

/* The element and those that lend it their values, and the words near it. Both are borrowed. */
const GArray *lp_similo_merged(const lp_similo *similo, bool is_new, lp_node element,
                               GStrv *neighbors);

#endif
