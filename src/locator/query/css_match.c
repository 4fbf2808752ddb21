#include "locator/query/css.h"

#include "base/text.h"
#include "locator/query/playwright_reading.h"
#include "page/element_state.h"

/* A set of elements is a bool for each node of the page. Only those from `first` to `end`, the
 * scope's tree, are used. */
typedef struct {
    const lp_page *page;
    lp_node scope, tree, first, end;
    const bool *all;
    lp_budget *budget;
} search;

static bool *set_new(const search *s)
{
    lp_budget_spend(s->budget, (size_t)s->end);
    return g_new0(bool, (size_t)s->end);
}

static bool *set_copy(const search *s, const bool *set)
{
    lp_budget_spend(s->budget, (size_t)s->end / 16);
    return g_memdup2(set, (size_t)s->end * sizeof *set);
}

bool lp_css_value_passes(char sign, const char *value, const char *wanted)
{
    size_t length = strlen(wanted);
    switch (sign) {
    case '=':
        return strcmp(value, wanted) == 0;
    case '|':
        return g_str_has_prefix(value, wanted) && (!value[length] || value[length] == '-');
    case '~':
        return !strpbrk(wanted, " \t\r\n\f") && lp_text_has_word(value, wanted);
    case '^':
        return length > 0 && g_str_has_prefix(value, wanted);
    case '$':
        return length > 0 && g_str_has_suffix(value, wanted);
    default:
        return length > 0 && strstr(value, wanted);
    }
}

static bool compare_value(const search *s, char sign, const char *value, const char *wanted,
                          bool ignores_case)
{
    if (!value || !lp_budget_spend(s->budget, (1 + strlen(value)) * (1 + strlen(wanted) / 64)))
        return false;
    if (!ignores_case)
        return lp_css_value_passes(sign, value, wanted);
    g_autofree char *lower_value = g_ascii_strdown(value, -1);
    g_autofree char *lower_wanted = g_ascii_strdown(wanted, -1);
    return lp_css_value_passes(sign, lower_value, lower_wanted);
}

static bool attribute_passes(const search *s, const lp_css *test, const lp_node_data *data)
{
    for (unsigned i = 0; i < data->attribute_count; i++) {
        const lp_attribute *attribute = &data->attributes[i];
        const char *colon =
            test->any_prefix && data->flags & LP_FOREIGN ? strchr(attribute->name, ':') : NULL;
        if (g_ascii_strcasecmp(colon ? colon + 1 : attribute->name, test->name) == 0)
            return !test->sign ||
                   compare_value(s, test->sign, attribute->value, test->value, test->ignores_case);
    }
    return false;
}

static bool text_passes(const search *s, const lp_css *test, lp_node element)
{
    g_autofree char *text = lp_playwright_text(s->page, element, s->budget);
    return lp_playwright_text_passes(text, test->value ? test->value : "", test->sign == '=');
}

static bool is_empty(const lp_page *page, lp_node element)
{
    LP_EACH_CHILD (page, element, child)
        if (page->nodes[child].kind == LP_ELEMENT || *page->nodes[child].text)
            return false;
    return true;
}

static bool is_target(const lp_page *page, lp_node element)
{
    const char *fragment = strchr(page->url, '#');
    return fragment && lp_text_equal(lp_page_attribute(page, element, "id"), fragment + 1);
}

static bool is_required(const lp_page *page, lp_node element)
{
    return lp_element_is(page, element, "input select textarea") &&
           lp_page_attribute(page, element, "required") &&
           !lp_element_is_input(page, element, "hidden range color submit image reset button");
}

