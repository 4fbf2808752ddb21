/* A Playwright chain's conditions, from its last frame on. */
#include "base/text.h"
#include "locator/query/chain.h"
#include "locator/query/condition_readers.h"
#include "locator/query/locator.h"
#include "locator/query/playwright_selector.h"
#include "locator/query/spell.h"

static void add_text(lp_condition_reader reader, const char *attribute, const lp_chain_value *value,
                     bool is_exact)
{
    bool is_regex = value->type == LP_CHAIN_REGEX;
    lp_reader_add(reader, attribute,
                  is_regex   ? '/'
                  : is_exact ? '='
                             : '*',
                  value->text)
        ->ignores_case = is_regex ? strchr(value->flags, 'i') != NULL : !is_exact;
}

static bool add_engine(lp_condition_reader reader, char *selector)
{
    const char *path = lp_selector_xpath(selector);
    if (path)
        return lp_reader_add_locator(reader, "xpath", path);
    g_autofree char *css = lp_selector_as_css(selector);
    lp_chain_value value;
    if (!lp_selector_read_text(css, &value))
        return lp_reader_add_locator(reader, "css selector", css);
    add_text(reader, NULL, &value, false);
    return true;
}

static bool add_selector(lp_condition_reader reader, const char *selector)
{
    g_auto(GStrv) engines = g_strsplit(selector, " >> ", -1);
    bool is_read = true;
    for (guint i = g_strv_length(engines); is_read && i-- > 0;) {
        is_read = add_engine(reader, g_strstrip(engines[i]));
        if (!g_str_has_prefix(engines[i], "nth=") && !g_str_has_prefix(engines[i], "visible="))
            reader = lp_reader_start_part(reader, LP_PART_ABOVE);
    }
    return is_read;
}

/* A state of getByRole, or a negation, as the CSS or XPath that tests it on a page at rest. */
static bool add_state(lp_condition_reader reader, const lp_chain_option *option)
{
    const char *name = option->name;
    g_autofree char *literal = lp_spell_xpath_string(option->value.text);
    if (lp_text_equal(name, "hasNotText")) {
        g_autofree char *path = g_strdup_printf("self::node()[not(contains(., %s))]", literal);
        return lp_reader_add_locator(reader, "xpath", path);
    }
    bool is_native = lp_text_has_word("checked disabled", name),
         is_on = lp_text_equal(option->value.text, "true");
    g_autofree char *css =
        g_strdup_printf("%s:not([aria-%s=true]%s%s)%s", is_on ? ":not(" : "", name,
                        is_native                         ? ", :"
                        : lp_text_equal(name, "selected") ? ", :checked"
                                                          : "",
                        is_native ? name : "", is_on ? ")" : "");
    return lp_reader_add_locator(reader, "css selector", css);
}

static bool add_steps(lp_condition_reader reader, const lp_chain *chain, size_t from);

static bool add_option(lp_condition_reader reader, const lp_chain_option *option, bool is_exact)
{
    const lp_chain_value *value = &option->value;
    if (lp_text_has_word("name hasText", option->name))
        add_text(reader, NULL, value, is_exact);
    else if (lp_text_equal(option->name, "has") && value->chain)
        return add_steps(lp_reader_start_part(reader, LP_PART_NEAR), value->chain, 0);
    else if (lp_text_has_word("checked disabled expanded pressed selected hasNotText",
                              option->name))
        return add_state(reader, option);
    else if (!lp_text_has_word("exact includeHidden level visible", option->name))
        lp_reader_add_state(reader);
    return true;
}

static bool add_step(lp_condition_reader reader, const lp_chain_step *step)
{
    static const struct {
        const char *method, *attribute;
        bool is_exact;
    } queries[] = {
        {"getByRole", "role", true},    {"getByTestId", "data-testid", true},
        {"getByText", NULL, false},     {"getByLabel", NULL, false},
        {"getByAltText", "alt", false}, {"getByPlaceholder", "placeholder", false},
        {"getByTitle", "title", false},
    };
    const lp_chain_value *exact = lp_chain_step_option(step, "exact");
    bool is_exact = exact && lp_text_equal(exact->text, "true");
    for (size_t i = 0; i < step->option_count; i++)
        if (!add_option(reader, &step->options[i], is_exact))
            return false;
    for (size_t i = 0; i < G_N_ELEMENTS(queries); i++)
        if (lp_text_equal(step->method, queries[i].method))
            add_text(reader, queries[i].attribute, &step->argument,
                     is_exact || queries[i].is_exact);
    if (step->argument.chain)
        return add_steps(reader, step->argument.chain, 0);
    return !lp_text_equal(step->method, "locator") || add_selector(reader, step->argument.text);
}

static bool add_steps(lp_condition_reader reader, const lp_chain *chain, size_t from)
{
    for (size_t i = chain->count; i-- > from;) {
        const lp_chain_step *step = &chain->steps[i];
        reader.is_alternative |= lp_text_equal(step->method, "or");
        reader.into->ends_in_position |= reader.part->place == LP_PART_TARGET &&
                                         lp_text_has_word("first last nth", step->method);
        if (!add_step(reader, step))
            return false;
        if (lp_text_equal(step->method, "locator") || g_str_has_prefix(step->method, "getBy"))
            reader = lp_reader_start_part(
                reader, reader.part->place == LP_PART_NEAR ? LP_PART_NEAR : LP_PART_ABOVE);
    }
    return true;
}

bool lp_reader_add_chain(lp_condition_reader reader, const char *text)
{
    g_autoptr(lp_chain) chain = lp_chain_parse(text);
    return chain && add_steps(reader, chain, lp_chain_after_frames(chain));
}
