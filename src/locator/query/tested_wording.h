/* The strings by which a locator tests what a reader sees. */
#ifndef LP_LOCATOR_QUERY_TESTED_WORDING_H
#define LP_LOCATOR_QUERY_TESTED_WORDING_H

#include "locator/query/parsed.h"

/* `attribute` is in lower case. */
bool lp_attribute_is_wording(const char *attribute);

/* Adds strings that the locator owns. */
void lp_wording_collect(const lp_locator *locator, GPtrArray *wording);

#endif
