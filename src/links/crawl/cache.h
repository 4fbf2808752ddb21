/* Web links that were lately found in order, so that they need no request. A link that was broken,
 * drifted or walled off is never kept, so no failure is replayed. Addresses are kept as hashes. */
#ifndef LP_LINKS_CRAWL_CACHE_H
#define LP_LINKS_CRAWL_CACHE_H

#include "links/content/document.h"

typedef struct lp_link_cache lp_link_cache;

lp_link_cache *lp_link_cache_open(const lp_link_options *options, lp_error *err);
void lp_link_cache_free(lp_link_cache *cache);

/* Settles the link if it is known. */
void lp_link_cache_recall(lp_link_cache *cache, lp_link *link);

/* `links` (lp_link *) are all settled. */
bool lp_link_cache_save(lp_link_cache *cache, const GPtrArray *links, lp_error *err);

#endif
