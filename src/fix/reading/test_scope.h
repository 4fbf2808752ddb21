/* Which parts of a suite a test may run. Most finds do not say which line they came from, so this
 * follows names: from the test to the fixtures, classes, methods and constants that it mentions,
 * and on from those. Blocks are known by their indentation. It errs towards too much. */
#ifndef LP_FIX_READING_TEST_SCOPE_H
#define LP_FIX_READING_TEST_SCOPE_H

#include "fix/reading/source.h"
#include "store/findings.h"

typedef struct lp_test_scope lp_test_scope;

/* Borrows the array of lp_source. */
lp_test_scope *lp_test_scope_new(const GPtrArray *sources);
void lp_test_scope_free(lp_test_scope *reach);
G_DEFINE_AUTOPTR_CLEANUP_FUNC(lp_test_scope, lp_test_scope_free)

typedef enum { LP_OUT_OF_SCOPE, LP_IN_SCOPE, LP_IN_TEST_BODY } lp_in_scope;

/* LP_OUT_OF_SCOPE too if the test is not in the sources. */
lp_in_scope lp_test_scope_of(lp_test_scope *reach, const lp_test *test, const lp_source *source,
                             int token);

/* Whether the token is inside something that looks like a test, and so belongs to that alone. */
bool lp_test_scope_is_in_a_test(const lp_test_scope *reach, const lp_source *source, int token);

#endif
