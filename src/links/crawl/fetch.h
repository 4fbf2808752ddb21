/* Fetches a batch of URLs on many threads: follows redirects, retries, and spares each host. A host
 * that asks for a pause holds up no other. */
#ifndef LP_LINKS_CRAWL_FETCH_H
#define LP_LINKS_CRAWL_FETCH_H

#include "links/crawl/http.h"

typedef struct {
    const char *url;
    lp_zones reach;
    bool any_body;
    void *owner;
} lp_fetch;

typedef struct {
    const char *url;    /* the last that was tried, with a fragment if a redirect gave one */
    lp_zone first_zone; /* of the first server */
    const lp_link_answer *answer;
    bool has_moved; /* it was redirected, and only for good */
} lp_fetched;

/* Called once per fetch, on any thread, several at a time. */
typedef void lp_fetch_done(void *owner, const lp_fetched *result, void *data);

typedef struct lp_fetcher lp_fetcher;

lp_fetcher *lp_fetcher_new(const lp_link_options *options, const lp_policy *policy);
void lp_fetcher_free(lp_fetcher *fetcher);

/* `fetches` holds lp_fetch. Returns when all are done. */
void lp_fetcher_run(lp_fetcher *fetcher, const GArray *fetches, lp_fetch_done *done, void *data);

#endif
