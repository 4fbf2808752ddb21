/* Each step turns one set of elements into another. */
#include "locator/query/chain_find.h"

#include "base/pattern.h"
#include "locator/query/parsed.h"
#include "locator/query/playwright_reading.h"
#include "locator/query/playwright_selector.h"
#include "page/accessibility.h"
#include "page/element_state.h"

typedef struct {
    const lp_page *page;
    lp_budget *budget;
    bool is_unknown; /* something could not be evaluated */
} search;

static GArray *find_from(search *s, const lp_chain *chain, lp_node scope);

static GArray *new_set(void)
{
    return g_array_new(false, false, sizeof(lp_node));
}

static lp_node member(const GArray *set, guint index)
{
    return g_array_index(set, lp_node, index);
}

static int compare_nodes(const void *a, const void *b)
{
    return *(const lp_node *)a - *(const lp_node *)b;
}

static void put_in_order(GArray *set)
{
    g_array_sort(set, compare_nodes);
    guint kept = 0;
    for (guint i = 0; i < set->len; i++)
        if (!kept || member(set, kept - 1) != member(set, i))
            g_array_index(set, lp_node, kept++) = member(set, i);
    g_array_set_size(set, kept);
}

static bool is_true(const lp_chain_value *value)
{
    return value && lp_text_equal(value->text, "true");
}

static bool accepts(search *s, const lp_chain_value *wanted, bool is_exact, const char *text)
{
    if (wanted->type != LP_CHAIN_REGEX)
        return lp_playwright_text_passes(text, wanted->text, is_exact);
    if (!text || !lp_budget_spend(s->budget, 2000))
        return false;
    g_autoptr(GRegex) regex =
        g_regex_new(wanted->text, strchr(wanted->flags, 'i') ? G_REGEX_CASELESS : 0, 0, NULL);
    s->is_unknown |= !regex;
    return regex && g_regex_match(regex, text, 0, NULL);
}

static bool has_text(search *s, const lp_chain_value *wanted, bool is_exact, lp_node element)
{
    g_autofree char *text = lp_playwright_text(s->page, element, s->budget);
    return accepts(s, wanted, is_exact, text);
}

static bool is_innermost_with(search *s, const lp_chain_value *wanted, bool is_exact,
                              lp_node element)
{
    if (!has_text(s, wanted, is_exact, element))
        return false;
    LP_EACH_CHILD (s->page, element, child)
        if (s->page->nodes[child].kind != LP_TEXT && has_text(s, wanted, is_exact, child))
            return false;
    for (lp_node at = element; at != LP_ROOT; at = s->page->nodes[at].parent)
        if (lp_element_is(s->page, at, "head"))
            return false;
    return true;
}

static bool has_label(search *s, const lp_chain_value *wanted, bool is_exact, lp_node element)
{
    g_autoptr(GPtrArray) labels = lp_playwright_labels(s->page, element, s->budget);
    for (guint i = 0; i < labels->len; i++)
        if (accepts(s, wanted, is_exact, labels->pdata[i]))
            return true;
    return false;
}

static bool is_in_state(search *s, const char *state, lp_node element)
{
    g_autofree char *attribute = g_strconcat("aria-", state, NULL);
    bool is_native = lp_text_has_word("checked selected", state)
                         ? lp_element_is_checked(s->page, element, s->budget)
                         : lp_text_equal(state, "disabled") &&
                               lp_element_is_disabled(s->page, element, s->budget);
    return is_native || lp_text_equal(lp_page_attribute(s->page, element, attribute), "true");
}

static bool passes_option(search *s, const lp_chain_step *step, const lp_chain_option *option,
                          lp_node element)
{
    const lp_page *page = s->page;
    const char *name = option->name;
    const lp_chain_value *value = &option->value;
    if (lp_text_equal(name, "name")) {
        g_autofree char *own = lp_playwright_name(page, element, s->budget, NULL);
        return accepts(s, value, is_true(lp_chain_step_option(step, "exact")), own);
    }
    if (lp_text_has_word("hasText hasNotText", name))
        return has_text(s, value, false, element) == lp_text_equal(name, "hasText");
    if (lp_text_has_word("has hasNot", name) && value->chain) {
        g_autoptr(GArray) inside = find_from(s, value->chain, element);
        return (inside->len > 0) == lp_text_equal(name, "has");
    }
    if (lp_text_equal(name, "level")) {
        const char *level = lp_page_attribute(page, element, "aria-level");
        return lp_text_equal(level ? level : page->nodes[element].tag + 1, value->text);
    }
    if (lp_text_equal(name, "visible"))
        return lp_element_is_seen(page, element) == is_true(value);
    if (lp_text_has_word("checked selected disabled expanded pressed", name))
        return is_in_state(s, name, element) == is_true(value);
    s->is_unknown |= !lp_text_has_word("exact includeHidden", name);
    return true;
}

