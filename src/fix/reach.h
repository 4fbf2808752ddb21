/* Which parts of a suite a test may run. Nothing on the wire says which line a find came from, so
 * this follows names: from the test to the fixtures, classes, methods and constants that it
 * mentions, and on from those. Blocks are known by their indentation. It errs towards too much. */
#ifndef LP_REACH_H
#define LP_REACH_H

#include "fix/source.h"
#include "store/findings.h"

typedef struct lp_reach lp_reach;

/* Borrows the array of lp_source. */
lp_reach *lp_reach_new(const GPtrArray *sources);
void lp_reach_free(lp_reach *reach);
G_DEFINE_AUTOPTR_CLEANUP_FUNC(lp_reach, lp_reach_free)

typedef enum { LP_UNREACHED, LP_REACHED, LP_IN_TEST_BODY } lp_reached;

/* LP_UNREACHED too if the test is not in the sources. */
lp_reached lp_reach_from(lp_reach *reach, const lp_test *test, const lp_source *source, int token);

/* Whether the token is inside something that looks like a test, and so belongs to that alone. */
bool lp_reach_is_in_a_test(const lp_reach *reach, const lp_source *source, int token);

#endif
