/* Similarity-based flexible tree matching (Brisset, Rouvoy, Seinturier and Pawlak): rare tokens
 * score pairs of elements, parents and children lend each other score, and the two trees are then
 * matched one to one. It reads no text. */
#include "base/text.h"
#include "lab/baselines/baselines.h"

#include <math.h>

enum { MOST_PIECES = 8, NEIGHBOURS = 100 };
static const double least_score = 1 / 1.2, least_addition = 0.001;

typedef struct {
    const lp_page *page;
    GPtrArray **tokens; /* by node; NULL outside the body. Equal tokens are one pointer. */
    double count;
} tree;

typedef struct {
    lp_node old, new;
    double score;
} edge;

typedef struct {
    const lp_page *new_page;
    GArray *edges;     /* best first */
    lp_node *partners; /* by old node; LP_ROOT for none */
} comparison;

static void add_token(GStringChunk *words, GPtrArray *tokens, const char *prefix, const char *text)
{
    g_autofree char *token = g_strconcat(prefix, ":", text, NULL);
    g_ptr_array_add(tokens, g_string_chunk_insert_const(words, token));
}

static void add_attribute(GStringChunk *words, GPtrArray *tokens, const lp_attribute *attribute)
{
    add_token(words, tokens, "", attribute->name);
    g_autofree char *spaced =
        g_strcanon(g_strdup(attribute->value), G_CSET_A_2_Z G_CSET_a_2_z G_CSET_DIGITS "_", ' ');
    g_autofree char *squeezed = lp_text_squeeze(spaced);
    g_auto(GStrv) pieces = g_strsplit(squeezed, " ", MOST_PIECES + 1);
    guint count = g_strv_length(pieces);
    for (guint i = 0; count <= MOST_PIECES && i < count; i++)
        add_token(words, tokens, attribute->name, pieces[i]);
    if (count > 1)
        add_token(words, tokens, attribute->name, attribute->value);
}

static tree read_tree(const lp_page *page, GStringChunk *words)
{
    tree made = {page, g_new0(GPtrArray *, (size_t)page->count), 0};
    for (lp_node node = 1; node < page->count; node++) {
        const lp_node_data *data = &page->nodes[node];
        if (lp_text_equal(data->tag, "head"))
            node = data->end - 1;
        if (data->kind != LP_ELEMENT || lp_text_has_word("html head", data->tag))
            continue;
        GPtrArray *tokens = made.tokens[node] = g_ptr_array_new();
        g_autofree char *path = lp_page_xpath(page, node);
        add_token(words, tokens, "", data->tag);
        add_token(words, tokens, "", path);
        for (unsigned i = 0; i < data->attribute_count; i++)
            if (!g_str_has_prefix(data->attributes[i].name, "data") &&
                !lp_text_equal(data->attributes[i].name, "signature"))
                add_attribute(words, tokens, &data->attributes[i]);
        made.count++;
    }
    return made;
}

static void tree_clear(tree *cleared)
{
    for (lp_node node = 0; node < cleared->page->count; node++)
        g_clear_pointer(&cleared->tokens[node], g_ptr_array_unref);
    g_free(cleared->tokens);
}

static void holders_free(void *holders)
{
    g_array_unref(holders);
}

static gboolean is_common(void *token G_GNUC_UNUSED, void *holders, void *most)
{
    return ((GArray *)holders)->len > *(double *)most;
}

/* From each rare token to the nodes that hold it. */
static GHashTable *index_tree(const tree *old)
{
    GHashTable *index = g_hash_table_new_full(NULL, NULL, NULL, holders_free);
    for (lp_node node = 0; node < old->page->count; node++) {
        for (guint i = 0; old->tokens[node] && i < old->tokens[node]->len; i++) {
            void *token = old->tokens[node]->pdata[i];
            GArray *holders = g_hash_table_lookup(index, token);
            if (!holders)
                g_hash_table_insert(index, token, holders = g_array_new(false, false, sizeof node));
            if (!holders->len || g_array_index(holders, lp_node, holders->len - 1) != node)
                g_array_append_val(holders, node);
        }
    }
    double most = round(sqrt(old->count));
    g_hash_table_foreach_remove(index, is_common, &most);
    return index;
}

/* Backwards, so that no parent has its own added token yet. */
static void add_parent_tokens(const tree *in, GHashTable *index, GStringChunk *words)
{
    for (lp_node node = in->page->count - 1; node > 0; node--) {
        const GPtrArray *above = in->tokens[in->page->nodes[node].parent];
        if (!in->tokens[node] || !above)
            continue;
        const char *rarest = above->pdata[0];
        guint least = G_MAXUINT;
        for (guint i = 0; i < above->len; i++) {
            const GArray *holders = g_hash_table_lookup(index, above->pdata[i]);
            if (holders && holders->len < least) {
                least = holders->len;
                rarest = above->pdata[i];
            }
        }
        add_token(words, in->tokens[node], "in parent", rarest);
    }
}

static int by_nodes(const void *left, const void *right)
{
    const edge *a = left, *b = right;
    return a->new != b->new ? a->new - b->new : a->old - b->old;
}

