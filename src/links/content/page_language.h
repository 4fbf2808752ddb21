/* Tells the languages that are written with spaces apart, by their commonest words. */
#ifndef LP_LINKS_CONTENT_PAGE_LANGUAGE_H
#define LP_LINKS_CONTENT_PAGE_LANGUAGE_H

#include "links/content/page_summary.h"

enum { LP_UNKNOWN_LANGUAGE, LP_ENGLISH };

/* Any other language has a higher number of its own. */
unsigned lp_page_summary_language(const lp_page_summary *page);

#endif
