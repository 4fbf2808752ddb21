/* What SemLink knows of a target (section V-B): its title, its h1 to h3, and as one text the
 * keywords that TextRank finds in its main content. */
#ifndef LP_LINKS_CONTENT_SEMLINK_OUTLINE_H
#define LP_LINKS_CONTENT_SEMLINK_OUTLINE_H

#include "links/content/readable_text.h"

/* No text is empty or repeated. */
GStrv lp_outline_of(const lp_readable_text *reading, const char *title);

/* The ten best words by TextRank (Mihalcea and Tarau, 2004), best first, with spaces between. */
char *lp_textrank_keywords(const char *text);

#endif