static bool passes(const search *s, const lp_css *test, lp_node element)
{
    const lp_page *page = s->page;
    const lp_node_data *data = &page->nodes[element];
    switch (test->kind) {
    case LP_CSS_TAG:
        return !test->name || g_ascii_strcasecmp(data->tag, test->name) == 0;
    case LP_CSS_ID:
        return compare_value(s, '=', lp_page_attribute(page, element, "id"), test->name,
                             page->quirks);
    case LP_CSS_CLASS:
        return compare_value(s, '~', lp_page_attribute(page, element, "class"), test->name,
                             page->quirks);
    case LP_CSS_ATTRIBUTE:
        if (lp_text_equal(test->name, LP_TEXT_ATTRIBUTE))
            return text_passes(s, test, element);
        return lp_text_equal(test->name, LP_VISIBLE_ATTRIBUTE) ? lp_element_is_seen(page, element)
                                                               : attribute_passes(s, test, data);
    case LP_CSS_ROOT:
        return data->parent == LP_ROOT;
    case LP_CSS_SCOPE:
        return s->scope == LP_ROOT ? data->parent == LP_ROOT : element == s->scope;
    case LP_CSS_EMPTY:
        return is_empty(page, element);
    case LP_CSS_LINK:
        return lp_element_is_link(page, element);
    case LP_CSS_LANG:
        return lp_language_matches(lp_element_language(page, element, false, s->budget),
                                   test->name);
    case LP_CSS_ENABLED:
        return lp_element_can_be_disabled(page, element) &&
               !lp_element_is_disabled(page, element, s->budget);
    case LP_CSS_DISABLED:
        return lp_element_is_disabled(page, element, s->budget);
    case LP_CSS_CHECKED:
        return lp_element_is_checked(page, element, s->budget);
    case LP_CSS_REQUIRED:
        return is_required(page, element);
    case LP_CSS_OPTIONAL:
        return lp_element_is(page, element, "button input select textarea") &&
               !is_required(page, element);
    case LP_CSS_READ_ONLY:
        return !(data->flags & LP_FOREIGN) && !lp_element_is_writable(page, element, s->budget);
    case LP_CSS_READ_WRITE:
        return lp_element_is_writable(page, element, s->budget);
    case LP_CSS_TARGET:
        return is_target(page, element);
    default:
        return false;
    }
}

/* The elements that the combinator leads to from those in `from`. Text and comments pass on to the
 * next sibling what they got from the one before. */
static bool *combine_forward(const search *s, char sign, const bool *from)
{
    bool *to = set_new(s);
    for (lp_node at = s->first; at < s->end; at++) {
        const lp_node_data *data = &s->page->nodes[at];
        lp_node link = sign == ' ' || sign == '>' ? data->parent : data->previous;
        if (link != LP_NO_NODE)
            to[at] = from[link] ||
                     (to[link] && (sign == ' ' || sign == '~' || (sign == '+' && !s->all[link])));
    }
    return to;
}

/* The elements from which the combinator leads to one in `to`. */
static bool *combine_backward(const search *s, char sign, const bool *to)
{
    bool *from = set_new(s);
    for (lp_node at = s->end - 1; at >= s->first; at--) {
        const lp_node_data *data = &s->page->nodes[at];
        lp_node link = sign == ' ' || sign == '>' ? data->parent : data->previous;
        if (link != LP_NO_NODE)
            from[link] |= to[at] || (from[at] &&
                                     (sign == ' ' || sign == '~' || (sign == '+' && !s->all[at])));
    }
    return from;
}

static void narrow(const search *s, const lp_css *test, bool *set);

/* A chain of :has runs backward, to the elements that it starts from. */
static bool *match_chain(const search *s, const lp_css *chain, bool backward)
{
    bool *set = set_copy(s, s->all);
    guint count = chain->parts->len;
    for (guint i = 0; i < count && !lp_budget_spent(s->budget); i++) {
        const lp_css *part = lp_css_part(chain, backward ? count - 1 - i : i);
        if (part->kind != LP_CSS_COMBINATOR) {
            narrow(s, part, set);
            continue;
        }
        g_autofree bool *reached =
            (backward ? combine_backward : combine_forward)(s, part->sign, set);
        for (lp_node at = s->first; at < s->end; at++)
            set[at] = reached[at] & s->all[at];
    }
    return set;
}

static bool *match_list(const search *s, const lp_css *list)
{
    bool *any = set_new(s);
    for (guint i = 0; i < list->parts->len && !lp_budget_spent(s->budget); i++) {
        g_autofree bool *set = match_chain(s, lp_css_part(list, i), list->kind == LP_CSS_HAS);
        for (lp_node at = s->first; at < s->end; at++)
            any[at] |= set[at];
    }
    return any;
}

