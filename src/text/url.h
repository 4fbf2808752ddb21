/* Addresses, resolved as a browser would and kept in one spelling: ASCII, no dot segments, no
 * default port. A local file is a file: URL. Release every result with g_free(). */
#ifndef LP_TEXT_URL_H
#define LP_TEXT_URL_H

#include "base/error.h"

/* NULL where `href` is malformed. `base` may be NULL. */
char *lp_url_resolve(const char *base, const char *href);

char *lp_url_from_path(const char *path);
/* NULL where the URL names no file on this machine. */
char *lp_url_to_path(const char *url);

bool lp_url_is_web(const char *url);
bool lp_url_is_file(const char *url);

/* Of an address as a page writes it, the bytes before the path. 0 if it names no host. */
size_t lp_url_origin_length(const char *href);

/* These take a resolved URL. The origin has no user name: "https://example.org:8443". */
char *lp_url_origin(const char *url);
char *lp_url_host(const char *url);
const char *lp_url_path(const char *url);     /* with the query and fragment after it */
const char *lp_url_fragment(const char *url); /* "" if none */
char *lp_url_without_fragment(const char *url);

/* The last name in the path that says something: "b" for "/a/b.html" and "/a/b/index.html". */
char *lp_url_page_name(const char *href);

/* Whether it is the top of a site: "/", "/index.html", "/en/" and the like. */
bool lp_url_is_home(const char *url);

bool lp_url_same_origin(const char *a, const char *b);

/* Undoes percent-encoding, into valid UTF-8. */
char *lp_url_decode(const char *text);

/* The address with "***" for its password, or NULL if it has none. */
char *lp_url_masked(const char *address);

#endif
