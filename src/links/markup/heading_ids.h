/* The ids that each generator gives to the headings of a page that was written without them. */
#ifndef LP_LINKS_MARKUP_HEADING_IDS_H
#define LP_LINKS_MARKUP_HEADING_IDS_H

#include "links/markup/markup.h"
#include "page/page.h"

/* A heading's node -> its ids as a GStrv, of which the first is the one to write. */
GHashTable *lp_heading_ids(const lp_page *page, lp_format format, lp_markup_dialect dialect);

/* 1 to 6, or 0 for any other tag. */
int lp_heading_level(const char *tag);

#endif
