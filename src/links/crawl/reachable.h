/* The first verdicts: whether a link's target and fragment are there. */
#ifndef LP_LINKS_CRAWL_REACHABLE_H
#define LP_LINKS_CRAWL_REACHABLE_H

#include "links/content/document.h"

/* Settles the link, unless it leads to another page, whose meaning is still to be judged. Moves its
 * target along any <meta> refreshes. */
void lp_check_reachable(lp_link *link, const lp_link_options *options);

/* The text from the link's fragment onward: "" if it has none, NULL if the target lacks it. */
const char *lp_link_section(const lp_link *link);
/* The heading that its fragment stands at, or NULL. */
const lp_heading *lp_link_heading(const lp_link *link);

#endif
