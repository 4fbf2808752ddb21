/* Tells the languages that are written with spaces apart, by their commonest words. */
#ifndef LP_LINKS_LANGUAGE_H
#define LP_LINKS_LANGUAGE_H

#include "links/summary.h"

enum { LP_UNKNOWN_LANGUAGE, LP_ENGLISH };

/* Any other language has a higher number of its own. */
unsigned lp_summary_language(const lp_summary *page);

#endif
