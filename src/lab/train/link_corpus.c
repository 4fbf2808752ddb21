#include "lab/train/link_corpus.h"

#include "base/text.h"
#include "lab/train/link_network.h"
#include "text/url.h"

#include <math.h>

enum { SEED = 1, TRIES = 12, CANDIDATES = 3, LEAST_SITES_PER_WORD = 3 };
#define RAREST_SHARE 0.002 /* of pages */

static lp_link_site *site_at(const lp_link_corpus *corpus, unsigned index)
{
    return &g_array_index(corpus->sites, lp_link_site, index);
}

static bool is_chinese(const lp_page_summary *page)
{
    return page->counts.unspaced_words * 5 > page->counts.prose_words + page->counts.listed_words;
}

/* A crawled page shares its scope with the input that it was reached from. */
static GHashTable *sites_by_source(const lp_graph *graph, const GArray *input_ends)
{
    GHashTable *by_source = g_hash_table_new(NULL, NULL);
    g_autoptr(GHashTable) by_scope = g_hash_table_new(NULL, NULL);
    for (unsigned i = 0, site = 0; i < graph->sources->len; i++) {
        const lp_document *source = graph->sources->pdata[i];
        while (site < input_ends->len && i >= g_array_index(input_ends, unsigned, site))
            site++;
        if (site < input_ends->len)
            g_hash_table_insert(by_scope, (void *)source->scope, GUINT_TO_POINTER(site + 1));
        g_hash_table_insert(by_source, (void *)source,
                            g_hash_table_lookup(by_scope, source->scope));
    }
    return by_source;
}

static void add_page(lp_link_site *site, lp_document *page, GHashTable *seen)
{
    if (!g_hash_table_add(seen, page))
        return;
    g_ptr_array_add(site->pages, page);
    size_t top = page->root ? strlen(page->root) : 0;
    if (page->named || (top && g_str_has_prefix(page->url + top, "index.")))
        site->home = page;
}

static void take_samples(lp_link_corpus *corpus, const GPtrArray *links, GHashTable *by_source,
                         unsigned most_per_site)
{
    g_autoptr(GHashTable) known = g_hash_table_new_full(g_str_hash, g_str_equal, g_free, NULL);
    g_autoptr(GHashTable) seen = g_hash_table_new(NULL, NULL);
    g_autofree unsigned *taken = g_new0(unsigned, corpus->sites->len);
    g_autofree unsigned *order = lp_shuffled(links->len, corpus->random);
    for (unsigned i = 0; i < links->len; i++) {
        const lp_link *link = links->pdata[order[i]];
        unsigned site = GPOINTER_TO_UINT(g_hash_table_lookup(by_source, link->source));
        if (!site-- || link->kind != LP_HYPERLINK || !*lp_link_says(link) ||
            link->target->stand_in.kind != LP_STAND_IN_NONE || *link->source->summary->refresh)
            continue;
        g_autofree char *key =
            g_strconcat(link->words, "\n", link->label, "\n", link->address, NULL);
        unsigned place = GPOINTER_TO_UINT(g_hash_table_lookup(known, key));
        if (place) {
            g_array_index(corpus->samples, lp_link_sample, place - 1).repeats++;
        } else if (taken[site] < most_per_site) {
            taken[site]++;
            g_array_append_vals(corpus->samples, &(lp_link_sample){link, site, 1}, 1);
            g_hash_table_insert(known, g_steal_pointer(&key),
                                GUINT_TO_POINTER(corpus->samples->len));
            add_page(site_at(corpus, site), link->target, seen);
        }
    }
}

typedef struct {
    double shares[2]; /* of pages, summed over the sites that are not and that are Chinese */
    unsigned sites, last_site;
} word_use;

static void count_words(lp_link_site *site, unsigned number, GHashTable *uses)
{
    unsigned chinese_pages = 0;
    for (unsigned i = 0; i < site->pages->len; i++)
        chinese_pages += is_chinese(((lp_document *)site->pages->pdata[i])->summary);
    site->chinese = chinese_pages * 2 > site->pages->len;
    for (unsigned i = 0; i < site->pages->len; i++) {
        const GArray *terms = ((lp_document *)site->pages->pdata[i])->summary->terms;
        for (unsigned n = 0; n < terms->len; n++) {
            uint32_t term = g_array_index(terms, uint32_t, n);
            if (!(term & LP_TERM_COUNT))
                continue;
            word_use *use = g_hash_table_lookup(uses, GUINT_TO_POINTER(lp_word_key(term)));
            if (!use)
                g_hash_table_insert(uses, GUINT_TO_POINTER(lp_word_key(term)),
                                    use = g_new0(word_use, 1));
            use->shares[site->chinese] += 1.0 / site->pages->len;
            use->sites += use->last_site != number;
            use->last_site = number;
        }
    }
}

/* Sites count alike, and a word that few sites use is rare however often they use it. */
static void measure_rarities(lp_link_corpus *corpus)
{
    g_autoptr(GHashTable) uses = g_hash_table_new_full(NULL, NULL, NULL, g_free);
    unsigned sites[2] = {0};
    for (unsigned i = 0; i < corpus->sites->len; i++) {
        count_words(site_at(corpus, i), i + 1, uses);
        sites[site_at(corpus, i)->chinese]++;
    }
    GHashTableIter iterator;
    g_hash_table_iter_init(&iterator, uses);
    for (void *key, *value; g_hash_table_iter_next(&iterator, &key, &value);) {
        const word_use *use = value;
        double share = MAX(use->shares[0] / MAX(sites[0], 1), use->shares[1] / MAX(sites[1], 1));
        double rarity = log(MIN(share, 1)) / log(RAREST_SHARE);
        if (use->sites >= MIN(LEAST_SITES_PER_WORD, corpus->sites->len) && rarity < 0.9) {
            uint32_t entry = GPOINTER_TO_UINT(key) | (uint32_t)(rarity * 255);
            g_array_append_val(corpus->rarities, entry);
        }
    }
    g_array_sort(corpus->rarities, lp_hash_order);
}

