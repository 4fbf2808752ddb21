/* Saved pages as a browser shows them: with geometry and a screenshot. Their scripts do not run,
 * and nothing reaches the network. */
#ifndef LP_LAB_DATA_RENDER_H
#define LP_LAB_DATA_RENDER_H

#include "lab/data/selection.h"
#include "webdriver/browser.h"

lp_browser *lp_render_open(char **environment, lp_error *err);
lp_page *lp_render_file(lp_browser *browser, const char *path, lp_error *err);

/* Whether the pair is two HTML files. */
bool lp_render_applies(const lp_pair_source *source);

/* Writes the pair to OUTPUT/SET/PAIR as snapshots and screenshots, and points `source` there. */
bool lp_render_pair(lp_browser *browser, lp_html_parser *parser, lp_pair_source *source,
                    const char *output, lp_error *err);

#endif
