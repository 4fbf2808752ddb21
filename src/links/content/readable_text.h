/* A page as a reader meets it: its text in one string with a line per block, and for each node its
 * place in that text and its part in the page. Made in linear time. */
#ifndef LP_LINKS_CONTENT_READABLE_TEXT_H
#define LP_LINKS_CONTENT_READABLE_TEXT_H

#include "links/markup/heading_ids.h"

enum {
    LP_IN_LINK = 1,
    LP_IN_HEADING = 2,
    LP_IN_CODE = 4,
    LP_IN_CHROME = 8, /* menus, footers and all else around the page's own content */
    LP_UNREAD = 16,
    LP_BLOCK = 32, /* the only one that a node does not pass to its children */
};

typedef struct {
    uint32_t start, end;
    uint32_t linked_bytes;
    unsigned flags;
} lp_extent;

typedef struct {
    const lp_page *page;
    GString *text;
    lp_extent *spans;        /* by node */
    GHashTable *heading_ids; /* see lp_heading_ids; NULL for HTML */
} lp_readable_text;

lp_readable_text lp_readable_text_of(const lp_page *page);
void lp_readable_text_clear(lp_readable_text *reading);
G_DEFINE_AUTO_CLEANUP_CLEAR_FUNC(lp_readable_text, lp_readable_text_clear)

/* The node's text on one line, cut to `max_bytes`. */
char *lp_readable_text_text(const lp_readable_text *reading, lp_node node, size_t max_bytes);

/* The nearest offset, at or before `offset`, that is not inside a character. */
size_t lp_character_start(const char *text, size_t offset);

#endif
