/* The start of every HTML report. Its Content-Security-Policy lets the page load nothing, and run
 * no script but its own. */
#ifndef LP_REPORT_HTML_PAGE_H
#define LP_REPORT_HTML_PAGE_H

#include <glib.h>

/* The caller appends the body. `title` is text and `style` is trusted CSS. `script` is the one that
 * the body may hold, or NULL. */
GString *lp_html_page_begin(const char *title, const char *style, const char *script);

#endif
