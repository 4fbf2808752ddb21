/* getByRole and its kin, in place of a piece of a chain. */
#include "locator/query/chain.h"
#include "locator/query/playwright_reading.h"
#include "locator/query/spell.h"
#include "locator/write/generated_names.h"
#include "locator/write/piece_changes.h"
#include "page/accessibility.h"
#include "page/element_state.h"

enum { LONGEST_NAME = 80 };

#define CONTAINER_ROLES                                                                            \
    "alert alertdialog article banner combobox complementary contentinfo dialog form grid group "  \
    "list listbox listitem main menu menubar navigation region row search status table tablist "   \
    "tabpanel toolbar tooltip tree"

/* In Playwright's own order of preference. */
static const float test_id_risk = 0, role_risk = 0.3F, label_risk = 0.5F, hint_risk = 1.2F,
                   text_risk = 1.4F, joined_text_risk = 3.5F, role_alone_risk = 1.2F,
                   for_same_method = 0.8F, for_other_exactness = 0.3F;

typedef struct {
    lp_piece_survey *survey;
    lp_node subject;
    const lp_chain_step *call;     /* that is replaced, if it is a query */
    const lp_chain_value *wording; /* that it asks for, or NULL */
    bool is_exact;
} query;

static char *spell_value(const lp_chain_value *value)
{
    return value->type == LP_CHAIN_REGEX    ? g_strdup_printf("/%s/%s", value->text, value->flags)
           : value->type == LP_CHAIN_STRING ? lp_spell_js_string(value->text)
                                            : g_strdup(value->text);
}

/* `name` is spelled already, and may be NULL. The states that getByRole asked for stay. */
static void offer_call(const query *q, const char *method, const char *argument, const char *name,
                       bool is_exact, float cost)
{
    bool is_same = q->call && lp_text_equal(q->call->method, method);
    g_autoptr(GString) options = g_string_new(NULL);
    if (name)
        g_string_append_printf(options, ", name: %s", name);
    if (is_exact)
        g_string_append(options, ", exact: true");
    for (size_t i = 0; is_same && i < q->call->option_count; i++) {
        const lp_chain_option *option = &q->call->options[i];
        const char *tag = q->survey->broken->now.page->nodes[q->subject].tag;
        bool is_level =
            lp_text_equal(option->name, "level") && *tag == 'h' && g_ascii_isdigit(tag[1]);
        g_autofree char *value = is_level ? g_strdup(tag + 1) : spell_value(&option->value);
        if (!lp_text_has_word("name exact", option->name))
            g_string_append_printf(options, ", %s: %s", option->name, value);
    }
    cost += q->survey->piece.kind != LP_PIECE_QUERY ? LP_COST_OF_NEW_STYLE
            : is_same                               ? -for_same_method
                                                    : 0;
    lp_survey_offer(q->survey, LP_PIECE_QUERY,
                    options->len
                        ? g_strdup_printf("%s(%s, {%s })", method, argument, options->str + 1)
                        : g_strdup_printf("%s(%s)", method, argument),
                    MAX(cost, LP_COST_OF_RENAME));
}

static void offer_spelled(const query *q, const char *method, const char *role,
                          const lp_chain_value *wording, bool may_be_exact, float cost)
{
    g_autofree char *value = spell_value(wording), *kind = role ? lp_spell_js_string(role) : NULL;
    for (int is_exact = 0; is_exact <= (may_be_exact && wording->type != LP_CHAIN_REGEX);
         is_exact++)
        offer_call(q, method, role ? kind : value, role ? value : NULL, is_exact,
                   cost + (is_exact != q->is_exact ? for_other_exactness : 0));
}

static bool is_usable(const char *text)
{
    return text && *text && strlen(text) <= LONGEST_NAME;
}

/* The old wording comes first, since the suite may fill it in at run time. */
static void offer_by_wording(const query *q, const char *method, const char *role, const char *text,
                             bool is_sure, float risk)
{
    lp_condition asked = {LP_ASKS_TEXT, .sign = '*', .ignores_case = true};
    if (q->wording) {
        asked.literal = q->wording->text;
        asked.sign = q->wording->type == LP_CHAIN_REGEX ? '/' : '*';
    }
    if (q->wording && lp_condition_accepts(&asked, text))
        offer_spelled(q, method, role, q->wording, is_sure,
                      LP_COST_OF_RENAME + for_same_method + risk / 2);
    if (!is_usable(text))
        return;
    lp_basis_amounts amounts = {0};
    lp_weigh_value(text, &amounts);
    offer_spelled(q, method, role, &(lp_chain_value){LP_CHAIN_STRING, .text = (char *)text},
                  is_sure,
                  for_same_method / 2 + lp_survey_cost(q->survey, q->subject, NULL, text,
                                                       risk + lp_basis_amounts_cost(&amounts)));
}

