/* The baselines that only the program has, so that the library links no image code. Each is written
 * from its published description, and docs/evaluation.md says where it departs from that. */
#ifndef LP_LAB_BASELINES_BASELINES_H
#define LP_LAB_BASELINES_BASELINES_H

#include "match/method.h"

extern const lp_method lp_method_water, lp_method_vista, lp_method_sftm, lp_method_webevo,
    lp_method_healenium, lp_method_von_similo_llm;

/* Ends with NULL. */
extern const lp_method *const lp_baselines[];

/* The rest is what they share. */

/* A text as characters, cut short because edit distance is quadratic. */
typedef struct {
    size_t count;
    gunichar letters[];
} lp_letters;

lp_letters *lp_letters_new(const char *text, bool lowers);

/* 1 - edit distance / the longer length; 1 if both are empty. */
double lp_letters_likeness(const lp_letters *a, const lp_letters *b);

/* An element's text, or an input's value. */
char *lp_baseline_text(const lp_page *page, lp_node element);

/* An array with a NULL for each node, which frees what is put there. */
GPtrArray *lp_node_slots_new(const lp_page *page);

#endif
