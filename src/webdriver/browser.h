/* A headless Chrome or Chromium of limpet's own, to capture pages by URL. One thread at a time. */
#ifndef LP_WEBDRIVER_BROWSER_H
#define LP_WEBDRIVER_BROWSER_H

#include "page/page.h"

typedef struct lp_browser lp_browser;

typedef struct {
    char **environment;           /* in which to find and run the driver */
    const char *driver;           /* or NULL to find one */
    const char *const *arguments; /* more for the browser, up to a NULL; or NULL */
    int timeout_seconds;          /* for a page to load; 0 for the default */
} lp_browser_options;

lp_browser *lp_browser_open(const lp_browser_options *options, lp_error *err);
void lp_browser_free(lp_browser *browser);
G_DEFINE_AUTOPTR_CLEANUP_FUNC(lp_browser, lp_browser_free)

/* Loads the URL and waits briefly for scripts to finish drawing. The page has its final URL, and
 * its attributes as they are, but no entered or hidden values. */
lp_page *lp_browser_capture(lp_browser *browser, const char *url, lp_error *err);

/* A PNG of the captured page: as wide as the window, and as high as the page within a limit. */
GBytes *lp_browser_screenshot(lp_browser *browser, lp_error *err);

/* The pages that load from now on run none of their scripts. */
bool lp_browser_stop_scripts(lp_browser *browser, lp_error *err);

#endif
