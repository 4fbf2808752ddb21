#include "match/features/rebuilding.h"

#include "base/text.h"
#include "locator/write/generated_names.h"

enum {
    FEWEST_REPLACED = 8,
    FEWEST_OF_PAGE = 10,
    FEWEST_OF_PART = 4,
    FEWEST_OF_SHEETS = 100,
    MOST_PART_NODES = 400
};

/* Releases within one framework keep nine in ten of the classes that they use and that they style.
 * Another framework keeps under one in ten, and a new major version a third of the styled ones. */
static const double USED_KEPT = 0.33, STYLED_KEPT = 0.5, STYLED_LOST = 0.1;

/* Sets of classes, without the hashes that a build gives them. */
typedef struct {
    const lp_page *page;
    GHashTable *styled, *used, *shown;
} side;

struct lp_rebuilding {
    side old, new; /* empty where the style sheets are the same */
    bool is_of_page, has_begun;
};

static GHashTable *set_new(void)
{
    return g_hash_table_new_full(g_str_hash, g_str_equal, g_free, NULL);
}

static void add_classes(GHashTable *classes, const char *text)
{
    g_auto(GStrv) names = g_strsplit_set(text ? text : "", " \t\r\n", -1);
    for (char **name = names; *name; name++) {
        char *stem = **name ? lp_name_stem(*name) : NULL;
        if (**name)
            g_hash_table_add(classes, stem ? stem : g_strdup(*name));
    }
}

static GHashTable *list_classes(const lp_page *page, lp_node root, unsigned without_flags)
{
    GHashTable *classes = set_new();
    g_autoptr(GHashTable) read = g_hash_table_new(g_str_hash, g_str_equal);
    for (lp_node at = root; at < page->nodes[root].end; at++) {
        const char *value = lp_page_attribute(page, at, "class");
        if (value && !(page->nodes[at].flags & without_flags) &&
            g_hash_table_add(read, (char *)value))
            add_classes(classes, value);
    }
    return classes;
}

static side side_of(const lp_page *page)
{
    side made = {page, set_new(), list_classes(page, LP_ROOT, 0),
                 list_classes(page, LP_ROOT, LP_HIDDEN)};
    add_classes(made.styled, page->styled_classes);
    return made;
}

static bool knows(const side *page, const char *class)
{
    return g_hash_table_contains(page->styled, class) || g_hash_table_contains(page->used, class);
}

/* Whether the other page knows too few of them, in its styles or its elements. */
static bool are_strange_to(const side *other, GHashTable *classes, unsigned fewest, double share)
{
    g_autoptr(GList) names = g_hash_table_get_keys(classes);
    unsigned known = 0, count = g_hash_table_size(classes);
    for (GList *item = names; item; item = item->next)
        known += knows(other, item->data);
    return count && count >= fewest && known < share * count;
}

/* A generated class gets its rule when it is first drawn, so its absence shows nothing. */
static gboolean says_nothing(void *class, void *unused, void *styled)
{
    (void)unused;
    return !g_hash_table_contains(styled, class) || lp_name_is_generated(class);
}

typedef struct {
    int all, strange;
} tally;

static tally count_strange(GHashTable *classes, const side *own, const side *other)
{
    g_autoptr(GList) names = g_hash_table_get_keys(classes);
    tally counts = {0};
    for (GList *item = names; item; item = item->next) {
        bool counts_for_something = !says_nothing(item->data, NULL, own->styled);
        counts.all += counts_for_something;
        counts.strange += counts_for_something && !knows(other, item->data);
    }
    return counts;
}

/* New rules alone may be a new feature, unless there were next to none to give up. A library's
 * large sheet may hide what went, so the classes in sight are counted too. */
static bool has_begun(const side *old, const side *new)
{
    tally lost = count_strange(old->styled, old, new);
    return count_strange(new->styled, new, old).strange >= FEWEST_REPLACED &&
           (lost.all < FEWEST_OF_PART ||
            (lost.strange >= FEWEST_REPLACED && lost.strange > STYLED_LOST * lost.all) ||
            count_strange(old->shown, old, new).strange >= FEWEST_REPLACED);
}

/* Both ways, since a page that is still loading or is another screen only lacks classes. */
static bool is_of_page(const side *old, const side *new)
{
    return (are_strange_to(new, old->shown, FEWEST_OF_PAGE, USED_KEPT) &&
            are_strange_to(old, new->shown, 1, 1 - USED_KEPT)) ||
           (are_strange_to(new, old->styled, FEWEST_OF_SHEETS, STYLED_KEPT) &&
            are_strange_to(old, new->styled, FEWEST_OF_PAGE, 1 - USED_KEPT));
}

lp_rebuilding *lp_rebuilding_new(const lp_page *old_page, const lp_page *new_page)
{
    lp_rebuilding *rebuilding = g_new0(lp_rebuilding, 1);
    const char *sheets = old_page->styled_classes;
    if (sheets && *sheets && lp_text_equal(sheets, new_page->styled_classes))
        return rebuilding;
    rebuilding->old = side_of(old_page);
    rebuilding->new = side_of(new_page);
    rebuilding->is_of_page = is_of_page(&rebuilding->old, &rebuilding->new);
    rebuilding->has_begun = rebuilding->is_of_page || has_begun(&rebuilding->old, &rebuilding->new);
    return rebuilding;
}

static void side_clear(side *made)
{
    g_clear_pointer(&made->styled, g_hash_table_unref);
    g_clear_pointer(&made->used, g_hash_table_unref);
    g_clear_pointer(&made->shown, g_hash_table_unref);
}

void lp_rebuilding_free(lp_rebuilding *rebuilding)
{
    side_clear(&rebuilding->old);
    side_clear(&rebuilding->new);
    g_free(rebuilding);
}

bool lp_rebuilding_is_of_page(const lp_rebuilding *rebuilding)
{
    return rebuilding->is_of_page;
}

bool lp_rebuilding_has_begun(const lp_rebuilding *rebuilding)
{
    return rebuilding->has_begun;
}

/* Judges the least part around the element that has enough classes with rules. */
static bool is_in_strange_part(const side *own, lp_node element, const side *other)
{
    const lp_page *page = own->page;
    for (lp_node at = element; at != LP_ROOT && page->nodes[at].end - at < MOST_PART_NODES;
         at = page->nodes[at].parent) {
        g_autoptr(GHashTable) classes = list_classes(page, at, 0);
        g_hash_table_foreach_remove(classes, says_nothing, own->styled);
        if (g_hash_table_size(classes) >= FEWEST_OF_PART)
            return are_strange_to(other, classes, FEWEST_OF_PART, USED_KEPT);
    }
    return false;
}

bool lp_rebuilding_is_around(const lp_rebuilding *rebuilding, lp_node old, lp_node new)
{
    return rebuilding->is_of_page ||
           (rebuilding->old.page && is_in_strange_part(&rebuilding->old, old, &rebuilding->new) &&
            is_in_strange_part(&rebuilding->new, new, &rebuilding->old));
}
