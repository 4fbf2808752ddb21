/* ROBULA (Leotta, Stocco, Ricca and Tonella, 2014) and ROBULA+ (the same authors, 2016): a
 * breadth-first search from the expression that finds every element, in which each variant makes
 * the leftmost step, the head, more specific or puts a new head before it.
 *
 * The search as published is exponential. Here a variant keeps the heads of what it finds, so that
 * the next is a filter of that list; and of variants that find the same, only the first, which the
 * search would prefer, gets a new head. Neither changes the result. */
#include "locator/published/generators.h"

#include "base/text.h"
#include "locator/query/spell.h"

enum { MOST_VARIANTS = 100000, MOST_ATTRIBUTES = 8, LONGEST_TEXT = 200 };

typedef struct variant {
    const struct variant *rest; /* the steps after the head, or NULL */
    lp_node element;            /* the target's ancestor that the head stands for */
    bool has_tag, has_text;
    unsigned attributes; /* a bit for each of the level's attributes */
    int position;        /* or 0 */
    GArray *heads; /* for each element that the steps after the head find, its ancestor here */
} variant;

/* What the head may test, for one ancestor. */
typedef struct {
    const lp_attribute *attributes[MOST_ATTRIBUTES];
    unsigned count;
    char *text;
} level;

typedef struct {
    lp_target *target;
    const lp_node_data *nodes;
    bool plus;
    level *levels; /* by depth */
    GPtrArray *queue, *lists;
    GHashTable *seen;
    const variant *result;
} search;

static void add_attributes(level *at, const lp_node_data *data, const char *names, bool among)
{
    for (unsigned i = 0; i < data->attribute_count && at->count < MOST_ATTRIBUTES; i++) {
        const lp_attribute *attribute = &data->attributes[i];
        if (lp_text_has_word(names, attribute->name) == among &&
            !lp_attribute_is_withheld(attribute->name) && !strstr(attribute->value, LP_MASK) &&
            strlen(attribute->value) <= LONGEST_TEXT)
            at->attributes[at->count++] = attribute;
    }
}

static level describe(const search *s, lp_node element)
{
    static const char *const first[] = {"id", "name", "class", "title", "alt", "value"};
    const lp_node_data *data = &s->nodes[element];
    level at = {0};
    if (!s->plus) {
        add_attributes(&at, data, "href style", false);
        return at;
    }
    for (size_t i = 0; i < G_N_ELEMENTS(first); i++)
        add_attributes(&at, data, first[i], true);
    add_attributes(&at, data,
                   "id name class title alt value href src onclick onload tabindex "
                   "width height style size maxlength",
                   false);
    lp_node text = lp_first_text(s->target->page, element);
    g_autofree char *words = g_strstrip(g_strdup(text == LP_NO_NODE ? "" : s->nodes[text].text));
    if (*words && strlen(words) <= LONGEST_TEXT && !strstr(words, LP_MASK))
        at.text = g_steal_pointer(&words);
    return at;
}

static const level *level_of(const search *s, const variant *v)
{
    return &s->levels[s->nodes[v->element].depth];
}

static bool passes_tests(const search *s, const variant *v, lp_node node)
{
    const lp_page *page = s->target->page;
    const level *at = level_of(s, v);
    lp_budget_spend(&s->target->budget, 2);
    if (s->nodes[node].kind != LP_ELEMENT ||
        (v->has_tag && s->nodes[node].tag != s->nodes[v->element].tag))
        return false;
    for (unsigned i = 0; i < at->count; i++)
        if (v->attributes & 1U << i &&
            !lp_text_equal(lp_page_attribute(page, node, at->attributes[i]->name),
                           at->attributes[i]->value))
            return false;
    lp_node text = v->has_text ? lp_first_text(page, node) : LP_NO_NODE;
    return !v->has_text || (text != LP_NO_NODE && strstr(s->nodes[text].text, at->text));
}

static bool passes(const search *s, const variant *v, lp_node node)
{
    if (!passes_tests(s, v, node))
        return false;
    int place = 0;
    for (; v->position && node != LP_NO_NODE && place <= v->position;
         node = s->nodes[node].previous)
        place += passes_tests(s, v, node);
    return place == v->position;
}

static bool is_new(search *s, const void *key, size_t size)
{
    return g_hash_table_add(s->seen, g_bytes_new(key, size));
}

static void try_variant(search *s, variant v)
{
    intptr_t key[] = {(intptr_t)v.heads, v.has_tag, v.has_text, v.attributes, v.position};
    if (s->result || !passes(s, &v, v.element) || !is_new(s, key, sizeof key))
        return;
    guint found = 0;
    for (guint i = 0; i < v.heads->len && found < 2 && !lp_budget_spent(&s->target->budget); i++)
        found += passes(s, &v, g_array_index(v.heads, lp_node, i));
    variant *kept = g_memdup2(&v, sizeof v);
    g_ptr_array_add(s->queue, kept);
    if (found == 1 && !lp_budget_spent(&s->target->budget))
        s->result = kept;
}

static void try_attributes(search *s, variant v, unsigned set)
{
    v.attributes = set;
    try_variant(s, v);
}

