/* The tests by which the default strategy can tell an element: its name, label, text and so on. */
#ifndef LP_LOCATOR_WRITE_CLUES_H
#define LP_LOCATOR_WRITE_CLUES_H

#include "locator/write/cost.h"
#include "page/page.h"

typedef struct {
    lp_basis kind;
    lp_basis_amounts amounts; /* its kind, and what makes it better or worse */
    char *xpath;              /* with its brackets; "" for a tag alone */
    char *css;                /* NULL where CSS has no such test */
    const char *attribute;    /* or NULL */
    char *value;
    bool needs_tag;
} lp_clue;

/* An array of lp_clue. The last is the element's tag. */
GArray *lp_clues_of(const lp_page *page, lp_node element);

/* Whether it tests the element's own text. */
bool lp_clue_is_text(const lp_clue *clue);

/* The text of a heading, cell or other element that has words of its own, by which its row or its
 * neighbour can be told. NULL for any other element. */
char *lp_caption_of(const lp_page *page, lp_node element);

/* Adds the traits that make a text or a name less likely to last. */
void lp_weigh_value(const char *value, lp_basis_amounts *amounts);

float lp_basis_amounts_cost(const lp_basis_amounts *amounts);

#endif
