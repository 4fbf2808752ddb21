/* A piece of CSS or XPath keeps those of its tests that still hold, and may gain one. */
#include "locator/write/piece_changes.h"

#include "base/text.h"
#include "locator/query/locator.h"
#include "locator/query/parsed.h"
#include "locator/query/playwright_selector.h"
#include "locator/query/xpath_eval.h"
#include "locator/write/playwright_chain.h"
#include "page/element_state.h"

/* What speaks for a new test, and against it. */
static const float for_same_attribute = 0.6F, for_likeness = 2.0F, for_having_lasted = 0.4F,
                   for_other_tag = 0.7F, weight_of_risk = 0.7F, worst_risk = 3.0F;

void lp_survey_offer(lp_piece_survey *survey, lp_piece_kind kind, char *text, float cost)
{
    lp_piece_change change = {survey->piece, cost};
    change.piece.kind = kind;
    change.piece.text = g_string_chunk_insert(survey->texts, text);
    if (!strstr(text, LP_MASK))
        g_array_append_val(survey->changes, change);
    g_free(text);
}

static int count_shared_pairs(const char *a, const char *b)
{
    int shared = 0;
    for (; a[0] && a[1]; a++)
        shared += strstr(b, (char[]){a[0], a[1], 0}) != NULL;
    return shared;
}

/* The share of their pairs of bytes that two names have in common, so it suits any script. */
static float likeness(const char *a, const char *b)
{
    g_autofree char *left = g_utf8_strdown(a, -1), *right = g_utf8_strdown(b, -1);
    size_t pairs = MAX(strlen(left), 2) + MAX(strlen(right), 2) - 2;
    return (float)(count_shared_pairs(left, right) + count_shared_pairs(right, left)) /
           (float)pairs;
}

float lp_survey_cost(const lp_piece_survey *survey, lp_node subject, const char *attribute,
                     const char *value, float risk)
{
    float nearness = 0;
    for (guint i = 0; survey->asked && i < survey->asked->parts->len; i++)
        LP_EACH_CONDITION ((lp_locator_part *)survey->asked->parts->pdata[i], asked) {
            bool is_same = g_strcmp0(asked->attribute, attribute) == 0;
            float alike = asked->literal ? likeness(asked->literal, value) : 0;
            if (asked->kind != LP_ASKS_STATE)
                nearness = MAX(nearness,
                               for_same_attribute * (float)is_same + for_likeness * alike * alike);
        }
    float cost = LP_COST_OF_NEW_TEST + weight_of_risk * risk - nearness;
    if (survey->old_subject == LP_NO_NODE)
        return cost;
    const lp_page *then = survey->broken->then.page, *now = survey->broken->now.page;
    const char *was = attribute ? lp_page_attribute(then, survey->old_subject, attribute) : NULL;
    if (!survey->is_last && (lp_text_equal(was, value) || lp_text_has_word(was, value)))
        cost -= for_having_lasted;
    if (!survey->is_last &&
        !lp_text_equal(then->nodes[survey->old_subject].tag, now->nodes[subject].tag))
        cost += for_other_tag;
    return MAX(cost, 2 * LP_COST_OF_RENAME);
}

bool lp_survey_allows_text(const lp_piece_survey *survey)
{
    for (guint i = 0; survey->asked && i < survey->asked->parts->len; i++)
        LP_EACH_CONDITION ((lp_locator_part *)survey->asked->parts->pdata[i], asked)
            if (asked->kind == LP_ASKS_TEXT)
                return true;
    return survey->is_last && !survey->broken->now.avoids_text;
}

static bool holds(lp_piece_survey *survey, const char *test, lp_node subject)
{
    const lp_page *page = survey->broken->now.page;
    bool is_css = survey->piece.kind == LP_PIECE_CSS;
    g_autofree char *text = is_css ? lp_selector_as_css(test) : g_strconcat("self::*", test, NULL);
    g_autoptr(lp_locator) parsed = lp_locator_parse(is_css ? "css selector" : "xpath", text, NULL);
    if (!parsed || is_css)
        return parsed && lp_css_holds(lp_css_part(lp_css_part(parsed->css, 0), 0), page, subject,
                                      survey->budget);
    return lp_xpath_boolean(parsed->xpath,
                            &(lp_xpath_context){page, survey->budget, lp_item_of(subject), 1, 1});
}

