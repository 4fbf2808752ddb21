/* Writes the steps of a Playwright chain as JavaScript, Python or Java, or as a cell of Robot
 * Framework. */
#ifndef LP_FIX_CHAIN_CODE_H
#define LP_FIX_CHAIN_CODE_H

#include "fix/draft.h"
#include "locator/query/chain.h"

#define LP_CANNOT_BE_WRITTEN "the new locator cannot be written in this form"

typedef struct {
    lp_use *use; /* which gains any imports, or a problem */
    const lp_names *names;
    lp_mention at;
    char quote;
    const char *receiver; /* Java's class of what the first call is made on */
    bool is_in_page;      /* so that a locator inside another may start from the page */
    /* For lp_use_draft_spell; or both NULL, where there are no holes to keep. */
    lp_use_draft *draft;
    const lp_string_template *const *templates;
} lp_chain_pen;

/* The calls, without a receiver. NULL, and the use has a problem, if they cannot be written. For
 * Robot Framework they must be from lp_chain_as_selectors, and the text is a row of clauses, each
 * after its separator. */
char *lp_chain_code(const lp_chain_pen *pen, const lp_chain_step *steps, size_t count);

/* Java's class of what the method gives. */
const char *lp_chain_class_after(const char *method);

#endif
