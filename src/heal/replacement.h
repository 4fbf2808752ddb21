/* The locator to write in place of a broken one. */
#ifndef LP_REPLACEMENT_H
#define LP_REPLACEMENT_H

#include "heal/judge.h"

/* Sets the finding's suggestion, if there is a locator for `nodes` of the case's present page. */
void lp_replacement_suggest(lp_finding *finding, const lp_case *c, const lp_page *page,
                            const GArray *nodes);

#endif
