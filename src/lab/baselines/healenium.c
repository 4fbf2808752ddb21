/* Healenium's tree comparison: find the paths of the new page that share most nodes with the path
 * to the target, and score the nodes at their ends. */
#include "base/text.h"
#include "lab/baselines/baselines.h"
#include "text/distance.h"

static const double least_score = 0.6, strict = 0.3, loose = 0.75;

typedef struct {
    const lp_page *old, *new;
    GPtrArray *texts; /* lp_letters, by new node */
} comparison;

static void *prepare(const lp_matcher *matcher G_GNUC_UNUSED, const lp_page *old_page,
                     const lp_page *new_page)
{
    return g_memdup2(&(comparison){old_page, new_page, lp_node_slots_new(new_page)},
                     sizeof(comparison));
}

static void release(void *work)
{
    g_ptr_array_unref(((comparison *)work)->texts);
    g_free(work);
}

static const char *attribute(const lp_page *page, lp_node element, const char *name)
{
    const char *value = lp_page_attribute(page, element, name);
    return value ? value : "";
}

/* 0 where more than `share` of the longer text would have to change. */
static double letters_within(const lp_letters *a, const lp_letters *b, double share)
{
    size_t longer = MAX(a->count, b->count), most = (size_t)(share * (double)longer + 1);
    if (longer - MIN(a->count, b->count) > most)
        return 0;
    size_t distance = lp_edit_distance(a->letters, a->count, b->letters, b->count);
    return distance > most ? 0 : 1 - (double)distance / (double)MAX(longer, 1);
}

static double within(const char *old, const char *new, double share)
{
    if (!old || !new)
        return 0;
    g_autofree lp_letters *a = lp_letters_new(old, true), *b = lp_letters_new(new, true);
    return letters_within(a, b, share);
}

static GStrv classes_of(const lp_page *page, lp_node element)
{
    enum { MAX_CLASSES = 64 };
    g_auto(GStrv) words = g_strsplit_set(attribute(page, element, "class"), " \t\r\n", -1);
    GStrv distinct = g_new0(char *, MAX_CLASSES + 1);
    for (size_t i = 0, count = 0; words[i] && count < MAX_CLASSES; i++)
        if (*words[i] && !g_strv_contains((const char *const *)distinct, words[i]))
            distinct[count++] = g_strdup(words[i]);
    return distinct;
}

static double class_score(GStrv old, GStrv new)
{
    double shared = 0, sum = 0, pairs = 0;
    for (char **a = old; *a; a++)
        shared += g_strv_contains((const char *const *)new, *a);
    bool is_subset = shared == g_strv_length(old);
    for (char **a = old; *a; a++) {
        for (char **b = new; *b; b++) {
            if (g_strv_contains((const char *const *)(is_subset ? old : new), is_subset ? *b : *a))
                continue;
            sum += within(*a, *b, loose);
            pairs++;
        }
    }
    double all = g_strv_length(old) + g_strv_length(new) - shared;
    return all > 0 ? (shared + (pairs > 0 ? sum / pairs : 0) * (all - shared)) / all : 1;
}

static double other_attributes_score(const comparison *pages, lp_node target, lp_node candidate)
{
    const lp_node_data *old = &pages->old->nodes[target], *new = &pages->new->nodes[candidate];
    double sum = 0, count = 0;
    for (unsigned i = 0; i < old->attribute_count; i++) {
        const char *name = old->attributes[i].name;
        if (lp_text_has_word("id class", name))
            continue;
        sum +=
            within(old->attributes[i].value, lp_page_attribute(pages->new, candidate, name), loose);
        count++;
    }
    for (unsigned i = 0; i < new->attribute_count; i++)
        count += !lp_text_has_word("id class", new->attributes[i].name) &&
                 !lp_page_attribute(pages->old, target, new->attributes[i].name);
    return count > 0 ? sum / count : 1;
}

