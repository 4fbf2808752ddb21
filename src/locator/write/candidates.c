#include "locator/write/candidates.h"

#include "locator/query/spell.h"
#include "page/element_state.h"

#include <math.h>
#include <string.h>

/* These bound the number of options, whatever the page. */
enum {
    MOST_ANCESTORS = 24,
    MOST_ROW_TEXTS = 4,
    LARGEST_ROW = 400,
    MOST_PAIRED = 8,
    MOST_SHARED = 24
};

typedef struct lp_candidate_step part;

typedef struct {
    part part;
    lp_basis_amounts amounts;
    GArray *found; /* by a last step alone */
} step;

typedef struct {
    lp_target *target;
    const lp_page *page;
    lp_node element;
    bool css, offers_alternatives;
    const char *start; /* what comes before a first step */
    lp_candidate_locators *options;
    GArray *shared; /* last steps that find more than the target */
} search;

static const part no_part = {.element = LP_NO_NODE};

void lp_candidate_locators_free(lp_candidate_locators *options)
{
    if (!options)
        return;
    g_ptr_array_unref(options->sorted);
    g_ptr_array_unref(options->clues);
    g_string_chunk_free(options->strings);
    g_free(options);
}

static G_GNUC_PRINTF(2, 3) char *spell(search *s, const char *format, ...)
{
    va_list arguments;
    va_start(arguments, format);
    g_autofree char *text = g_strdup_vprintf(format, arguments);
    va_end(arguments);
    return g_string_chunk_insert(s->options->strings, text);
}

static lp_basis_amounts sum(lp_basis_amounts total, const lp_basis_amounts *more)
{
    for (int i = 0; i < LP_BASIS_COUNT; i++)
        total.of[i] += more->of[i];
    return total;
}

static void offer(search *s, char *text, lp_basis_amounts amounts, part ancestor, part last)
{
    /* A test id outranks all else only where it tells the element without counting. */
    float *of = amounts.of;
    if (of[LP_BASIS_FIRST_MATCH] + of[LP_BASIS_LATER_MATCH] + of[LP_BASIS_POSITION] > 0) {
        of[LP_BASIS_COUNTED_MARK] = of[LP_BASIS_TEST_ID];
        of[LP_BASIS_TEST_ID] = 0;
    }
    lp_candidate_locator option = {text, amounts, lp_basis_amounts_cost(&amounts), ancestor, last};
    g_ptr_array_add(s->options->sorted, g_memdup2(&option, sizeof option));
}

static GArray *clues_of(search *s, lp_node element)
{
    lp_budget_spend(&s->target->budget, 8 * (size_t)(s->page->nodes[element].end - element));
    GArray *clues = lp_clues_of(s->page, element);
    g_ptr_array_add(s->options->clues, clues);
    return clues;
}

static const char *test_of(const search *s, const lp_clue *clue)
{
    return s->css ? clue->css : clue->xpath;
}

static step step_of(search *s, lp_node element, const lp_clue *clue, bool any_tag)
{
    g_autofree char *tag = lp_child_step(s->page, element, s->target->syntax, false);
    const char *text = spell(s, "%s%s", !any_tag ? tag : s->css ? "" : "*", test_of(s, clue));
    return (step){{element, clue, text, NULL}, clue->amounts, NULL};
}

static bool is_test_mark(const lp_clue *clue)
{
    return clue->kind == LP_BASIS_HOOK || clue->kind == LP_BASIS_TEST_ID;
}

static bool finds_all_of(const GArray *found, const lp_target *target)
{
    size_t met = 0;
    for (guint i = 0; i < found->len && met < target->count; i++)
        met += g_array_index(found, lp_node, i) == target->elements[met];
    return met == target->count;
}

static void try_last_step(search *s, step last)
{
    char *text = spell(s, "%s%s", s->start, last.part.text);
    g_autoptr(GArray) found = lp_target_find(s->target, text);
    if (!found || !finds_all_of(found, s->target))
        return;
    bool is_bare = s->target->is_for_test && s->target->scope == LP_ROOT && last.part.clue &&
                   !*test_of(s, last.part.clue) &&
                   !lp_element_is(s->page, s->element, "html body") &&
                   !strchr(s->page->nodes[s->element].tag, '-');
    if (found->len == s->target->count && !is_bare) {
        offer(s, text, last.amounts, no_part, last.part);
        return;
    }
    last.found = g_steal_pointer(&found);
    g_array_append_val(s->shared, last);
}

