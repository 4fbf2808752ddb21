/* Look-alikes on one page: the "Save" of each form, or a link in both the menu and the footer. */
#ifndef LP_MATCH_FEATURES_TWINS_H
#define LP_MATCH_FEATURES_TWINS_H

#include "match/features/profile.h"

/* Fills each element's twin fields. */
void lp_twins_find(const lp_profile *profile);

/* The outermost ancestor that holds none of the element's twins, or the element itself. */
const lp_element *lp_twins_section(const lp_element *element);

#endif