static bool is_same_step(const comparison *pages, lp_node old, lp_node new)
{
    return lp_text_equal(pages->old->nodes[old].tag, pages->new->nodes[new].tag) &&
           lp_text_equal(attribute(pages->old, old, "id"), attribute(pages->new, new, "id"));
}

/* For each new node, the longest common subsequence of the best path that offers it, or -1. */
static int *offer_nodes(const comparison *pages, lp_node target, int *longest)
{
    const lp_node_data *nodes = pages->new->nodes;
    int length = pages->old->nodes[target].depth, deepest = 0;
    g_autofree lp_node *path = g_new0(lp_node, (size_t)length + 1);
    for (lp_node at = target; at != LP_ROOT; at = pages->old->nodes[at].parent)
        path[pages->old->nodes[at].depth] = at;
    int *offers = g_new(int, (size_t)pages->new->count);
    g_autofree bool *has_child = g_new0(bool, (size_t)pages->new->count);
    for (lp_node node = 0; node < pages->new->count; node++) {
        offers[node] = -1;
        deepest = MAX(deepest, nodes[node].depth);
        if (nodes[node].kind == LP_ELEMENT)
            has_child[nodes[node].parent] = true;
    }
    /* One row of the usual table for each depth: paths share the rows of their common start. */
    g_autofree int *rows = g_new0(int, (size_t)((deepest + 1) * (length + 1)));
    for (lp_node node = 1; node < pages->new->count; node++) {
        if (nodes[node].kind == LP_TEXT || nodes[node].kind == LP_COMMENT)
            continue;
        int *row = rows + nodes[node].depth * (length + 1), *above = row - (length + 1);
        for (int i = 1; i <= length; i++)
            row[i] =
                is_same_step(pages, path[i], node) ? above[i - 1] + 1 : MAX(above[i], row[i - 1]);
        *longest = MAX(*longest, row[length]);
        for (lp_node at = node; !has_child[node] && at != LP_ROOT && nodes[at].depth >= row[length];
             at = nodes[at].parent)
            offers[at] = MAX(offers[at], row[length]);
    }
    return offers;
}

static lp_letters *text_of(const lp_page *page, lp_node element)
{
    g_autofree char *text = lp_page_text(page, element, 400);
    return lp_letters_new(text, true);
}

static void match_one(void *work, const lp_query *query, lp_match *match)
{
    const comparison *pages = work;
    lp_node target = query->targets[0];
    int longest = 1;
    g_autofree int *offers = offer_nodes(pages, target, &longest);
    g_autofree lp_letters *text = text_of(pages->old, target);
    g_auto(GStrv) classes = classes_of(pages->old, target);
    LP_EACH_ELEMENT (pages->new, query->new_scope, node) {
        double path = (double)offers[node] / longest;
        if (path < 0 || (longest > 5 && path < 0.7) || !lp_query_reaches(query, pages->new, node))
            continue;
        if (!pages->texts->pdata[node])
            pages->texts->pdata[node] = text_of(pages->new, node);
        g_auto(GStrv) new_classes = classes_of(pages->new, node);
        double points =
            100 * path +
            100 * lp_text_equal(pages->old->nodes[target].tag, pages->new->nodes[node].tag) +
            50 * within(attribute(pages->old, target, "id"), attribute(pages->new, node, "id"),
                        strict) +
            30 * letters_within(text, pages->texts->pdata[node], strict) +
            40 * class_score(classes, new_classes) +
            30 * other_attributes_score(pages, target, node);
        lp_match_add(match, node, points / 350);
    }
    lp_match_rank(match);
    if (match->candidates->len == 0)
        return;
    match->confidence = g_array_index(match->candidates, lp_candidate, 0).score;
    lp_match_decide(match, match->confidence >= least_score ? LP_FOUND : LP_GONE,
                    "the best score is %.2f, where %.1f is enough", match->confidence, least_score);
}

const lp_method lp_method_healenium = {
    .name = "healenium", .prepare = prepare, .release = release, .match = match_one};
