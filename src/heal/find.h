/* One use of a locator by a suite, whichever protocol carried it. */
#ifndef LP_HEAL_FIND_H
#define LP_HEAL_FIND_H

#include "store/findings.h"

enum { LP_SIGN_OF_MISS = '-' }; /* its first character */

typedef struct {
    const char *strategy, *value;
    const char *context; /* its frames and parents, by their locators */
    bool wants_list;
    const char
        *claim; /* for a strategy that limpet cannot parse: CSS or XPath that asks the same */
    const char *project;  /* the runner's name for the test's configuration; or NULL */
    const lp_test *test;  /* or NULL */
    bool expects_nothing; /* the client says that it is a check for absence */
    uint64_t wait;        /* the same for finds with no action between them, as in one wait */
    const char *spelled;  /* as the suite sent it, where `value` has a mask for the site; or NULL */
    const char *file;     /* the absolute path of the action or assertion that made it; or NULL */
    int line;
    char *sign; /* see probe.js; NULL until a probe has given it */
} lp_find;

/* What the client has done, or will do, about an element that is not there yet. */
typedef enum {
    LP_MAY_RETRY,     /* unknown: the suite may ask again, or fail at once */
    LP_HAS_PAUSED,    /* the same, but it has left the page alone for long */
    LP_HAS_WAITED,    /* the driver waited before it reported the miss */
    LP_KEEPS_POLLING, /* it waits for every element, so a first miss says little */
} lp_client_waiting;

/* A reference-counted copy that owns its strings. */
lp_find *lp_find_new(const lp_find *model);
lp_find *lp_find_ref(lp_find *find);
void lp_find_unref(lp_find *find);
G_DEFINE_AUTOPTR_CLEANUP_FUNC(lp_find, lp_find_unref)

#endif