static int by_score(const void *left, const void *right)
{
    const edge *a = left, *b = right;
    return a->score != b->score ? (a->score < b->score ? 1 : -1) : by_nodes(a, b);
}

/* Sorts by nodes, and makes one edge of those that join the same two. */
static void sum_edges(GArray *edges)
{
    g_array_sort(edges, by_nodes);
    edge *all = (edge *)(void *)edges->data;
    guint count = 0;
    for (guint i = 0; i < edges->len; i++) {
        if (count && by_nodes(&all[count - 1], &all[i]) == 0)
            all[count - 1].score += all[i].score;
        else
            all[count++] = all[i];
    }
    g_array_set_size(edges, count);
}

static GArray *score_pairs(const tree *old, const tree *new)
{
    g_autoptr(GHashTable) index = index_tree(old);
    GArray *edges = g_array_new(false, false, sizeof(edge));
    for (lp_node node = 0; node < new->page->count; node++) {
        g_autoptr(GArray) own = g_array_new(false, false, sizeof(edge));
        for (guint i = 0; new->tokens[node] && i < new->tokens[node]->len; i++) {
            const GArray *holders = g_hash_table_lookup(index, new->tokens[node]->pdata[i]);
            for (guint k = 0; holders && k < holders->len; k++) {
                edge part = {g_array_index(holders, lp_node, k), node,
                             log(old->count / holders->len)};
                g_array_append_val(own, part);
            }
        }
        sum_edges(own);
        g_array_sort(own, by_score);
        g_array_append_vals(edges, own->data, MIN(own->len, NEIGHBOURS));
    }
    sum_edges(edges);
    return edges;
}

static GArray *propagate(GArray *edges, const tree *old, const tree *new, double reach)
{
    GArray *next = g_array_new(false, false, sizeof(edge));
    for (guint i = 0; i < edges->len; i++) {
        edge own = g_array_index(edges, edge, i);
        edge parents = {old->page->nodes[own.old].parent, new->page->nodes[own.new].parent,
                        0.7 * reach *own.score};
        guint place;
        if (g_array_binary_search(edges, &parents, by_nodes, &place))
            own.score += 0.25 * reach * g_array_index(edges, edge, place).score;
        if (own.score >= least_addition)
            g_array_append_val(next, own);
        if (parents.score >= least_addition && old->tokens[parents.old] && new->tokens[parents.new])
            g_array_append_val(next, parents);
    }
    g_array_unref(edges);
    sum_edges(next);
    return next;
}

static void *prepare(const lp_matcher *matcher G_GNUC_UNUSED, const lp_page *old_page,
                     const lp_page *new_page)
{
    g_autoptr(GStringChunk) words = g_string_chunk_new(1 << 16);
    tree old = read_tree(old_page, words), new = read_tree(new_page, words);
    g_autoptr(GHashTable) first_index = index_tree(&old);
    add_parent_tokens(&old, first_index, words);
    add_parent_tokens(&new, first_index, words);
    comparison made = {new_page, score_pairs(&old, &new), g_new0(lp_node, (size_t)old_page->count)};
    static const double reaches[] = {0.8, 0.1, 0.01};
    for (size_t i = 0; i < G_N_ELEMENTS(reaches); i++)
        made.edges = propagate(made.edges, &old, &new, reaches[i]);
    tree_clear(&old);
    tree_clear(&new);

    g_array_sort(made.edges, by_score);
    g_autofree bool *is_taken = g_new0(bool, (size_t)new_page->count);
    for (guint i = 0; i < made.edges->len; i++) {
        const edge *at = &g_array_index(made.edges, edge, i);
        if (at->score >= least_score && made.partners[at->old] == LP_ROOT && !is_taken[at->new]) {
            made.partners[at->old] = at->new;
            is_taken[at->new] = true;
        }
    }
    return g_memdup2(&made, sizeof made);
}

static void release(void *work)
{
    comparison *pages = work;
    g_array_unref(pages->edges);
    g_free(pages->partners);
    g_free(pages);
}

static void match_one(void *work, const lp_query *query, lp_match *match)
{
    const comparison *pages = work;
    lp_node target = query->targets[0], partner = pages->partners[target];
    for (guint i = 0; i < pages->edges->len; i++) {
        const edge *at = &g_array_index(pages->edges, edge, i);
        if (at->old == target && lp_query_reaches(query, pages->new_page, at->new))
            lp_match_add(match, at->new, at->score);
    }
    bool has_partner = lp_match_promote(match, partner);
    g_array_set_size(match->candidates, MIN(match->candidates->len, LP_KEPT_CANDIDATES));
    if (!has_partner) {
        lp_match_decide(match, LP_GONE, "the matching of the two trees left it without a partner");
        return;
    }
    double score = g_array_index(match->candidates, lp_candidate, 0).score;
    match->confidence = score / (score + 10); /* only so that it runs from 0 to 1 */
    lp_match_decide(match, LP_FOUND, "its partner in the matching of the two trees, at %.2f",
                    score);
}

const lp_method lp_method_sftm = {.name = "sftm",
                                  .needs_whole_page = true,
                                  .prepare = prepare,
                                  .release = release,
                                  .match = match_one};