static int compare_steps(const void *a, const void *b)
{
    float left = lp_basis_amounts_cost(&((const step *)a)->amounts),
          right = lp_basis_amounts_cost(&((const step *)b)->amounts);
    return (left > right) - (left < right);
}

static guint count_common(const GArray *a, const GArray *b)
{
    guint common = 0;
    for (guint i = 0, j = 0; i < a->len && j < b->len;) {
        lp_node left = g_array_index(a, lp_node, i), right = g_array_index(b, lp_node, j);
        common += left == right;
        i += left <= right;
        j += right <= left;
    }
    return common;
}

static void try_pairs(search *s)
{
    guint count = MIN(s->shared->len, MOST_PAIRED);
    for (guint i = 0; i < count; i++) {
        for (guint j = i + 1; j < count; j++) {
            step first = g_array_index(s->shared, step, i),
                 second = g_array_index(s->shared, step, j);
            const char *test = test_of(s, second.part.clue);
            if (!*test || !*test_of(s, first.part.clue) ||
                second.amounts.of[LP_BASIS_ANY_TAG] > 0 ||
                count_common(first.found, second.found) >= MIN(first.found->len, second.found->len))
                continue;
            step pair = {{s->element, NULL, spell(s, "%s%s", first.part.text, test), NULL},
                         sum(first.amounts, &second.amounts),
                         NULL};
            pair.amounts.of[LP_BASIS_PAIR] = 1;
            try_last_step(s, pair);
        }
    }
}

/* The trait of offering this clue as an alternative to wording, or LP_BASIS_COUNT if it is none. */
static lp_basis trait_as_alternative(const lp_clue *clue)
{
    switch (clue->kind) {
    case LP_BASIS_HREF:
    case LP_BASIS_HREF_PATH:
    case LP_BASIS_HREF_END:
    case LP_BASIS_HREF_HOST:
        return LP_BASIS_OR_ADDRESS;
    case LP_BASIS_ID:
    case LP_BASIS_NAME:
        return LP_BASIS_OR_NAME;
    case LP_BASIS_CLASS:
    case LP_BASIS_STEM:
        /* Any other class may be unique by luck, and pass to another control. */
        return clue->amounts.of[LP_BASIS_ECHO] > 0 ? LP_BASIS_OR_CLASS : LP_BASIS_OR_OTHER;
    case LP_BASIS_ATTRIBUTE:
        return LP_BASIS_OR_OTHER;
    default:
        return LP_BASIS_COUNT;
    }
}

static bool is_wording(const lp_clue *clue)
{
    return clue->kind >= LP_BASIS_LABEL && clue->kind <= LP_BASIS_PART_TEXT;
}

/* Writers reword an element and developers rename it, but seldom in one release. So a step that
 * accepts either its wording or its name outlasts both. */
static void try_alternatives(search *s, const GArray *clues)
{
    if (s->page->nodes[s->element].flags & LP_FOREIGN ||
        strchr(s->page->nodes[s->element].tag, ':'))
        return;
    for (guint i = 0; i < clues->len; i++) {
        const lp_clue *wording = &g_array_index(clues, lp_clue, i);
        for (guint j = 0; j < clues->len && is_wording(wording); j++) {
            const lp_clue *name = &g_array_index(clues, lp_clue, j);
            lp_basis trait = trait_as_alternative(name);
            if (trait == LP_BASIS_COUNT || name->amounts.of[LP_BASIS_STYLE] > 0)
                continue;
            step either = {{s->element, NULL,
                            spell(s, "%s%.*s or %s", s->page->nodes[s->element].tag,
                                  (int)strlen(wording->xpath) - 1, wording->xpath, name->xpath + 1),
                            NULL},
                           sum(wording->amounts, &name->amounts),
                           NULL};
            for (int k = 0; k < LP_BASIS_COUNT; k++)
                either.amounts.of[k] /= 2;
            either.amounts.of[trait] = 1;
            try_last_step(s, either);
        }
    }
}

