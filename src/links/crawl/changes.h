/* What git knows of the local files that links lead to. */
#ifndef LP_LINKS_CRAWL_CHANGES_H
#define LP_LINKS_CRAWL_CHANGES_H

#include "links/content/document.h"

/* The set of the URLs of files that differ from the commit, or are new or gone. */
GHashTable *lp_changed_files(const char *commit, lp_error *err);

/* Whether a target is among them. One that is missing may have been a route to any that is gone. */
bool lp_changed_files_touch(GHashTable *changed, const char *url, bool is_missing);

/* A missing file that git ignores is one that a build makes. Settles the links to those. */
void lp_excuse_built_files(const GPtrArray *links);

#endif
