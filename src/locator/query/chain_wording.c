#include "locator/query/chain_wording.h"

#include "locator/query/chain.h"
#include "locator/query/locator.h"
#include "locator/query/spell.h"

static void add_wording(GString *xpath, const char *text)
{
    g_autofree char *literal = lp_spell_xpath_string(text);
    g_string_append_printf(xpath, "[.=%s]", literal);
}

/* A regular expression without its anchors and backslashes. */
static char *regex_wording(const char *source)
{
    GString *plain = g_string_new("");
    for (const char *at = source + (*source == '^'); *at && !lp_text_equal(at, "$"); at++)
        g_string_append_c(plain, *at == '\\' && at[1] ? *++at : *at);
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

static void add_steps_wording(GString *xpath, const lp_chain *chain, size_t from);

/* `name` is that of the method or the option. */
static void add_value_wording(GString *xpath, const char *name, const lp_chain_value *value)
{
    if (value->type == LP_CHAIN_LOCATOR)
        add_steps_wording(xpath, value->chain, 0);
    if (value->type != LP_CHAIN_STRING && value->type != LP_CHAIN_REGEX)
        return;
    g_autofree char *text =
        value->type == LP_CHAIN_REGEX ? regex_wording(value->text) : g_strdup(value->text);
    if (lp_text_equal(name, "locator"))
        add_selector_wording(xpath, text);
    else if (!lp_text_has_word("getByRole getByTestId", name))
        add_wording(xpath, text);
}

static void add_steps_wording(GString *xpath, const lp_chain *chain, size_t from)
{
    for (size_t i = from; i < chain->count; i++) {
        const lp_chain_step *step = &chain->steps[i];
        add_value_wording(xpath, step->method, &step->argument);
        for (size_t j = 0; j < step->option_count; j++)
            add_value_wording(xpath, step->options[j].name, &step->options[j].value);
    }
}

size_t lp_playwright_frames_length(const char *text)
{
    g_autoptr(lp_chain) chain = lp_chain_parse(text);
    size_t inside = chain ? lp_chain_after_frames(chain) : 0;
    return inside ? chain->steps[inside].start : 0;
}

char *lp_chain_as_xpath(const char *text)
{
    g_autoptr(lp_chain) chain = lp_chain_parse(text);
    size_t inside = chain ? lp_chain_after_frames(chain) : 0;
    g_autofree char *whole =
        lp_spell_xpath_string(text + (inside ? chain->steps[inside].start : 0));
    GString *xpath = g_string_new("");
    g_string_printf(xpath, "//*[@class=%s]", whole);
    if (chain)
        add_steps_wording(xpath, chain, inside);
    return g_string_free(xpath, false);
}
