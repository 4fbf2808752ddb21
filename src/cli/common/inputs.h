/* The pages and locators that commands take as arguments. */
#ifndef LP_CLI_COMMON_INPUTS_H
#define LP_CLI_COMMON_INPUTS_H

#include "locator/query/locator.h"

bool lp_cli_is_url(const char *argument);

/* Loads a live page in a browser. An error names the URL without its login and query. */
lp_page *lp_cli_capture(const char *url, bool takes_screenshot, lp_error *err);

/* Opens an HTML file, a snapshot or an element list, or captures a URL in a browser. */
lp_page *lp_cli_open_page(lp_html_parser *parser, const char *argument, lp_error *err);

/* The `arguments`, which end with NULL, then the lines of `file` that are not blank. `file` may be
 * NULL. Fails if there is no locator at all. */
GStrv lp_cli_read_locators(char **arguments, const char *file, lp_error *err);

/* The elements that `text` finds, as lp_node in document order. Fails if there are none. If
 * `locator` is not NULL it receives the parsed locator, or NULL for a path in an element list. */
GArray *lp_cli_find(const lp_page *page, const char *text, lp_locator **locator, lp_error *err);

#endif
