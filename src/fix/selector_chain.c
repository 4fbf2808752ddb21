#include "fix/selector_chain.h"

#include "base/pattern.h"
#include "locator/query/chain.h"
#include "locator/query/spell.h"

static bool is_exact(const lp_chain_step *step)
{
    const lp_chain_value *exact = lp_chain_step_option(step, "exact");
    return exact && lp_text_equal(exact->text, "true");
}

/* A string in double quotes, or a regular expression. */
static char *spell_value(const lp_chain_value *value)
{
    /* The selector is split into clauses first, which minds quotes. */
    static lp_pattern special = {.text = "\\\\.(*SKIP)(*F)|[\"'`]|>(?=>)|(?<=>)>"};
    if (value->type == LP_CHAIN_REGEX) {
        g_autofree char *pattern =
            g_regex_replace(lp_pattern_regex(&special), value->text, -1, 0, "\\\\\\0", 0, NULL);
        return g_strdup_printf("/%s/%s", pattern, value->flags);
    }
    GString *text = g_string_new(value->text);
    g_string_replace(text, "\\", "\\\\", 0);
    g_string_replace(text, "\"", "\\\"", 0);
    return g_string_free(g_string_append_c(g_string_prepend_c(text, '"'), '"'), false);
}

static void add_comparison(GString *out, const char *name, const lp_chain_value *value, bool exact)
{
    g_autofree char *spelled = spell_value(value);
    bool is_loose = value->type == LP_CHAIN_STRING && !exact;
    g_string_append_printf(out, "[%s%s=%s%s]", name, is_loose ? "*" : "", spelled,
                           is_loose ? " i" : "");
}

static char *by_role(const lp_chain_step *step)
{
    g_autoptr(GString) out = g_string_new("role=");
    g_string_append(out, step->argument.text);
    for (const lp_chain_option *o = step->options; o < step->options + step->option_count; o++) {
        if (lp_text_equal(o->name, "name"))
            add_comparison(out, o->name, &o->value, is_exact(step));
        else if (lp_text_has_word("level checked disabled expanded pressed selected", o->name))
            g_string_append_printf(out, "[%s=%s]", o->name, o->value.text);
        else if (lp_text_equal(o->name, "includeHidden"))
            g_string_append_printf(out, "[include-hidden=%s]", o->value.text);
        else if (!lp_text_equal(o->name, "exact"))
            return NULL;
    }
    return g_strdup(out->str);
}

static char *by_text(const lp_chain_step *step)
{
    /* Without quotes, these would end the clause or make it another kind. */
    static lp_pattern special = {.text = "^[\\s/]|[\"'`\\\\]|>>|\\s$|^$"};
    const lp_chain_value *value = &step->argument;
    g_autofree char *spelled = spell_value(value);
    if (value->type == LP_CHAIN_REGEX || is_exact(step))
        return g_strconcat("text=", spelled, NULL);
    return lp_pattern_finds(&special, value->text) ? g_strconcat(":text(", spelled, ")", NULL)
                                                   : g_strconcat("text=", value->text, NULL);
}

static char *by_attribute(const lp_chain_step *step)
{
    static const char *const attributes[][2] = {{"getByTestId", "data-testid"},
                                                {"getByPlaceholder", "placeholder"},
                                                {"getByAltText", "alt"},
                                                {"getByTitle", "title"}};
    for (size_t i = 0; i < G_N_ELEMENTS(attributes); i++) {
        if (!lp_text_equal(step->method, attributes[i][0]) ||
            step->argument.type != LP_CHAIN_STRING)
            continue;
        GString *out = g_string_new(NULL);
        add_comparison(out, attributes[i][1], &step->argument, !i || is_exact(step));
        return g_string_free(out, false);
    }
    return NULL;
}

static char *selector_of(const lp_chain_step *step)
{
    if (step->argument.type != LP_CHAIN_STRING && step->argument.type != LP_CHAIN_REGEX)
        return NULL;
    if (lp_text_has_word("locator frameLocator", step->method))
        return step->option_count ? NULL : g_strdup(step->argument.text);
    return lp_text_equal(step->method, "getByRole")   ? by_role(step)
           : lp_text_equal(step->method, "getByText") ? by_text(step)
                                                      : by_attribute(step);
}

static const lp_chain_option *filter_of(const lp_chain_step *step)
{
    return lp_text_equal(step->method, "filter") && step->option_count == 1 ? step->options : NULL;
}

/* What CSS says for filter({ hasText }) or its negation, if this is one; or NULL. */
static char *text_condition(const lp_chain_step *step)
{
    const lp_chain_option *filter = filter_of(step);
    if (!filter || filter->value.type != LP_CHAIN_STRING ||
        !lp_text_has_word("hasText hasNotText", filter->name))
        return NULL;
    g_autofree char *text = spell_value(&filter->value);
    return g_strdup_printf(
        lp_text_equal(filter->name, "hasText") ? ":has-text(%s)" : ":not(:has-text(%s))", text);
}

/* Whether it is one CSS selector, which a condition can be added to. */
static bool is_one_css(const char *selector)
{
    static lp_pattern other = {.text = "^[\\w:-]+\\s*=|^[/(\"'*]|^\\.\\.|,|>>"};
    return !lp_pattern_finds(&other, selector);
}

/* Returns how many of the steps it took: none if they have no selector. */
static size_t add_step(GString *out, const lp_chain_step *step, const lp_chain_step *end)
{
    const char *method = step->method;
    const lp_chain_option *filter = filter_of(step);
    if (lp_text_has_word("first last nth", method)) {
        g_string_append_printf(out, ".nth(%s)",
                               *method == 'f'   ? "0"
                               : *method == 'l' ? "-1"
                                                : step->argument.text);
        return 1;
    }
    if (lp_text_equal(method, "visible") || (filter && lp_text_equal(filter->name, "visible"))) {
        g_string_append_printf(out, ".filter({ visible: %s })",
                               filter ? filter->value.text : "true");
        return 1;
    }
    if (lp_text_equal(method, "contentFrame"))
        return g_string_append(out, ".contentFrame()") != NULL;
    g_autofree char *selector = filter ? g_strdup(":scope") : selector_of(step);
    const lp_chain_step *next = filter ? step : step + 1;
    for (char *more;
         selector && next < end && is_one_css(selector) && (more = text_condition(next)); next++) {
        lp_text_take(&selector, g_strconcat(selector, more, NULL));
        g_free(more);
    }
    g_autofree char *literal = selector ? lp_spell_js_string(selector) : NULL;
    if (literal)
        g_string_append_printf(out, ".locator(%s)%s", literal,
                               lp_text_equal(method, "frameLocator") ? ".contentFrame()" : "");
    return literal ? (size_t)(next - step) : 0;
}

char *lp_chain_as_selectors(const char *text)
{
    g_autoptr(lp_chain) chain = g_utf8_validate(text, -1, NULL) ? lp_chain_parse(text) : NULL;
    g_autoptr(GString) out = g_string_new(NULL);
    for (size_t i = 0, taken; chain && i < chain->count; i += taken)
        if (!(taken = add_step(out, &chain->steps[i], chain->steps + chain->count)))
            return NULL;
    return chain ? g_strdup(out->str + 1) : NULL;
}
