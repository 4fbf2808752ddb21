/* The locators that the default strategy chooses among: a step that describes the target, alone,
 * below an ancestor, after a caption or by its rank; and paths of child steps from an ancestor. */
#ifndef LP_OPTIONS_H
#define LP_OPTIONS_H

#include "locator/clues.h"
#include "locator/target.h"

typedef struct {
    char *text; /* in the target's syntax. It may find more than the target. */
    lp_trait_amounts amounts;
    float cost;
    /* Where it is one step, or one step below another: their parts, for other syntaxes to spell. */
    struct lp_option_step {
        lp_node element;     /* LP_NO_NODE if there is no such step */
        const lp_clue *clue; /* NULL if the step has several tests */
        const char *text;
        const char *row_text; /* the text inside it by which it is told, or NULL */
    } ancestor, last;
} lp_option;

typedef struct {
    GPtrArray *sorted; /* lp_option, cheapest first */
    GPtrArray *clues;
    GStringChunk *strings;
} lp_options;

/* With `without_or`, no step offers a choice of two tests. */
lp_options *lp_options_new(lp_target *target, bool without_or);
void lp_options_free(lp_options *options);
G_DEFINE_AUTOPTR_CLEANUP_FUNC(lp_options, lp_options_free)

#endif
