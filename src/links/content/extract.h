/* Finds a document's links, and the text that says what each one promises. */
#ifndef LP_LINKS_CONTENT_EXTRACT_H
#define LP_LINKS_CONTENT_EXTRACT_H

#include "links/content/document.h"

void lp_extract_links(lp_document *source, const lp_readable_text *reading, bool with_side_texts);

/* Whether the bytes start as a sitemap or an index of sitemaps does. */
bool lp_is_sitemap(const char *bytes, size_t length);
bool lp_extract_sitemap(lp_document *source, const char *bytes, size_t length, lp_error *err);

#endif
