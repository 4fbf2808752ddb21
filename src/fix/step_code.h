/* The code of a heal's steps, in the style of the statement that they go with. */
#ifndef LP_FIX_STEP_CODE_H
#define LP_FIX_STEP_CODE_H

#include "fix/use.h"
#include "store/findings.h"

typedef struct {
    GString *before, *after; /* whole statements, each followed by "\n" */
    char *finder;            /* what the find must be called on, if not what it is now; or NULL */
} lp_step_code;

void lp_step_code_clear(lp_step_code *code);
G_DEFINE_AUTO_CLEANUP_CLEAR_FUNC(lp_step_code, lp_step_code_clear)

/* `finder` is what the statement calls its find on, or NULL if a helper makes the find. Returns why
 * there is no such code, or NULL. The use gains any imports. */
const char *lp_step_code_write(const lp_names *names, const lp_finding *heal, lp_mention at,
                               const char *finder, lp_use *use, lp_step_code *code);

#endif
