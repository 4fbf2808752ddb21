/* A locator as a row of pieces, each of which narrows or continues what those before it find: the
 * compounds of CSS, the steps of XPath, and a chain's calls, with its selectors cut up in turn.
 * Joining the pieces as they are gives the locator back, as its author spelled it. */
#ifndef LP_LOCATOR_WRITE_PIECES_H
#define LP_LOCATOR_WRITE_PIECES_H

#include "page/page.h"

typedef enum {
    LP_PIECE_CSS,
    LP_PIECE_XPATH,
    LP_PIECE_WHOLE,  /* CSS or XPath that is no plain row of steps, such as a union */
    LP_PIECE_QUERY,  /* a call that finds elements below those before it */
    LP_PIECE_FILTER, /* any other call, such as filter() or first() */
} lp_piece_kind;

typedef struct {
    const char *joint; /* the combinator, or the slashes and axis, before it */
    const char *text;  /* NULL for a place where a piece could go */
    lp_piece_kind kind;
    bool starts_selector;
    bool is_dropped; /* so the next piece may be at any depth */
} lp_locator_piece;

/* An array of lp_locator_piece, whose strings go into `texts`. Empty if the text is no locator. */
GArray *lp_pieces_split(const char *locator, lp_syntax syntax, GStringChunk *texts);

/* "" if no piece has any text. */
char *lp_pieces_join(const lp_locator_piece *pieces, size_t count, lp_syntax syntax);

/* The joint for a descendant, in CSS or XPath. */
const char *lp_piece_loose_joint(const lp_locator_piece *piece);

/* Of a CSS or XPath piece: its tag, which may be "", and then each of its tests. */
GStrv lp_piece_tests(const lp_locator_piece *piece);

#endif
