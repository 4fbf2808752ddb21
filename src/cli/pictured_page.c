#include "cli/pictured_page.h"

#include "base/text.h"
#include "eval/render.h"

static lp_page *capture(char **environment, const char *url, lp_error *err)
{
    g_autoptr(lp_browser) browser =
        lp_browser_open(&(lp_browser_options){.environment = environment}, err);
    g_autoptr(lp_page) page = browser ? lp_browser_capture(browser, url, err) : NULL;
    return page && (page->screenshot = lp_browser_screenshot(browser, err)) ? g_steal_pointer(&page)
                                                                            : NULL;
}

lp_page *lp_cli_open_pictured_page(lp_html_parser *parser, const char *argument, lp_error *err)
{
    g_auto(GStrv) environment = g_get_environ();
    const char *scheme = g_uri_peek_scheme(argument);
    if (scheme && lp_text_has_word("http https file", scheme))
        return capture(environment, argument, err);
    g_autoptr(lp_page) page = lp_page_load(parser, argument, err);
    if (!page || page->is_list)
        return g_steal_pointer(&page);
    if (!page->has_layout) {
        g_autoptr(lp_browser) browser = lp_render_open(environment, err);
        return browser ? lp_render_file(browser, argument, err) : NULL;
    }
    size_t stem =
        strlen(argument) - (g_str_has_suffix(argument, ".snapshot") ? strlen(".snapshot") : 0);
    g_autofree char *png = g_strdup_printf("%.*s.png", (int)stem, argument);
    if (!lp_page_add_screenshot(page, png, err) ||
        !(page->screenshot ||
          lp_fail(err, LP_E_INPUT, "this matcher needs the screenshot %s", png)))
        return NULL;
    return g_steal_pointer(&page);
}
