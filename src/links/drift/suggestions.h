/* What a link that is broken, or has moved for good, should say now. */
#ifndef LP_LINKS_DRIFT_SUGGESTIONS_H
#define LP_LINKS_DRIFT_SUGGESTIONS_H

#include "links/drift/names.h"

/* Gives the link a suggestion if it lacks one, and says whether that is sure. */
void lp_suggest_address(const lp_site_names *names, lp_link *link);

#endif
