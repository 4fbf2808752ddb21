/* The strings by which a locator tests what a reader sees. */
#ifndef LP_WORDING_H
#define LP_WORDING_H

#include "locator/parsed.h"

/* Adds strings that the locator owns. */
void lp_wording_collect(const lp_locator *locator, GPtrArray *wording);

#endif