static void try_last_steps(search *s)
{
    const GArray *clues = clues_of(s, s->element);
    for (guint i = 0; i < clues->len; i++) {
        const lp_clue *clue = &g_array_index(clues, lp_clue, i);
        if (!test_of(s, clue) || (s->target->avoids_text && lp_clue_is_text(clue)))
            continue;
        if (!is_test_mark(clue))
            try_last_step(s, step_of(s, s->element, clue, false));
        if (!clue->needs_tag) {
            step untagged = step_of(s, s->element, clue, true);
            untagged.amounts.of[LP_BASIS_ANY_TAG] = 1;
            try_last_step(s, untagged);
        }
    }
    g_array_sort(s->shared, compare_steps);
    try_pairs(s);
    if (s->offers_alternatives)
        try_alternatives(s, clues);
    g_array_sort(s->shared, compare_steps);
    for (guint i = 0; i < s->shared->len; i++) {
        step *last = &g_array_index(s->shared, step, i);
        last->amounts.of[LP_BASIS_RIVALS] =
            log2f((float)last->found->len / (float)s->target->count);
    }
}

static lp_basis trait_in_ancestor(const lp_clue *clue)
{
    switch (clue->kind) {
    case LP_BASIS_HOOK:
    case LP_BASIS_TEST_ID:
        return LP_BASIS_IN_HOOK;
    case LP_BASIS_LANDMARK:
    case LP_BASIS_ROLE:
        return LP_BASIS_IN_LANDMARK;
    case LP_BASIS_ID:
    case LP_BASIS_NAME:
        return LP_BASIS_IN_ID;
    case LP_BASIS_ARIA_LABEL:
    case LP_BASIS_CAPTION:
    case LP_BASIS_HREF:
    case LP_BASIS_HREF_PATH:
        return LP_BASIS_IN_LABELLED;
    case LP_BASIS_CLASS:
    case LP_BASIS_STEM:
        return LP_BASIS_IN_CLASS;
    case LP_BASIS_TAG:
        return LP_BASIS_IN_TAG;
    default:
        return LP_BASIS_IN_OTHER;
    }
}

/* The text is what tells the row, so the row's own clue adds nothing to the cost. */
static void add_rows(search *s, const step *plain, const GArray *texts, GArray *steps)
{
    const lp_clue *clue = plain->part.clue;
    lp_node row = plain->part.element;
    bool is_plain = clue->kind == LP_BASIS_TAG &&
                    !lp_element_is(s->page, row, "tr li fieldset article section details");
    for (guint i = 0; i < texts->len; i++) {
        lp_node inner = g_array_index(texts, lp_node, i);
        g_autofree char *text = lp_caption_of(s->page, inner);
        g_autofree char *literal = lp_spell_xpath_string(text);
        /* A div around a row holds its text too, so a plain one must hold it directly. */
        bool direct = is_plain && s->page->nodes[inner].parent == row;
        step by_text = {{row, clue,
                         spell(s, "%s[%s*[normalize-space()=%s]]", plain->part.text,
                               direct ? "" : ".//", literal),
                         spell(s, "%s", text)},
                        {{0}},
                        NULL};
        by_text.amounts.of[LP_BASIS_IN_ROW] = 1;
        by_text.amounts.of[LP_BASIS_IN_PLAIN_ROW] = is_plain;
        lp_weigh_value(text, &by_text.amounts);
        g_array_append_val(steps, by_text);
    }
}

/* CSS cannot test a row's text. Its position, with no path below it, is the next best. */
static void add_numbered_row(search *s, const step *plain, GArray *steps)
{
    lp_node row = plain->part.element;
    int position = s->page->nodes[row].position;
    g_autofree char *own = lp_child_step(s->page, row, LP_SYNTAX_CSS, false);
    step numbered = *plain;
    numbered.part.text = spell(s, "%s%s:nth-of-type(%d)", own, plain->part.clue->css, position);
    numbered.amounts.of[LP_BASIS_POSITION] = 1;
    numbered.amounts.of[LP_BASIS_COUNTING] = log2f((float)position);
    g_array_append_val(steps, numbered);
}

/* The first captions in the row that are no part of the target. */
static GArray *row_texts(const search *s, lp_node row)
{
    GArray *texts = g_array_new(false, false, sizeof(lp_node));
    LP_EACH_ELEMENT (s->page, row, inner) {
        if (s->css || texts->len == MOST_ROW_TEXTS || s->page->nodes[row].end > row + LARGEST_ROW)
            break;
        g_autofree char *text = lp_caption_of(s->page, inner);
        if (text && !lp_page_contains(s->page, inner, s->element) &&
            !lp_page_contains(s->page, s->element, inner))
            g_array_append_val(texts, inner);
    }
    return texts;
}