static bool is_position(const char *test)
{
    return g_str_has_prefix(test, ":nth-") || g_str_has_prefix(test, ":first-") ||
           g_str_has_prefix(test, ":last-") || (*test == '[' && g_ascii_isdigit(test[1])) ||
           g_str_has_prefix(test, "[last()");
}

/* A piece as far as it still holds of a subject. */
typedef struct {
    char *tag;
    GString *tests, *position;
    GString *moved; /* the lost tests, as tests of a child or a wrapper that now passes them */
    int lost, unmoved;
    bool is_retagged;
} remains;

static void remains_clear(remains *r)
{
    g_free(r->tag);
    g_string_free(r->tests, true);
    g_string_free(r->position, true);
    g_string_free(r->moved, true);
}
G_DEFINE_AUTO_CLEANUP_CLEAR_FUNC(remains, remains_clear)

static lp_syntax syntax_of(const lp_locator_piece *piece)
{
    return piece->kind == LP_PIECE_XPATH ? LP_SYNTAX_XPATH : LP_SYNTAX_CSS;
}

/* A release may move a class such as `active` from an item to its link, or back. */
static void lose_test(lp_piece_survey *survey, remains *r, const char *test, lp_node subject)
{
    enum { NEAREST_NODES = 8 };
    const lp_node_data *nodes = survey->broken->now.page->nodes;
    bool is_css = survey->piece.kind == LP_PIECE_CSS;
    r->lost++;
    for (lp_node at = subject + 1; at < MIN(nodes[subject].end, subject + NEAREST_NODES); at++) {
        if (nodes[at].kind == LP_ELEMENT && holds(survey, test, at)) {
            bool names_child =
                !is_css && g_ascii_isalpha(test[1]) &&
                strchr("[=]", test[1 + strspn(test + 1, G_CSET_a_2_z G_CSET_DIGITS "-")]);
            g_string_append_printf(r->moved,
                                   is_css        ? ":has(%s)"
                                   : names_child ? "[.//%s"
                                                 : "[.//*%s]",
                                   test + names_child);
            return;
        }
    }
    lp_node parent = nodes[subject].parent;
    if (nodes[parent].kind == LP_ELEMENT && holds(survey, test, parent))
        g_string_append_printf(r->moved, is_css ? ":is(%s > *)" : "[parent::*%s]", test);
    else
        r->unmoved++;
}

static remains remains_of(lp_piece_survey *survey, lp_node subject)
{
    const lp_locator_piece *piece = &survey->piece;
    bool is_selector = piece->text && piece->kind <= LP_PIECE_XPATH;
    g_auto(GStrv) tests = is_selector ? lp_piece_tests(piece) : NULL;
    const char *tag = tests ? *tests : piece->kind == LP_PIECE_XPATH ? "*" : "";
    const lp_page *page = survey->broken->now.page;
    remains r = {
        .tests = g_string_new(NULL), .position = g_string_new(NULL), .moved = g_string_new(NULL)};
    r.is_retagged = *tag && *tag != '*' && g_ascii_strcasecmp(tag, page->nodes[subject].tag) != 0;
    r.tag = r.is_retagged ? lp_child_step(page, subject, syntax_of(piece), false) : g_strdup(tag);
    for (guint i = 1; tests && tests[i]; i++) {
        g_autofree char *renamed = lp_kept_conditions_rename(survey->broken->kept, tests[i]);
        if (is_position(tests[i]))
            g_string_append(r.position, tests[i]);
        else if (holds(survey, tests[i], subject))
            g_string_append(r.tests, tests[i]);
        else if (renamed && holds(survey, renamed, subject))
            g_string_append(r.tests, renamed);
        else
            lose_test(survey, &r, tests[i], subject);
    }
    return r;
}

static void offer_selector(lp_piece_survey *survey, const char *tag, const char *tests,
                           const remains *r, float cost)
{
    lp_piece_kind kind = survey->piece.kind;
    g_autofree char *text = g_strconcat(tag, tests, NULL);
    if (!*text)
        return;
    if (kind == LP_PIECE_QUERY) {
        lp_survey_offer(survey, kind, lp_playwright_wrap(text, LP_SYNTAX_CSS),
                        cost + LP_COST_OF_NEW_STYLE);
        return;
    }
    if (r->position->len)
        lp_survey_offer(survey, kind, g_strconcat(text, r->position->str, NULL), cost);
    lp_survey_offer(survey, kind, g_strdup(text),
                    cost + (r->position->len ? LP_COST_OF_LOOSENING : 0));
}

