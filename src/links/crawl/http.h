/* One HTTP request, within the limits on time, size and address. It follows no redirect, so that
 * each hop is checked and gets only its own host's credentials. */
#ifndef LP_LINKS_CRAWL_HTTP_H
#define LP_LINKS_CRAWL_HTTP_H

#include "links/crawl/policy.h"

#include <curl/curl.h>

typedef struct {
    long status;            /* 0 where no answer came */
    lp_link_status verdict; /* on the link, if this is the last answer */
    char *reason;           /* unless it is LP_LINK_OK */
    bool transient;         /* worth another try */
    bool timed_out;
    double retry_after_s; /* 0 if the server gave none */
    lp_zone zone;         /* of the server, or of the address that was refused */
    char *location;       /* as the server wrote it, or NULL */
    char *media_type;     /* lower case; "" if the server gave none */
    char *charset;        /* or NULL */
    GString *body;        /* NULL if it was not wanted */
} lp_link_answer;

void lp_link_answer_clear(lp_link_answer *answer);

typedef struct {
    const char *url;
    lp_zones reach;
    bool any_body;              /* else only HTML is read */
    struct curl_slist *cookies; /* those of this chain of redirects; the request updates them */
} lp_link_request;

/* Blocks. `connection` is from lp_curl_new, and keeps its socket open for the next request. */
lp_link_answer lp_http_get(CURL *connection, const lp_link_options *options,
                           const lp_policy *policy, lp_link_request *request);

#endif