lp_link_corpus *lp_link_corpus_new(const lp_link_options *options, char *const *inputs,
                                   unsigned most_per_site, bool for_semlink, lp_error *err)
{
    g_autoptr(lp_link_corpus) corpus = g_new0(lp_link_corpus, 1);
    corpus->sites = g_array_new(false, true, sizeof(lp_link_site));
    corpus->samples = g_array_new(false, false, sizeof(lp_link_sample));
    corpus->rarities = g_array_new(false, false, sizeof(uint32_t));
    corpus->random = g_rand_new_with_seed(SEED);
    if (!(corpus->graph = lp_graph_new(options, for_semlink, err)))
        return NULL;
    g_autoptr(GArray) input_ends = g_array_new(false, false, sizeof(unsigned));
    for (; *inputs; inputs++) {
        if (!lp_graph_add_input(corpus->graph, *inputs, err))
            return NULL;
        g_array_append_val(input_ends, corpus->graph->sources->len);
        g_array_append_vals(corpus->sites, &(lp_link_site){.pages = g_ptr_array_new()}, 1);
    }
    if (!lp_graph_complete(corpus->graph, err))
        return NULL;
    g_autoptr(GPtrArray) links = lp_graph_links_to_pages(corpus->graph);
    g_autoptr(GPtrArray) unnamed = g_ptr_array_new();
    for (unsigned i = 0; i < links->len; i++)
        if (*((lp_link *)links->pdata[i])->image && !*lp_link_says(links->pdata[i]))
            g_ptr_array_add(unnamed, links->pdata[i]);
    if (!lp_graph_read_pictures(corpus->graph, unnamed, err))
        return NULL;
    g_autoptr(GHashTable) by_source = sites_by_source(corpus->graph, input_ends);
    take_samples(corpus, links, by_source, most_per_site);
    measure_rarities(corpus);
    corpus->word_weights = lp_word_weights_new(corpus->rarities);
    return g_steal_pointer(&corpus);
}

void lp_link_corpus_free(lp_link_corpus *corpus)
{
    if (!corpus)
        return;
    for (unsigned i = 0; i < corpus->sites->len; i++)
        g_ptr_array_unref(site_at(corpus, i)->pages);
    g_array_unref(corpus->sites);
    g_array_unref(corpus->samples);
    g_array_unref(corpus->rarities);
    lp_word_weights_free(corpus->word_weights);
    lp_graph_free(corpus->graph);
    g_rand_free(corpus->random);
    g_free(corpus);
}

static lp_document *random_page(lp_link_corpus *corpus, const lp_link_site *site)
{
    return site->pages->len
               ? site->pages->pdata[g_rand_int_range(corpus->random, 0, (int)site->pages->len)]
               : NULL;
}

static bool is_list(const lp_document *page)
{
    return page->summary->counts.listed_words > page->summary->counts.prose_words;
}

static lp_document *contents_page(lp_link_corpus *corpus, const lp_link_site *site,
                                  const lp_expectation *expectation)
{
    for (int try = 0; try < TRIES && expectation->kind == LP_EXPECT_TOPIC; try++) {
        lp_document *page = random_page(corpus, site);
        if (page && is_list(page) &&
            lp_share_in_page(corpus->word_weights, &expectation->words, page->summary,
                             LP_TERM_TITLE | LP_TERM_HEADING) < 0.5F)
            return page;
    }
    return NULL;
}

/* A page picked by chance may well do for the link, so take the least alike of a few. */
lp_document *lp_link_corpus_wrong_page(lp_link_corpus *corpus, const lp_link_sample *sample,
                                       lp_wrong_kind kind)
{
    const lp_link_site *own = site_at(corpus, sample->site);
    const lp_link *link = sample->link;
    lp_expectation expectation;
    lp_expectation_of(corpus->word_weights, link, &expectation);
    if (kind == LP_WRONG_HOME) {
        /* There are few home pages to learn from, so tables of contents stand in for more. */
        lp_document *page =
            g_rand_boolean(corpus->random) ? contents_page(corpus, own, &expectation) : NULL;
        page = page ? page : own->home;
        return page != link->target && page != link->source ? page : NULL;
    }
    const lp_stems *meant = lp_keywords(corpus->word_weights, link->target->summary);
    lp_document *best = NULL;
    float least = INFINITY;
    for (int try = 0, found = 0; try < TRIES && found < CANDIDATES; try++) {
        const lp_link_site *site =
            kind == LP_WRONG_SAME_SITE
                ? own
                : site_at(corpus,
                          (unsigned)g_rand_int_range(corpus->random, 0, (int)corpus->sites->len));
        lp_document *page = random_page(corpus, site);
        if (!page || page == link->target || page == link->source ||
            site->chinese != own->chinese || (kind == LP_WRONG_OTHER_SITE && site == own) ||
            is_list(page) ||
            lp_share_in_page(corpus->word_weights, &expectation.words, page->summary,
                             link->in_code ? LP_ANYWHERE : LP_TERM_TITLE | LP_TERM_HEADING) > 0.99F)
            continue;
        found++;
        float likeness =
            lp_share_in_page(corpus->word_weights, meant, page->summary, LP_TERM_COUNT) +
            lp_share_in_page(corpus->word_weights, lp_keywords(corpus->word_weights, page->summary),
                             link->target->summary, LP_TERM_COUNT);
        if (likeness < least) {
            least = likeness;
            best = page;
        }
    }
    return best;
}