static void offer_by_role(const query *q)
{
    const lp_page *page = q->survey->broken->now.page;
    const char *role = lp_playwright_role(page, q->subject);
    if (!role || !*role || role[strspn(role, G_CSET_a_2_z)] ||
        lp_text_has_word("none presentation generic", role) ||
        !lp_element_is_accessible(page, q->subject))
        return;
    bool is_sure;
    g_autofree char *name = lp_playwright_name(page, q->subject, q->survey->budget, &is_sure);
    g_autofree char *text = lp_playwright_text(page, q->subject, q->survey->budget);
    if (*name && (lp_survey_allows_text(q->survey) || !strstr(text, name)))
        offer_by_wording(q, "getByRole", role, name, is_sure, role_risk + (is_sure ? 0 : 1));
    bool was_role_alone = q->call && lp_text_equal(q->call->method, "getByRole") && !q->wording;
    g_autofree char *kind = lp_spell_js_string(role);
    if (was_role_alone || (!q->wording && lp_text_has_word(CONTAINER_ROLES, role)))
        offer_call(q, "getByRole", kind, NULL, false,
                   lp_survey_cost(q->survey, q->subject, "role", role, role_alone_risk));
}

static void offer_by_attributes(const query *q)
{
    static const struct {
        const char *method, *attribute;
    } hints[] = {
        {"getByPlaceholder", "placeholder"}, {"getByAltText", "alt"}, {"getByTitle", "title"}};
    const lp_page *page = q->survey->broken->now.page;
    const char *id = lp_page_attribute(page, q->subject, "data-testid");
    if (is_usable(id) && !lp_name_is_generated(id)) {
        g_autofree char *value = lp_spell_js_string(id);
        offer_call(q, "getByTestId", value, NULL, false,
                   lp_survey_cost(q->survey, q->subject, "data-testid", id, test_id_risk));
    }
    for (size_t i = 0; i < G_N_ELEMENTS(hints); i++)
        offer_by_wording(q, hints[i].method, NULL,
                         lp_page_attribute(page, q->subject, hints[i].attribute), true, hint_risk);
}

/* For a control with no role, whose wording is in a child or beside an icon's. */
static void offer_by_tag_and_wording(const query *q)
{
    const lp_page *page = q->survey->broken->now.page;
    if (!q->wording || !q->survey->is_last || lp_element_is(page, q->subject, "div span"))
        return;
    g_autofree char *tag = lp_spell_js_string(page->nodes[q->subject].tag),
                    *value = spell_value(q->wording);
    lp_survey_offer(q->survey, LP_PIECE_QUERY,
                    g_strdup_printf("locator(%s).filter({ hasText: %s })", tag, value),
                    LP_COST_OF_NEW_TEST + LP_COST_OF_NEW_STYLE);
}

void lp_survey_queries(lp_piece_survey *survey, lp_node subject)
{
    const lp_page *page = survey->broken->now.page;
    bool is_query = survey->piece.text && g_str_has_prefix(survey->piece.text, "getBy");
    g_autoptr(lp_chain) old = is_query ? lp_chain_parse(survey->piece.text) : NULL;
    query q = {survey, subject, old ? old->steps : NULL, NULL, false};
    if (old) {
        const lp_chain_value *exact = lp_chain_step_option(q.call, "exact");
        q.is_exact = exact && lp_text_equal(exact->text, "true");
        q.wording = lp_text_has_word("getByRole getByTestId", q.call->method)
                        ? lp_chain_step_option(q.call, "name")
                        : &q.call->argument;
    }
    offer_by_role(&q);
    offer_by_attributes(&q);
    offer_by_tag_and_wording(&q);
    g_autoptr(GPtrArray) labels = lp_playwright_labels(page, subject, survey->budget);
    if (labels->len) {
        g_autofree char *label = lp_text_squeeze(labels->pdata[0]);
        offer_by_wording(&q, "getByLabel", NULL, label, true, label_risk);
    }
    if (survey->is_last && lp_survey_allows_text(survey)) {
        g_autofree char *text = lp_playwright_text(page, subject, survey->budget);
        int runs = 0;
        for (lp_node at = subject; at < page->nodes[subject].end; at++)
            runs += !lp_is_blank(page->nodes[at].text);
        offer_by_wording(&q, "getByText", NULL, text, true,
                         runs > 1 ? joined_text_risk : text_risk);
    }
}
