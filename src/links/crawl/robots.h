/* robots.txt, by RFC 9309. */
#ifndef LP_LINKS_CRAWL_ROBOTS_H
#define LP_LINKS_CRAWL_ROBOTS_H

#include "base/error.h"

typedef struct lp_robots lp_robots;

/* Keeps the rules for limpet, or else those for every crawler. */
lp_robots *lp_robots_parse(const char *text);
void lp_robots_free(lp_robots *robots);
G_DEFINE_AUTOPTR_CLEANUP_FUNC(lp_robots, lp_robots_free)

/* `path` comes with its query, and no fragment. */
bool lp_robots_allow(const lp_robots *robots, const char *path);

#endif
