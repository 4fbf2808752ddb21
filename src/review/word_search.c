#include "review/word_search.h"

#include "base/text.h"
#include "locator/query/conditions.h"
#include "page/accessibility.h"
#include "page/describe.h"
#include "page/role.h"
#include "page/test_attributes.h"
#include "store/findings.h"
#include "text/words.h"

#include <math.h>

enum { MAX_WORDS = 16, MOST_FOUND = 8, MAX_CAPTION_BYTES = 80, SHORTEST_STEM = 4 };
/* Less than a third of the locator's words is chance. The factors only order what is left. */
static const double LEAST_SHARE = 1.0 / 3, OTHER_KIND = 0.8, HIDDEN = 0.8, PER_OTHER_WORD = 0.99;

typedef struct {
    GPtrArray *words;
    const char *tag, *role; /* that the locator asks for, or NULL */
} search;

typedef struct {
    lp_node node;
    unsigned has; /* a bit for each word of the search */
    int other_words;
    double score;
} sighting;

static void add_words(GPtrArray *words, const char *text)
{
    lp_text_word word = lp_words_of(text, strlen(text), LP_SPLIT_CODE);
    while (words->len < MAX_WORDS && lp_word_next(&word))
        if (!g_ptr_array_find_with_equal_func(words, word.folded, g_str_equal, NULL))
            g_ptr_array_add(words, g_strdup(word.folded));
}

static void read_target(search *s, const lp_conditions *conditions)
{
    for (unsigned i = 0; i < conditions->parts->len; i++) {
        const lp_locator_part *part = conditions->parts->pdata[i];
        if (part->place != LP_PART_TARGET)
            continue;
        s->tag = part->tag;
        LP_EACH_CONDITION (part, condition) {
            if (condition->kind == LP_ASKS_ROLE)
                s->role = condition->literal;
            else if (condition->literal && g_utf8_validate(condition->literal, -1, NULL))
                add_words(s->words, condition->literal);
        }
    }
}

static bool is_same_word(const char *a, const char *b)
{
    size_t shorter = MIN(strlen(a), strlen(b));
    return shorter >= SHORTEST_STEM ? strncmp(a, b, shorter) == 0 : lp_text_equal(a, b);
}

static void look_in(const search *s, const char *text, sighting *seen)
{
    lp_text_word word = lp_words_of(text, strlen(text), LP_SPLIT_CODE);
    while (lp_word_next(&word)) {
        unsigned has = 0;
        for (unsigned i = 0; i < s->words->len; i++)
            has |= (unsigned)is_same_word(word.folded, s->words->pdata[i]) << i;
        seen->has |= has;
        seen->other_words += !has;
    }
}

static bool has_own_text(const lp_page *page, lp_node element)
{
    LP_EACH_CHILD (page, element, child)
        if (page->nodes[child].text[strspn(page->nodes[child].text, " \t\r\n")])
            return true;
    return false;
}

static sighting look_at(const search *s, const lp_page *page, lp_node element)
{
    const lp_node_data *node = &page->nodes[element];
    sighting seen = {.node = element};
    for (unsigned i = 0; i < node->attribute_count; i++) {
        const char *name = node->attributes[i].name;
        if (lp_text_has_word("id class name aria-label placeholder title alt value href", name) ||
            lp_attribute_is_test_id(name))
            look_in(s, node->attributes[i].value, &seen);
    }
    if (lp_role_is_control(lp_role_of(page, element)) || has_own_text(page, element)) {
        g_autofree char *text = lp_page_text(page, element, 2 * MAX_CAPTION_BYTES);
        if (strlen(text) <= MAX_CAPTION_BYTES)
            look_in(s, text, &seen);
    }
    /* As in "save-button". A tag alone says too little. */
    if (seen.has)
        look_in(s, node->tag, &seen);
    return seen;
}

static double score_of(const search *s, const lp_page *page, const sighting *seen,
                       const int *counts)
{
    double found = 0, all = 0;
    for (unsigned i = 0; i < s->words->len; i++) {
        double weight = 1 / log2(1 + MAX(counts[i], 1)); /* a common word says less */
        all += weight;
        found += seen->has >> i & 1 ? weight : 0;
    }
    if (found / all < LEAST_SHARE)
        return 0;
    const lp_node_data *node = &page->nodes[seen->node];
    bool is_other_kind =
        (s->tag && !lp_text_equal(s->tag, node->tag)) ||
        (s->role && !lp_text_equal(s->role, lp_element_any_aria_role(page, seen->node)) &&
         !lp_text_equal(s->role, lp_page_attribute(page, seen->node, "type")));
    return found / all * (is_other_kind ? OTHER_KIND : 1) * (node->flags & LP_HIDDEN ? HIDDEN : 1) *
           pow(PER_OTHER_WORD, seen->other_words);
}

static int best_first(const void *left, const void *right)
{
    const sighting *a = left, *b = right;
    return (a->score < b->score) - (a->score > b->score);
}

/* A field is known by its label's words. */
static lp_node labelled_by(const lp_page *page, lp_node element)
{
    if (lp_text_equal(page->nodes[element].tag, "label"))
        LP_EACH_ELEMENT (page, page->nodes[element].tree, field)
            if (lp_element_takes_label(page, field) && lp_element_labels(page, element, field))
                return field;
    return element;
}

void lp_word_search(GPtrArray *leads, const char *strategy, const char *locator,
                    const lp_page *page, lp_node scope)
{
    g_autoptr(lp_conditions) conditions = lp_conditions_read(strategy, locator);
    g_autoptr(GPtrArray) words = g_ptr_array_new_with_free_func(g_free);
    search s = {.words = words};
    if (conditions)
        read_target(&s, conditions);
    g_autoptr(GArray) sightings = g_array_new(false, false, sizeof(sighting));
    int counts[MAX_WORDS] = {0};
    for (lp_node at = scope + 1; words->len && at < page->nodes[scope].end; at++) {
        if (page->nodes[at].kind != LP_ELEMENT || lp_role_of(page, at) == LP_ROLE_UNSEEN)
            continue;
        sighting seen = look_at(&s, page, at);
        for (unsigned i = 0; i < words->len; i++)
            counts[i] += (int)(seen.has >> i & 1);
        if (seen.has)
            g_array_append_val(sightings, seen);
    }
    for (unsigned i = 0; i < sightings->len; i++) {
        sighting *seen = &g_array_index(sightings, sighting, i);
        seen->score = score_of(&s, page, seen, counts);
    }
    g_array_sort(sightings, best_first);
    for (unsigned i = 0; i < MIN(sightings->len, MOST_FOUND); i++) {
        const sighting *seen = &g_array_index(sightings, sighting, i);
        if (seen->score <= 0)
            break;
        lp_node node = lp_text_equal(s.tag, "label") ? seen->node : labelled_by(page, seen->node);
        g_autofree char *element = lp_describe(page, node);
        lp_lead *lead = lp_leads_add(leads, LP_CANDIDATE, element);
        lead->node = node;
        lead->score = seen->score;
    }
}
