/* The lab's side of cli/common/lab.h. */
#include "cli/common/inputs.h"
#include "cli/common/lab.h"
#include "lab/baselines/baselines.h"
#include "lab/data/render.h"

const lp_method *const *lp_lab_matchers(void)
{
    return lp_baselines;
}

bool lp_lab_is_needed_for(const char *matcher G_GNUC_UNUSED)
{
    return false;
}

int lp_lab_hand_over(char **argv G_GNUC_UNUSED)
{
    g_assert_not_reached();
}

lp_page *lp_lab_open_pictured_page(lp_html_parser *parser, const char *argument, lp_error *err)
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
