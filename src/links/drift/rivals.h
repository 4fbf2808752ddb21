/* For a broken or drifted link within a site, the page that it probably meant. */
#ifndef LP_LINKS_DRIFT_RIVALS_H
#define LP_LINKS_DRIFT_RIVALS_H

#include "links/crawl/graph.h"

void lp_suggest_pages(const lp_graph *graph);

#endif
