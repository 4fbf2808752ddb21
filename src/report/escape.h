/* Keeps a page's text as text in a report: one line of valid UTF-8, with no markup. */
#ifndef LP_REPORT_ESCAPE_H
#define LP_REPORT_ESCAPE_H

#include <glib.h>

typedef enum {
    LP_AS_PLAIN,
    LP_AS_XML,           /* HTML too, in an element or a quoted attribute */
    LP_AS_MARKDOWN,      /* safe in a table's cell */
    LP_AS_MARKDOWN_CODE, /* where nothing links or mentions anyone either; not for a cell */
} lp_escaping;

/* Appends `text`, cut short after `max_characters`. */
void lp_escape(GString *out, lp_escaping way, const char *text, size_t max_characters);

#endif