/* The sets of `size` more attributes from `first` on, in order of priority. */
static void try_sets(search *s, const variant *v, unsigned chosen, unsigned first, unsigned size)
{
    if (size == 0)
        try_attributes(s, *v, chosen);
    for (unsigned i = first; size > 0 && i < level_of(s, v)->count; i++)
        try_sets(s, v, chosen | 1U << i, i + 1, size - 1);
}

static void try_position(search *s, variant v)
{
    v.position =
        v.has_tag ? s->nodes[v.element].position : lp_child_number(s->target->page, v.element);
    try_variant(s, v);
}

static void try_new_head(search *s, const variant *v)
{
    lp_node parent = s->nodes[v->element].parent;
    if (s->result || parent == LP_ROOT)
        return;
    g_autoptr(GArray) heads = g_array_new(false, false, sizeof(lp_node));
    for (guint i = 0; i < v->heads->len && !lp_budget_spent(&s->target->budget); i++) {
        lp_node head = g_array_index(v->heads, lp_node, i);
        if (passes(s, v, head) && s->nodes[head].parent != LP_ROOT)
            g_array_append_val(heads, s->nodes[head].parent);
    }
    lp_budget_spend(&s->target->budget, 4 * (size_t)heads->len);
    lp_node level_key = s->plus || v->has_tag ? parent : -parent;
    g_array_append_val(heads, level_key);
    if (!is_new(s, heads->data, heads->len * sizeof(lp_node)))
        return;
    g_ptr_array_add(s->lists, g_array_ref(g_array_set_size(heads, heads->len - 1)));
    try_variant(s, (variant){.rest = v, .element = parent, .heads = heads});
}

static void expand(search *s, const variant *v)
{
    const level *at = level_of(s, v);
    bool is_bare = !v->attributes && !v->has_text && !v->position;
    variant tagged = *v, with_text = *v;
    tagged.has_tag = with_text.has_text = true;
    /* ROBULA drops a variant that starts with two steps of any tag. */
    if (!s->plus && !v->has_tag && v->rest && !v->rest->has_tag)
        return;
    if (!v->has_tag)
        try_variant(s, tagged);
    if (s->plus || v->has_tag) {
        if (s->plus && is_bare && at->count > 0 && lp_text_equal(at->attributes[0]->name, "id"))
            try_attributes(s, *v, 1);
        if (at->text && !v->position)
            try_variant(s, with_text);
        for (unsigned size = 1; is_bare && size <= (s->plus ? at->count : 1); size++)
            try_sets(s, v, 0, 0, size);
        if (!v->position)
            try_position(s, *v);
    }
    try_new_head(s, v);
}

static char *spell(const search *s, const variant *v)
{
    GString *path = g_string_new("/");
    for (; v; v = v->rest) {
        const level *at = level_of(s, v);
        g_autofree char *tag = lp_spell_xpath_tag(&s->nodes[v->element]);
        g_string_append_printf(path, "/%s", v->has_tag ? tag : "*");
        const char *before = "[";
        for (unsigned i = 0; i < at->count; i++) {
            if (!(v->attributes & 1U << i))
                continue;
            g_autofree char *test =
                lp_spell_xpath_equals(at->attributes[i]->name, at->attributes[i]->value);
            g_string_append_printf(path, "%s%s", before, test);
            before = " and ";
        }
        g_string_append(path, v->attributes ? "]" : "");
        g_autofree char *text = v->has_text ? lp_spell_xpath_string(at->text) : NULL;
        if (text)
            g_string_append_printf(path, "[contains(text(),%s)]", text);
        if (v->position)
            g_string_append_printf(path, "[%d]", v->position);
    }
    return g_string_free(path, false);
}

static char *generate(lp_target *target, bool plus)
{
    const lp_page *page = target->page;
    lp_node element = target->elements[0];
    int depth = page->nodes[element].depth;
    g_autofree level *levels = g_new0(level, (size_t)depth + 1);
    g_autoptr(GPtrArray) queue = g_ptr_array_new_with_free_func(g_free);
    g_autoptr(GPtrArray) lists = g_ptr_array_new_with_free_func((GDestroyNotify)g_array_unref);
    g_autoptr(GHashTable) seen =
        g_hash_table_new_full(g_bytes_hash, g_bytes_equal, (GDestroyNotify)g_bytes_unref, NULL);
    search s = {target, page->nodes, plus, levels, queue, lists, seen, NULL};
    for (lp_node at = element; at != LP_ROOT; at = page->nodes[at].parent)
        levels[page->nodes[at].depth] = describe(&s, at);
    g_autoptr(GArray) all = g_array_new(false, false, sizeof(lp_node));
    LP_EACH_ELEMENT (page, LP_ROOT, each)
        g_array_append_val(all, each);

    try_variant(&s, (variant){.element = element, .heads = all});
    for (guint next = 0; next < queue->len && queue->len < MOST_VARIANTS && !s.result &&
                         !lp_budget_spent(&target->budget);
         next++)
        expand(&s, queue->pdata[next]);
    char *path = s.result ? spell(&s, s.result) : NULL;
    for (int i = 0; i <= depth; i++)
        g_free(levels[i].text);
    return path;
}

char *lp_generate_robula(lp_target *target)
{
    return generate(target, false);
}

char *lp_generate_robula_plus(lp_target *target)
{
    return generate(target, true);
}