static bool is_nth(const lp_css *nth, int64_t place)
{
    int64_t distance = place - nth->offset;
    return nth->step ? distance % nth->step == 0 && distance / nth->step >= 0 : distance == 0;
}

static void narrow_to_nth_of_type(const search *s, const lp_css *nth, bool *set)
{
    const lp_node_data *nodes = s->page->nodes;
    /* Tags are interned. Each maps to the last child with that tag, of the parent at hand. */
    g_autoptr(GHashTable) last_with_tag = g_hash_table_new(NULL, NULL);
    for (lp_node parent = s->tree; parent < s->end; parent++) {
        if (nth->from_end)
            LP_EACH_CHILD (s->page, parent, child)
                g_hash_table_insert(last_with_tag, (void *)nodes[child].tag, (void *)&nodes[child]);
        LP_EACH_CHILD (s->page, parent, child) {
            if (!set[child])
                continue;
            const lp_node_data *last = g_hash_table_lookup(last_with_tag, nodes[child].tag);
            int place = nodes[child].position;
            set[child] = is_nth(nth, last ? last->position + 1 - place : place);
        }
    }
}

static void narrow_to_nth_child(const search *s, const lp_css *nth, bool *set)
{
    g_autofree bool *counted = nth->parts->len ? match_list(s, nth) : set_copy(s, s->all);
    for (lp_node parent = s->tree; parent < s->end; parent++) {
        int total = 0, place = 0;
        if (nth->from_end)
            LP_EACH_CHILD (s->page, parent, child)
                total += counted[child];
        LP_EACH_CHILD (s->page, parent, child) {
            place += counted[child];
            set[child] = set[child] && counted[child] &&
                         is_nth(nth, nth->from_end ? total + 1 - place : place);
        }
    }
}

static void narrow(const search *s, const lp_css *test, bool *set)
{
    lp_budget_spend(s->budget, (size_t)(s->end - s->first));
    if (test->kind == LP_CSS_NTH) {
        (test->of_type ? narrow_to_nth_of_type : narrow_to_nth_child)(s, test, set);
    } else if (test->kind == LP_CSS_LIST || test->kind == LP_CSS_NOT || test->kind == LP_CSS_HAS) {
        g_autofree bool *matching = match_list(s, test);
        for (lp_node at = s->first; at < s->end; at++)
            set[at] &= matching[at] != (test->kind == LP_CSS_NOT);
    } else {
        for (lp_node at = s->first; at < s->end; at++)
            set[at] = set[at] &&
                      lp_budget_spend(s->budget, 1 + s->page->nodes[at].attribute_count) &&
                      passes(s, test, at);
    }
}

static bool *elements_of(const search *s)
{
    bool *all = set_new(s);
    for (lp_node at = s->first; at < s->end; at++)
        all[at] = s->page->nodes[at].kind == LP_ELEMENT && s->page->nodes[at].tree == s->tree;
    return all;
}

static search search_from(const lp_page *page, lp_node scope, lp_budget *budget)
{
    lp_node tree = page->nodes[scope].tree;
    return (search){page, scope, tree, tree + 1, page->nodes[tree].end, NULL, budget};
}

bool lp_css_holds(const lp_css *test, const lp_page *page, lp_node element, lp_budget *budget)
{
    search s = search_from(page, page->nodes[element].tree, budget);
    g_autofree bool *all = elements_of(&s), *set = set_new(&s);
    s.all = all;
    set[element] = true;
    narrow(&s, test, set);
    return set[element] && !lp_budget_spent(budget);
}

void lp_css_find(const lp_css *selector, const lp_page *page, lp_node scope, lp_budget *budget,
                 GArray *found)
{
    search s = search_from(page, scope, budget);
    g_autofree bool *all = elements_of(&s);
    s.all = all;
    g_autofree bool *set = match_list(&s, selector);
    for (lp_node at = scope + 1; at < page->nodes[scope].end; at++)
        if (set[at])
            g_array_append_val(found, at);
}