static bool passes_query(search *s, const lp_chain_step *step, lp_node element)
{
    const lp_page *page = s->page;
    const char *by = step->method + strlen("getBy");
    const lp_chain_value *wanted = &step->argument;
    bool is_exact = is_true(lp_chain_step_option(step, "exact"));
    if (lp_text_equal(by, "Role"))
        return lp_text_equal(lp_playwright_role(page, element), wanted->text) &&
               (is_true(lp_chain_step_option(step, "includeHidden")) ||
                lp_element_is_accessible(page, element));
    if (lp_text_equal(by, "Text"))
        return is_innermost_with(s, wanted, is_exact, element);
    if (lp_text_equal(by, "Label"))
        return has_label(s, wanted, is_exact, element);
    if (lp_text_equal(by, "TestId"))
        return accepts(s, wanted, true, lp_page_attribute(page, element, "data-testid"));
    s->is_unknown |= !lp_text_has_word("AltText Placeholder Title", by);
    const char *attribute = *by == 'A' ? "alt" : *by == 'P' ? "placeholder" : "title";
    return accepts(s, wanted, is_exact, lp_page_attribute(page, element, attribute));
}

/* A page may hold a frame's document as if it were a shadow root, but no query enters it. */
static lp_node next_node(const lp_page *page, lp_node node)
{
    return lp_text_equal(page->nodes[node].tag, "iframe") ? page->nodes[node].end : node + 1;
}

static GArray *query(search *s, const lp_chain_step *step, const GArray *scopes)
{
    GArray *found = new_set();
    lp_node at = LP_ROOT;
    for (guint i = 0; i < scopes->len; i++)
        for (at = MAX(at, member(scopes, i) + 1);
             at < s->page->nodes[member(scopes, i)].end && lp_budget_spend(s->budget, 20);
             at = next_node(s->page, at))
            if (s->page->nodes[at].kind == LP_ELEMENT && passes_query(s, step, at))
                g_array_append_val(found, at);
    return found;
}

static GArray *pick(const GArray *set, gint64 index)
{
    GArray *picked = new_set();
    index += index < 0 ? set->len : 0;
    if (index >= 0 && index < set->len)
        g_array_append_val(picked, g_array_index(set, lp_node, index));
    return picked;
}

static void add_found(search *s, const char *strategy, const char *value, lp_node scope,
                      GArray *all)
{
    if (!lp_budget_spend(s->budget, 100 + 10 * strlen(value)))
        return;
    g_autoptr(lp_locator) locator = lp_locator_parse(strategy, value, NULL);
    g_autoptr(GArray) found =
        locator ? lp_locator_find_within(locator, s->page, scope, s->budget, NULL) : NULL;
    s->is_unknown |= !found;
    if (found)
        g_array_append_vals(all, found->data, found->len);
}

/* Unlike a browser's, Playwright's CSS lies wholly below its scope, and enters shadow roots. */
static void add_by_css(search *s, const char *css, lp_node scope, GArray *all)
{
    bool is_anchored = s->page->nodes[scope].kind != LP_ELEMENT || strstr(css, ":scope");
    g_autofree char *below = g_strconcat(is_anchored ? "" : ":scope ", css, NULL);
    add_found(s, "css selector", below, scope, all);
    for (lp_node at = scope + 1; at < s->page->nodes[scope].end; at = next_node(s->page, at))
        if (s->page->nodes[at].kind == LP_SHADOW_ROOT && *css != '>')
            add_found(s, "css selector", css, at, all);
}

static char *evaluable_css(const char *selector)
{
    static lp_pattern visible = {.text = ":visible\\b"};
    static lp_pattern innermost = {
        .text = "^(?:text=)?(?:\".*\"|'.*')$|:text(?:-is)?\\((?:\"[^\"]*\"|'[^']*')\\)"};
    g_autofree char *seen = g_regex_replace_literal(lp_pattern_regex(&visible), selector, -1, 0,
                                                    "[" LP_VISIBLE_ATTRIBUTE "]", 0, NULL);
    g_autoptr(GMatchInfo) match = NULL;
    char *css = lp_selector_as_css(seen);
    if (!g_regex_match(lp_pattern_regex(&innermost), seen, 0, &match))
        return css;
    g_autofree char *test = g_match_info_fetch(match, 0), *own = lp_selector_as_css(test);
    g_autofree char *alone = g_strdup_printf("%s:not(:has(%s))", own, own);
    GString *whole = g_string_new(css);
    g_free(css);
    g_string_replace(whole, own, alone, 1);
    return g_string_free(whole, false);
}

