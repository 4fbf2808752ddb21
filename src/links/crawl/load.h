/* Fills documents from files and from the web, several at a time. */
#ifndef LP_LINKS_CRAWL_LOAD_H
#define LP_LINKS_CRAWL_LOAD_H

#include "links/content/document.h"
#include "links/crawl/policy.h"

typedef struct lp_loader lp_loader;

/* `for_semlink` also keeps the texts that SemLink compares. */
lp_loader *lp_loader_new(const lp_link_options *options, const lp_policy *policy, bool for_semlink);
void lp_loader_free(lp_loader *loader);

/* A document that cannot be loaded gets a status and a reason. This fails only where a part of the
 * checker does. */
bool lp_loader_run(lp_loader *loader, const GPtrArray *documents, lp_error *err);

#endif
