/* Markdown's reference links. A parser drops both a definition that nothing uses and a reference
 * that nothing defines, so they are gathered from the lines. */
#ifndef LP_LINKS_MARKUP_REFERENCES_H
#define LP_LINKS_MARKUP_REFERENCES_H

#include <glib.h>
#include <stdbool.h>

typedef struct {
    GPtrArray *definitions, *uses;
} lp_references;

lp_references lp_references_new(void);
void lp_references_clear(lp_references *references);
G_DEFINE_AUTO_CLEANUP_CLEAR_FUNC(lp_references, lp_references_clear)

/* Takes a line that is not code. */
void lp_references_read(lp_references *references, const char *line, int number);

/* Appends a link for each definition whose address is not in the set `used`, and if `is_whole`, for
 * each undefined reference. */
void lp_references_write(const lp_references *references, GString *html, GHashTable *used,
                         bool is_whole);

#endif
