#include "cli/pictured_page.h"

#include "cli/inputs.h"
#include "eval/render.h"

lp_page *lp_cli_open_pictured_page(lp_html_parser *parser, const char *argument, lp_error *err)
{
    if (lp_cli_is_url(argument))
        return lp_cli_capture(argument, true, err);
    g_autoptr(lp_page) page = lp_page_load(parser, argument, err);
    if (!page || page->is_list)
        return g_steal_pointer(&page);
    if (!page->has_layout) {
        g_auto(GStrv) environment = g_get_environ();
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
