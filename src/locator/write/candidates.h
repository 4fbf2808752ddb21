/* The locators that the default strategy chooses among: a step that describes the target, alone,
 * below an ancestor, after a caption or by its rank; and paths of child steps from an ancestor. */
#ifndef LP_LOCATOR_WRITE_CANDIDATES_H
#define LP_LOCATOR_WRITE_CANDIDATES_H

#include "locator/write/clues.h"
#include "locator/write/target.h"

typedef struct {
    char *text; /* in the target's syntax. It may find more than the target. */
    lp_basis_amounts amounts;
    float cost;
    /* Where it is one step, or one step below another: their parts, for other syntaxes to spell. */
    struct lp_candidate_step {
        lp_node element;     /* LP_NO_NODE if there is no such step */
        const lp_clue *clue; /* NULL if the step has several tests */
        const char *text;
        const char *row_text; /* the text inside it by which it is told, or NULL */
    } ancestor, last;
} lp_candidate_locator;

typedef struct {
    GPtrArray *sorted; /* lp_candidate_locator, cheapest first */
    GPtrArray *clues;
    GStringChunk *strings;
} lp_candidate_locators;

/* With `without_or`, no step offers a choice of two tests. */
lp_candidate_locators *lp_candidate_locators_new(lp_target *target, bool without_or);
void lp_candidate_locators_free(lp_candidate_locators *options);
G_DEFINE_AUTOPTR_CLEANUP_FUNC(lp_candidate_locators, lp_candidate_locators_free)

#endif