static void offer_remains(lp_piece_survey *survey, lp_node subject, const remains *r)
{
    const lp_page *page = survey->broken->now.page;
    bool is_bare = !r->tests->len && (r->lost || lp_element_is(page, subject, "div span"));
    float cost = is_bare ? LP_COST_OF_BARE_TAG
                         : LP_COST_OF_RENAME + (float)r->lost * LP_COST_OF_LOST_TEST +
                               (float)r->is_retagged * LP_COST_OF_LOOSENING;
    /* An ancestor of any other tag is not the one that a tag alone stood for. */
    if (!r->tests->len && r->is_retagged && !survey->is_last)
        cost += LP_COST_OF_LOST_PIECE;
    if (r->tests->len || (*r->tag && *r->tag != '*'))
        offer_selector(survey, r->tag, r->tests->str, r, cost);
    if (r->lost && !r->unmoved) {
        g_autofree char *tests = g_strconcat(r->tests->str, r->moved->str, NULL);
        g_autofree char *tag = lp_child_step(page, subject, syntax_of(&survey->piece), false);
        offer_selector(survey, r->tests->len ? r->tag : tag, tests, r, LP_COST_OF_MOVED_TEST);
    }
    if (!r->position->len)
        return;
    bool by_child = strstr(r->position->str, "-child");
    int number = by_child ? lp_child_number(page, subject) : page->nodes[subject].position;
    lp_survey_offer(survey, survey->piece.kind,
                    g_strdup_printf(survey->piece.kind == LP_PIECE_XPATH ? "%s%s[%d]"
                                    : by_child                           ? "%s%s:nth-child(%d)"
                                                                         : "%s%s:nth-of-type(%d)",
                                    r->tag, r->tests->str, number),
                    cost + LP_COST_OF_POSITION);
}

/* In the quotes that the locator has, which suit the string around it in the source. */
static char *in_own_quotes(const lp_piece_survey *survey, const char *test)
{
    const char *old = survey->broken->value;
    bool prefers_double = survey->syntax == LP_SYNTAX_PLAYWRIGHT
                              ? !survey->piece.text || !strchr(survey->piece.text, '\'') ||
                                    survey->piece.kind == LP_PIECE_QUERY
                              : strchr(old, '"') && !strchr(old, '\'') &&
                                    !g_str_has_prefix(old + (*old == '*'), "[id=") &&
                                    !g_str_has_prefix(old + (*old == '*'), "[name=");
    return g_strdelimit(g_strdup(test), prefers_double && !strpbrk(test, "\"\\") ? "'" : "", '"');
}

void lp_survey_selectors(lp_piece_survey *survey, lp_node subject)
{
    const lp_page *page = survey->broken->now.page;
    lp_syntax syntax = syntax_of(&survey->piece);
    g_auto(remains) r = remains_of(survey, subject);
    offer_remains(survey, subject, &r);
    g_autoptr(GArray) clues = lp_clues_of(page, subject);
    g_autofree char *own_tag = lp_child_step(page, subject, syntax, false);
    if (survey->is_last && !r.tests->len)
        offer_selector(survey, own_tag, "", &r, LP_COST_OF_BARE_TAG);
    for (guint i = 0; i < clues->len; i++) {
        const lp_clue *clue = &g_array_index(clues, lp_clue, i);
        const char *test = syntax == LP_SYNTAX_CSS ? clue->css : clue->xpath;
        float risk = MAX(0, lp_basis_amounts_cost(&clue->amounts));
        if (!test || risk > worst_risk ||
            (lp_clue_is_text(clue) && !lp_survey_allows_text(survey)) ||
            (!*test && survey->is_last))
            continue;
        g_autofree char *quoted = in_own_quotes(survey, test);
        g_autofree char *tests = g_strconcat(r.tests->str, quoted, NULL);
        float cost = lp_survey_cost(survey, subject, clue->attribute, clue->value, risk);
        /* Being like the old tests counts only where it takes the place of one. */
        if (r.tests->len && !r.lost)
            cost = MAX(cost, LP_COST_OF_NEW_TEST);
        if (!*test ||
            !(*clue->value ? strstr(r.tests->str, clue->value) : strstr(r.tests->str, quoted)))
            offer_selector(survey, clue->needs_tag ? own_tag : r.tag, tests, &r, cost);
    }
}
