/* The bytes of an HTML page as UTF-8, in the charset that a browser would choose. */
#ifndef LP_PAGE_HTML_CHARSET_H
#define LP_PAGE_HTML_CHARSET_H

#include "base/error.h"

/* `charset` is the server's, or NULL. */
GString *lp_html_decode(const char *bytes, size_t length, const char *charset, lp_error *err);

#endif
