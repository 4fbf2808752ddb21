/* Where a link leads once its site is built, for links that name no file as they stand. */
#ifndef LP_LINKS_SITES_ROUTES_H
#define LP_LINKS_SITES_ROUTES_H

#include "links/sites/site.h"

#define LP_ONLY_A_BUILD "only a build of the site can resolve it"

void lp_routes_free(lp_routes *routes);

/* `link` is the decoded path of a link in the document `source`, and may start with a slash.
 * Returns the file that it is served from. Otherwise `*doubt` is NULL if the link is surely broken,
 * or says why only a build could tell. */
char *lp_routes_find(lp_docs_site *site, const char *source, const char *link, const char **doubt);

/* The site's only file with this base name, or NULL. */
const char *lp_routes_namesake(lp_docs_site *site, const char *name);

#endif
