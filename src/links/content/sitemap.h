/* Sitemaps and indexes of them, as sitemaps.org defines both. */
#ifndef LP_LINKS_CONTENT_SITEMAP_H
#define LP_LINKS_CONTENT_SITEMAP_H

#include "links/content/extract.h"

/* Whether the bytes start as either does. */
bool lp_is_sitemap(const char *bytes, size_t length);
bool lp_extract_sitemap(lp_document *source, const char *bytes, size_t length, lp_error *err);

#endif
