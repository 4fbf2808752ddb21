/* Markdown to HTML in which every link is on the line that it was written on. Headings get
 * GitHub's ids, and bare web addresses become links. */
#ifndef LP_LINKS_CONTENT_MARKDOWN_H
#define LP_LINKS_CONTENT_MARKDOWN_H

#include "base/error.h"

/* The bytes are UTF-8, or what a byte order mark says. */
GString *lp_markdown_to_html(const char *bytes, size_t length, lp_error *err);

#endif
