/* What could stand in place of one piece of a broken locator. For repair.c only. */
#ifndef LP_LOCATOR_WRITE_PIECE_CHANGES_H
#define LP_LOCATOR_WRITE_PIECE_CHANGES_H

#include "locator/write/clues.h"
#include "locator/write/pieces.h"
#include "locator/write/repair.h"

/* How far a change takes a locator from what its author wrote. A judgement, in the units of
 * cost.h. */
#define LP_COST_OF_RENAME 0.3F     /* the same test, under its new spelling */
#define LP_COST_OF_LOOSENING 0.8F  /* a child becomes a descendant */
#define LP_COST_OF_LOST_TEST 1.6F  /* one of a piece's tests is left out */
#define LP_COST_OF_NEW_TEST 2.2F   /* before what speaks for it, and what it rests on */
#define LP_COST_OF_MOVED_TEST 3.2F /* it holds of a child or of the parent */
#define LP_COST_OF_NEW_STYLE 0.8F  /* a selector becomes a query, or the reverse */
#define LP_COST_OF_LOST_PIECE 3.6F /* a scope is left out */
#define LP_COST_OF_BARE_TAG 4.5F
#define LP_COST_OF_POSITION 10.0F /* more than any repair by names */

typedef struct {
    lp_locator_piece piece;
    float cost;
} lp_piece_change;

typedef struct {
    const lp_broken_locator *broken;
    lp_syntax syntax;
    lp_locator_piece piece;
    lp_node old_subject; /* what the piece stood for, or LP_NO_NODE */
    bool is_last;        /* no later piece finds other elements */
    lp_conditions *asked;
    lp_budget *budget;
    GStringChunk *texts;
    GArray *changes; /* lp_piece_change */
} lp_piece_survey;

/* Takes `text`. */
void lp_survey_offer(lp_piece_survey *survey, lp_piece_kind kind, char *text, float cost);

/* The cost of testing `subject` by a value of an attribute, or with NULL by its wording. `risk` is
 * how little such a test can be relied on. */
float lp_survey_cost(const lp_piece_survey *survey, lp_node subject, const char *attribute,
                     const char *value, float risk);

/* Whether a new piece may test the subject's own text. */
bool lp_survey_allows_text(const lp_piece_survey *survey);

/* Each adds the changes by which the piece would stand for `subject`. */
void lp_survey_selectors(lp_piece_survey *survey, lp_node subject);
void lp_survey_queries(lp_piece_survey *survey, lp_node subject);

#endif
