#include "cli/common/inputs.h"

#include "base/file.h"
#include "base/text.h"
#include "page/element_list.h"
#include "webdriver/browser.h"

bool lp_cli_is_url(const char *argument)
{
    return lp_text_has_word("http https file", g_uri_peek_scheme(argument));
}

lp_page *lp_cli_capture(const char *url, bool takes_screenshot, lp_error *err)
{
    g_auto(GStrv) environment = g_get_environ();
    g_autoptr(lp_browser) browser =
        lp_browser_open(&(lp_browser_options){.environment = environment}, err);
    g_autoptr(lp_page) page = browser ? lp_browser_capture(browser, url, err) : NULL;
    if (page && (!takes_screenshot || (page->screenshot = lp_browser_screenshot(browser, err))))
        return g_steal_pointer(&page);
    g_autoptr(GUri) uri = g_uri_parse(url, G_URI_FLAGS_ENCODED, NULL);
    g_autofree char *name =
        uri ? g_uri_to_string_partial(uri, G_URI_HIDE_USERINFO | G_URI_HIDE_QUERY) : NULL;
    if (name)
        lp_error_prefix(err, "%s", name);
    return NULL;
}

lp_page *lp_cli_open_page(lp_html_parser *parser, const char *argument, lp_error *err)
{
    return lp_cli_is_url(argument) ? lp_cli_capture(argument, false, err)
                                   : lp_page_load(parser, argument, err);
}

GStrv lp_cli_read_locators(char **arguments, const char *file, lp_error *err)
{
    g_autoptr(GStrvBuilder) builder = g_strv_builder_new();
    for (; *arguments; arguments++) {
        if (!g_utf8_validate(*arguments, -1, NULL)) {
            lp_fail(err, LP_E_INPUT, "a locator is not valid UTF-8");
            return NULL;
        }
        g_strv_builder_add(builder, *arguments);
    }
    g_auto(GStrv) lines = file ? lp_file_read_lines(file, err) : NULL;
    if (file && !lines)
        return NULL;
    for (char **line = lines; line && *line; line++)
        if (*g_strstrip(*line))
            g_strv_builder_add(builder, *line);
    g_auto(GStrv) locators = g_strv_builder_end(builder);
    if (!*locators) {
        lp_fail(err, LP_E_INPUT, "no locator was given, as an argument or in a --locators file");
        return NULL;
    }
    return g_steal_pointer(&locators);
}

GArray *lp_cli_find(const lp_page *page, const char *text, lp_locator **locator, lp_error *err)
{
    if (locator)
        *locator = NULL;
    lp_node listed = page->is_list ? lp_element_list_find(page, text) : LP_NO_NODE;
    if (listed != LP_NO_NODE)
        return g_array_append_val(g_array_new(false, false, sizeof(lp_node)), listed);

    g_autoptr(lp_locator) parsed = lp_locator_parse(lp_locator_guess_strategy(text), text, err);
    g_autoptr(GArray) found = parsed ? lp_locator_find(parsed, page, LP_ROOT, err) : NULL;
    if (!found) {
        lp_error_prefix(err, "locator '%.200s'", text);
        return NULL;
    }
    if (found->len == 0) {
        lp_fail(err, LP_E_INPUT, "locator '%.200s' finds no element", text);
        return NULL;
    }
    if (locator)
        *locator = g_steal_pointer(&parsed);
    return g_steal_pointer(&found);
}
