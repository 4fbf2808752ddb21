/* What site generators add to Markdown, rewritten as CommonMark line for line: admonitions, tabs,
 * footnotes, components, attribute lists, maths and comments. */
#ifndef LP_LINKS_MARKUP_MARKDOWN_DIALECTS_H
#define LP_LINKS_MARKUP_MARKDOWN_DIALECTS_H

#include "links/markup/markup.h"
#include "links/markup/references.h"

/* The first `skipped` bytes become blank lines. `*is_open` is set if a build would add content. */
GString *lp_markdown_plain(const char *text, size_t skipped, bool is_mdx, lp_references *references,
                           bool *is_open);

#endif