static GArray *run_engine(search *s, char *selector, const GArray *scopes)
{
    if (g_str_has_prefix(selector, "nth="))
        return pick(scopes, g_ascii_strtoll(selector + strlen("nth="), NULL, 10));
    const char *path = lp_selector_xpath(selector);
    g_autofree char *css = evaluable_css(selector);
    lp_chain_step by_text = {.method = "getByText"};
    if (!path && lp_selector_read_text(css, &by_text.argument))
        return query(s, &by_text, scopes);
    s->is_unknown |= g_str_has_prefix(selector, "visible=");
    GArray *found = new_set();
    for (guint i = 0; i < scopes->len && !s->is_unknown; i++) {
        lp_node scope = member(scopes, i);
        g_autofree char *relative =
            path ? g_strconcat(*path == '/' && scope != LP_ROOT ? "." : "", path, NULL) : NULL;
        if (path)
            add_found(s, "xpath", relative, scope, found);
        else
            add_by_css(s, css, scope, found);
    }
    put_in_order(found);
    return found;
}

static GArray *run_selector(search *s, const char *selector, GArray *scopes)
{
    g_auto(GStrv) engines = g_strsplit(selector, " >> ", -1);
    GArray *set = g_array_ref(scopes);
    for (char **engine = engines; *engine; engine++) {
        g_autoptr(GArray) before = set;
        set = run_engine(s, g_strstrip(*engine), before);
    }
    return set;
}

static GArray *combine(search *s, const lp_chain_step *step, const GArray *set, lp_node scope)
{
    g_autoptr(GArray) other = find_from(s, step->argument.chain, scope);
    GArray *both = new_set();
    bool is_union = lp_text_equal(step->method, "or");
    for (guint i = 0; i < set->len; i++)
        if (is_union ||
            g_array_binary_search(other, &g_array_index(set, lp_node, i), compare_nodes, NULL))
            g_array_append_val(both, g_array_index(set, lp_node, i));
    put_in_order(g_array_append_vals(both, other->data, is_union ? other->len : 0));
    return both;
}

static GArray *run_method(search *s, const lp_chain_step *step, GArray *set, lp_node scope)
{
    const char *method = step->method;
    lp_chain_type type = step->argument.type;
    if (g_str_has_prefix(method, "getBy") && (type == LP_CHAIN_STRING || type == LP_CHAIN_REGEX))
        return query(s, step, set);
    if (lp_text_equal(method, "locator") && type == LP_CHAIN_STRING)
        return run_selector(s, step->argument.text, set);
    if (lp_text_has_word("and or", method) && type == LP_CHAIN_LOCATOR)
        return combine(s, step, set, scope);
    if (lp_text_has_word("first last nth", method))
        return pick(set, *method == 'l' ? -1 : g_ascii_strtoll(step->argument.text, NULL, 10));
    s->is_unknown |= !lp_text_has_word("filter visible describe", method);
    return g_array_copy(set);
}

static GArray *run_step(search *s, const lp_chain_step *step, GArray *set, lp_node scope)
{
    GArray *found = run_method(s, step, set, scope);
    guint kept = 0;
    for (guint i = 0; i < found->len; i++) {
        lp_node element = member(found, i);
        bool passes =
            !lp_text_equal(step->method, "visible") || lp_element_is_seen(s->page, element);
        for (size_t j = 0; j < step->option_count && passes; j++)
            passes = passes_option(s, step, &step->options[j], element);
        if (passes)
            g_array_index(found, lp_node, kept++) = element;
    }
    return g_array_set_size(found, kept);
}

static GArray *find_from(search *s, const lp_chain *chain, lp_node scope)
{
    GArray *set = new_set();
    g_array_append_val(set, scope);
    for (size_t i = 0; i < chain->count; i++) {
        g_autoptr(GArray) before = set;
        set = run_step(s, &chain->steps[i], before, scope);
    }
    return set;
}

GArray *lp_chain_find(const char *text, const lp_page *page, lp_node scope, lp_budget *budget)
{
    bool is_readable = strlen(text) <= LP_MAX_LOCATOR_BYTES && g_utf8_validate(text, -1, NULL);
    g_autoptr(lp_chain) chain = is_readable ? lp_chain_parse(text) : NULL;
    search s = {page, budget, false};
    g_autoptr(GArray) found = chain ? find_from(&s, chain, scope) : NULL;
    return s.is_unknown || lp_budget_spent(budget) ? NULL : g_steal_pointer(&found);
}
