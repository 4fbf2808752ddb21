/* What people decided about heals and refusals, in a text file that a team commits. docs/review.md
 * has the format. Any thread may read a set that none changes. */
#ifndef LP_REVIEW_DECISIONS_H
#define LP_REVIEW_DECISIONS_H

#include "store/findings.h"

#define LP_DEFAULT_DECISIONS "limpet-decisions.txt"

/* A field that the line lacks is NULL. */
typedef struct {
    lp_decided verb;
    char *locator;
    char *route, *heading; /* the screen that it holds on */
    char *replacement;
    char *selector; /* CSS or XPath for a Playwright replacement, which only a browser can run */
    char *element;
    char *despite; /* the outcome that the person saw, and overruled */
} lp_decision;

void lp_decision_free(lp_decision *decision);
G_DEFINE_AUTOPTR_CLEANUP_FUNC(lp_decision, lp_decision_free)

/* Its line in the file. */
char *lp_decision_spell(const lp_decision *decision);

/* One word for a shell, or for the file, in whichever quotes need the fewest escapes. */
char *lp_quote(const char *text);

typedef struct lp_decisions lp_decisions;

/* A NULL path is LP_DEFAULT_DECISIONS. A file that does not exist has none. */
lp_decisions *lp_decisions_read(const char *path, lp_error *err);
void lp_decisions_free(lp_decisions *decisions);
G_DEFINE_AUTOPTR_CLEANUP_FUNC(lp_decisions, lp_decisions_free)

const char *lp_decisions_path(const lp_decisions *decisions);

/* lp_decision: those on this locator, or NULL. `decisions` may be NULL. */
const GPtrArray *lp_decisions_on(const lp_decisions *decisions, const char *locator);

/* Takes the decision, in place of those that it repeats or reverses. */
void lp_decisions_add(lp_decisions *decisions, lp_decision *decision);

/* Comments and the other lines stay as they were. */
bool lp_decisions_write(const lp_decisions *decisions, lp_error *err);

#endif
