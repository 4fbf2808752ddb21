/* Saved pages as a browser shows them: with geometry and a screenshot. Their scripts do not run,
 * and nothing reaches the network. */
#ifndef LP_RENDER_H
#define LP_RENDER_H

#include "eval/selection.h"
#include "webdriver/browser.h"

lp_browser *lp_render_open(char **environment, lp_error *err);
lp_page *lp_render_file(lp_browser *browser, const char *path, lp_error *err);

/* Writes the pair to a folder of its own name in `output`, as snapshots and screenshots. */
bool lp_render_pair(lp_browser *browser, lp_html_parser *parser, const lp_source *source,
                    const char *output, lp_error *err);

#endif
