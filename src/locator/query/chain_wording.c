#include "locator/query/chain_wording.h"

#include "base/text.h"
#include "locator/query/locator.h"
#include "locator/query/spell.h"

static void add_wording(GString *xpath, const char *text)
{
    g_autofree char *literal = lp_spell_xpath_string(text);
    g_string_append_printf(xpath, "[.=%s]", literal);
}

static char *unescape(const char *text)
{
    GString *plain = g_string_new("");
    for (; *text; text++)
        g_string_append_c(plain, *text == '\\' && text[1] ? *++text : *text);
    return g_string_free(plain, false);
}

static void add_selector_wording(GString *xpath, const char *selector)
{
    const char *path =
        g_str_has_prefix(selector, "xpath=") ? selector + strlen("xpath=") : selector;
    g_autoptr(lp_locator) locator = lp_locator_parse(lp_locator_guess_strategy(path), path, NULL);
    if (locator) {
        for (const char *const *text = lp_locator_wording(locator); *text; text++)
            add_wording(xpath, *text);
        return;
    }
    /* Playwright's own syntax: text=Save, :has-text("Save"). */
    g_autoptr(GRegex) words =
        g_regex_new("(?|\"([^\"]+)\"|'([^']+)'|^text=([^\"'].*))", 0, 0, NULL);
    g_autoptr(GMatchInfo) found = NULL;
    for (g_regex_match(words, selector, 0, &found); g_match_info_matches(found);
         g_match_info_next(found, NULL)) {
        g_autofree char *text = g_match_info_fetch(found, 1);
        add_wording(xpath, text);
    }
}

size_t lp_playwright_frames_length(const char *chain)
{
    static const char frame[] = ".contentFrame().";
    size_t length = 0;
    int depth = 0;
    char quote = '\0'; /* of a string or a pattern */
    for (const char *at = chain; *at; at++) {
        if (*at == '\\' && at[1])
            at++;
        else if (quote || strchr("'\"/", *at))
            quote = (char)(!quote ? *at : *at == quote ? '\0' : quote);
        else if (!depth && g_str_has_prefix(at, frame))
            length = (size_t)(at - chain) + strlen(frame);
        else
            depth += (*at == '(') - (*at == ')');
    }
    return length;
}

char *lp_chain_as_xpath(const char *chain)
{
    chain += lp_playwright_frames_length(chain);
    g_autofree char *whole = lp_spell_xpath_string(chain);
    GString *xpath = g_string_new("");
    g_string_printf(xpath, "//*[@class=%s]", whole);
    g_autoptr(GRegex) arguments = g_regex_new(
        "(\\w+)(?:\\(|: )(?|'((?:[^'\\\\]|\\\\.)*)'|/\\^?((?:[^/\\\\]|\\\\.)*?)\\$?/)", 0, 0, NULL);
    g_autoptr(GMatchInfo) found = NULL;
    for (g_regex_match(arguments, chain, 0, &found); g_match_info_matches(found);
         g_match_info_next(found, NULL)) {
        g_autofree char *name = g_match_info_fetch(found, 1),
                        *escaped = g_match_info_fetch(found, 2);
        g_autofree char *text = unescape(escaped);
        if (lp_text_equal(name, "locator"))
            add_selector_wording(xpath, text);
        else if (!lp_text_has_word("getByRole getByTestId", name))
            add_wording(xpath, text);
    }
    return g_string_free(xpath, false);
}
