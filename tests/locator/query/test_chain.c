#include "base/limits.h"
#include "fuzz/chain_laws.h"
#include "support/support.h"

static void describe(GString *out, const lp_chain *chain);

static void describe_value(GString *out, const lp_chain_value *value)
{
    static const char *const types[] = {"",        "string", "regex", "number",
                                        "boolean", "chain",  "name",  "computed"};
    if (value->type == LP_CHAIN_ABSENT)
        return;
    g_string_append_printf(out, " %s<%s", types[value->type], value->text);
    if (value->chain)
        describe(out, value->chain);
    g_string_append_printf(out, ">%s", value->flags ? value->flags : "");
}

static void describe(GString *out, const lp_chain *chain)
{
    for (size_t i = 0; chain && i < chain->count; i++) {
        const lp_chain_step *step = &chain->steps[i];
        g_string_append_printf(out, "%s%s", i ? "; " : "", step->method);
        describe_value(out, &step->argument);
        for (size_t j = 0; j < step->option_count; j++) {
            g_string_append_printf(out, " %s:", step->options[j].name);
            describe_value(out, lp_chain_step_option(step, step->options[j].name));
        }
    }
}

static const struct read_case {
    const char *name, *text, *want;
} reads[] = {
    {"options keep their order", "getByRole('row', { name: 'Save', exact: true }).nth(1)",
     "getByRole string<row> name: string<Save> exact: boolean<true>; nth number<1>"},
    {"escapes", "getByText('It\\'s \\u00e9\\n')", "getByText string<It's é\n>"},
    {"a regex with a quote and slashes", "getByText(/'[/]\\/)/iu)", "getByText regex<'[/]\\/)>iu"},
    {"a negative number", "nth(-1)", "nth number<-1>"},
    {"a chain in an option", "filter({ has: page.locator('b').first() })",
     "filter has: chain<locator string<b>; first>"},
    {"a chain as the argument", "or(getByText('a'))", "or chain<getByText string<a>>"},
    {"comments and last commas", "getByText( /* a */ \"b\", { exact: false, }, )",
     "getByText string<b> exact: boolean<false>"},
    {"names", "getByRole(roles.row, { name })", "getByRole name<row> name: name<name>"},
    {"options in a variable", "filter(wanted)", "filter : name<wanted>"},
    {"an interpolation", "locator(`#a${b}c`)", "locator string<#a" LP_HOLE "c>"},
    {"an expression", "nth(n + 1)", "nth computed<" LP_HOLE ">"},
    {"an unknown method", "getByShape('round')", "getByShape string<round>"},
    {"nothing", "", ""},
    {"a selector", "#a > b", ""},
    {"an open call", "locator('a'", ""},
    {"the wrong bracket", "locator('a']", ""},
    {"text after the chain", "locator('a').", ""},
};

static void check_read(void **state)
{
    const struct read_case *c = *state;
    g_autoptr(lp_chain) chain = lp_chain_parse(c->text);
    g_autoptr(GString) got = g_string_new("");
    describe(got, chain);
    assert_string_equal(got->str, c->want);
    check_chain_laws(c->text);
}

static const struct wording_case {
    const char *name, *frames, *inside, *want;
} wordings[] = {
    {"a role is no wording", "", "getByRole('button', { name: 'Save' })", "[*Save]"},
    {"nor is a test id", "", "getByTestId('save')", ""},
    {"a regex stays one", "", "getByText(/^a\\.b$/i)", "[/^a\\.b$]"},
    {"with its escapes", "", "getByText(/5\\$/)", "[/5\\$]"},
    {"selectors", "", "locator('text=Go').locator('xpath=//a[.=\"b\"]')", "[*Go][=b]"},
    {"nested chains", "", "locator('li').filter({ has: getByLabel('a'), hasText: 'b' })",
     "[*a][*b]"},
    {"frames are left out", "getByTitle('a').contentFrame().locator('b').contentFrame().",
     "getByText('c')", "[*c]"},
    {"a frame in a string", "", "getByTestId('.contentFrame().a')", ""},
    {"a frame in an argument", "", "or(locator('a').contentFrame().locator('b'))", ""},
    {"a frame at the end", "", "locator('a').contentFrame()", ""},
    {"no chain", "", "Save button", ""},
};

static char *wording_of(const char *text)
{
    g_autoptr(lp_conditions) conditions = lp_conditions_read(LP_CHAIN_STRATEGY, text);
    GString *wording = g_string_new("");
    for (guint i = conditions ? conditions->parts->len : 0; i-- > 0;)
        LP_EACH_CONDITION ((lp_locator_part *)conditions->parts->pdata[i], condition)
            if (condition->kind == LP_ASKS_TEXT)
                g_string_append_printf(wording, "[%c%s]", condition->sign, condition->literal);
    return g_string_free(wording, false);
}

static void check_wording(void **state)
{
    const struct wording_case *c = *state;
    g_autofree char *text = g_strconcat(c->frames, c->inside, NULL);
    g_autofree char *wording = wording_of(text), *inside = wording_of(c->inside);
    assert_string_equal(wording, c->want);
    assert_string_equal(wording, inside);
    assert_int_equal(lp_playwright_frames_length(text), strlen(c->frames));
}

static void nesting_is_bounded(void **state G_GNUC_UNUSED)
{
    g_autoptr(GString) text = g_string_new("first()");
    for (int i = 0; i < 3 * LP_MAX_CHAIN_DEPTH; i++)
        g_string_append(g_string_prepend(text, "or("), ")");
    g_autoptr(lp_chain) chain = lp_chain_parse(text->str);
    int depth = 0;
    for (const lp_chain *at = chain; at->steps->argument.chain; at = at->steps->argument.chain)
        depth++;
    assert_int_equal(depth, LP_MAX_CHAIN_DEPTH);
}

static void any_bytes_keep_the_laws(void **state G_GNUC_UNUSED)
{
    g_autoptr(GRand) random = g_rand_new_with_seed(1);
    for (int round = 0; round < 20000; round++) {
        g_autoptr(GString) text = g_string_new(reads[(size_t)round % G_N_ELEMENTS(reads)].text);
        for (int edits = g_rand_int_range(random, 1, 5); edits--;) {
            const char *other = reads[g_rand_int_range(random, 0, G_N_ELEMENTS(reads))].text;
            int at = g_rand_int_range(random, 0, (int)text->len + 1);
            if (g_rand_boolean(random))
                g_string_insert_c(text, at, (char)g_rand_int_range(random, 1, 256));
            else
                g_string_insert(text, at,
                                other + g_rand_int_range(random, 0, (int)strlen(other) + 1));
        }
        check_chain_laws(text->str);
    }
}

int main(void)
{
    const struct CMUnitTest tests[] = {cmocka_unit_test(nesting_is_bounded),
                                       cmocka_unit_test(any_bytes_keep_the_laws)};
    return TEST_ROWS(reads, check_read) + TEST_ROWS(wordings, check_wording) +
           cmocka_run_group_tests(tests, NULL, NULL);
}