static GArray *ancestor_steps(search *s, lp_node ancestor, bool holds_all)
{
    GArray *steps = g_array_new(false, false, sizeof(step));
    const GArray *clues = clues_of(s, ancestor);
    g_autoptr(GArray) texts = row_texts(s, ancestor);
    bool is_row = holds_all && lp_has_twin(s->page, ancestor);
    bool has_mark = is_test_mark(&g_array_index(clues, lp_clue, 0));
    for (guint i = 0; i < clues->len; i++) {
        const lp_clue *clue = &g_array_index(clues, lp_clue, i);
        if (!test_of(s, clue) ||
            (lp_clue_is_text(clue) && (clue->kind != LP_BASIS_CAPTION || s->target->avoids_text)))
            continue;
        step plain = step_of(s, ancestor, clue, !clue->needs_tag);
        plain.amounts.of[clue->kind] = 0;
        plain.amounts.of[trait_in_ancestor(clue)] = 1;
        g_array_append_val(steps, plain);
        bool is_row_kind = has_mark ? is_test_mark(clue)
                                    : clue->kind == LP_BASIS_TAG || clue->kind == LP_BASIS_CLASS ||
                                          clue->kind == LP_BASIS_LANDMARK;
        if (!is_row || !is_row_kind || clue->amounts.of[LP_BASIS_STYLE] > 0)
            continue;
        if (s->css)
            add_numbered_row(s, &plain, steps);
        else
            add_rows(s, &plain, texts, steps);
    }
    return steps;
}

static bool holds_rival(const search *s, lp_node ancestor, const GArray *found)
{
    size_t rivals = 0;
    for (guint i = 0; i < found->len; i++)
        rivals += lp_page_contains(s->page, ancestor, g_array_index(found, lp_node, i)) &&
                  g_array_index(found, lp_node, i) != ancestor;
    for (size_t i = 0; i < s->target->count; i++)
        rivals -= lp_page_contains(s->page, ancestor, s->target->elements[i]);
    return rivals > 0;
}

static void offer_below(search *s, const step *above, const step *last, const char *combinator)
{
    offer(s, spell(s, "%s%s%s%s", s->start, above->part.text, combinator, last->part.text),
          sum(above->amounts, &last->amounts), above->part, last->part);
}

static void offer_descendants(search *s, lp_node ancestor, const GArray *steps)
{
    for (guint i = 0; i < MIN(s->shared->len, MOST_SHARED); i++) {
        step last = g_array_index(s->shared, step, i);
        bool as_child = holds_rival(s, ancestor, last.found);
        if (as_child && s->page->nodes[s->element].parent != ancestor)
            continue;
        last.amounts.of[LP_BASIS_CHILD] = as_child;
        for (guint j = 0; j < steps->len; j++)
            offer_below(s, &g_array_index(steps, step, j), &last,
                        s->css ? (as_child ? " > " : " ") : (as_child ? "/" : "//"));
    }
}

/* In a list, a step keeps its position only where every member has the same one. */
static bool needs_position(const search *s, lp_node element)
{
    const lp_node_data *nodes = s->page->nodes;
    for (size_t i = 1; i < s->target->count; i++) {
        lp_node other = s->target->elements[i];
        for (int up = nodes[s->element].depth - nodes[element].depth; up > 0 && other != LP_ROOT;
             up--)
            other = nodes[other].parent;
        if (nodes[other].position != nodes[element].position)
            return false;
    }
    return lp_has_twin(s->page, element);
}

