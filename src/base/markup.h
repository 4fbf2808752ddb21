/* HTML in which users' text stays text. */
#ifndef LP_BASE_MARKUP_H
#define LP_BASE_MARKUP_H

#include <glib.h>

/* As printf, with every argument escaped as HTML text. */
void lp_markup(GString *out, const char *format, ...) G_GNUC_PRINTF(2, 3);

#endif