static void offer_from_ancestors(search *s)
{
    const lp_node_data *nodes = s->page->nodes;
    const char *child = s->css ? " > " : "/";
    step path = {.part = {LP_NO_NODE, NULL, "", NULL}, .amounts.of[LP_BASIS_TAG] = 1};
    for (lp_node at = s->element, height = 1; !lp_budget_spent(&s->target->budget); height++) {
        bool indexed = needs_position(s, at);
        g_autofree char *text = lp_child_step(s->page, at, s->target->syntax, indexed);
        path.part.text = spell(s, "%s%s%s", child, text, path.part.text);
        path.amounts.of[LP_BASIS_CHILD]++;
        path.amounts.of[LP_BASIS_POSITION] += (float)indexed;
        path.amounts.of[LP_BASIS_COUNTING] += indexed ? log2f((float)nodes[at].position) : 0;
        at = nodes[at].parent;
        if (at == s->target->scope)
            break;
        if (height > MOST_ANCESTORS)
            continue;
        g_autoptr(GArray) steps = ancestor_steps(
            s, at, lp_page_contains(s->page, at, s->target->elements[s->target->count - 1]));
        for (guint i = 0; i < steps->len; i++) {
            step *above = &g_array_index(steps, step, i);
            above->amounts.of[LP_BASIS_HEIGHT] = log2f((float)height);
            offer_below(s, above, &path, "");
        }
        offer_descendants(s, at, steps);
    }
    path.amounts.of[LP_BASIS_IN_OTHER] = 1;
    bool from_element = nodes[s->target->scope].kind == LP_ELEMENT;
    const char *start = s->css ? ":scope" : s->target->scope == LP_ROOT ? "" : ".";
    offer(s,
          s->css && !from_element ? spell(s, "%s", path.part.text + strlen(child))
                                  : spell(s, "%s%s", start, path.part.text),
          path.amounts, no_part, no_part);
}

/* A value is often told only by the caption before it, as in <dt>Total</dt><dd>12</dd>. */
static void offer_after_caption(search *s)
{
    const lp_node_data *nodes = s->page->nodes;
    lp_node before = nodes[s->element].previous;
    while (before != LP_NO_NODE &&
           (nodes[before].kind != LP_ELEMENT || lp_element_is(s->page, before, "br")))
        before = nodes[before].previous;
    if (before == LP_NO_NODE ||
        !lp_element_is(s->page, before, "label dt th td b strong h1 h2 h3 h4 h5 h6"))
        return;
    g_autofree char *caption = lp_caption_of(s->page, before);
    if (!caption)
        return;
    g_autofree char *literal = lp_spell_xpath_string(caption);
    g_autofree char *tag = lp_spell_xpath_tag(&nodes[s->element]);
    lp_basis_amounts amounts = {.of[LP_BASIS_CAPTION] = 1, .of[LP_BASIS_AFTER] = 1};
    lp_weigh_value(caption, &amounts);
    offer(s,
          spell(s, "%s%s[normalize-space()=%s]/following-sibling::%s[1]", s->start,
                nodes[before].tag, literal, tag),
          amounts, no_part, no_part);
}

static void offer_ranks(search *s)
{
    for (guint i = 0; i < MIN(s->shared->len, MOST_SHARED); i++) {
        step last = g_array_index(s->shared, step, i);
        guint rank = 1;
        while (g_array_index(last.found, lp_node, rank - 1) != s->element)
            rank++;
        last.amounts.of[rank == 1 ? LP_BASIS_FIRST_MATCH : LP_BASIS_LATER_MATCH] = 1;
        last.amounts.of[LP_BASIS_COUNTING] = log2f((float)rank);
        offer(s, spell(s, "(%s%s)[%u]", s->start, last.part.text, rank), last.amounts, no_part,
              no_part);
    }
}

static void step_clear(void *data)
{
    g_array_unref(((step *)data)->found);
}

static int compare_options(const void *a, const void *b)
{
    float left = (*(lp_candidate_locator *const *)a)->cost,
          right = (*(lp_candidate_locator *const *)b)->cost;
    return (left > right) - (left < right);
}

lp_candidate_locators *lp_candidate_locators_new(lp_target *target, bool without_or)
{
    lp_candidate_locators *options = g_new(lp_candidate_locators, 1);
    *options = (lp_candidate_locators){
        g_ptr_array_new_with_free_func(g_free),
        g_ptr_array_new_with_free_func((GDestroyNotify)g_array_unref), g_string_chunk_new(1 << 14)};
    g_autoptr(GArray) shared = g_array_new(false, false, sizeof(step));
    g_array_set_clear_func(shared, step_clear);
    bool css = target->syntax == LP_SYNTAX_CSS;
    search s = {target,
                target->page,
                target->elements[0],
                css,
                !css && target->count == 1 && !without_or && !target->is_for_test,
                css                        ? ""
                : target->scope == LP_ROOT ? "//"
                                           : ".//",
                options,
                shared};
    try_last_steps(&s);
    offer_from_ancestors(&s);
    if (!css && target->count == 1) {
        offer_after_caption(&s);
        offer_ranks(&s);
    }
    g_ptr_array_sort(options->sorted, compare_options); /* stable, so ties keep their order */
    return options;
}
