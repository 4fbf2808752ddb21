#include "links/drift/rivals.h"

#include "base/text.h"
#include "text/url.h"

/* A word that names more pages than this says little, and would make the search quadratic. */
enum { MOST_PAGES_PER_WORD = 50 };
#define LEAST_SCORE 0.6F
#define LEAST_LEAD 0.1F

static void page_words(const lp_document *page, lp_stems *heading, lp_stems *name)
{
    g_autofree char *file = lp_url_page_name(lp_document_url(page));
    lp_stems_set(heading, *page->summary->heading ? page->summary->heading : page->summary->title);
    lp_stems_set(name, file);
}

static void index_words(GHashTable *index, const lp_stems *phrase, lp_document *page)
{
    for (unsigned i = 0; i < phrase->count; i++) {
        void *key = GUINT_TO_POINTER(lp_word_key(phrase->words[i]));
        GPtrArray *pages = g_hash_table_lookup(index, key);
        if (!pages)
            g_hash_table_insert(index, key, pages = g_ptr_array_new());
        if (pages->len <= MOST_PAGES_PER_WORD &&
            !(pages->len && pages->pdata[pages->len - 1] == page))
            g_ptr_array_add(pages, page);
    }
}

static GHashTable *index_pages(const lp_graph *graph)
{
    GHashTable *index = g_hash_table_new_full(NULL, NULL, NULL, (GDestroyNotify)g_ptr_array_unref);
    for (unsigned i = 0; i < graph->sources->len; i++) {
        lp_document *page = graph->sources->pdata[i];
        if (!page->summary || page->given)
            continue;
        lp_stems heading, name;
        page_words(page, &heading, &name);
        index_words(index, &heading, page);
        index_words(index, &name, page);
    }
    return index;
}

/* Dice's coefficient. */
static float likeness(const lp_stems *a, const lp_stems *b)
{
    unsigned shared = 0;
    for (unsigned i = 0; i < a->count; i++)
        shared += lp_stems_has(b, a->words[i]);
    return shared ? 2.0F * (float)MIN(shared, b->count) / (float)(a->count + b->count) : 0;
}

/* How to write `to` on the page at `from`, in the same site. */
static char *relative_address(const char *from, const char *to)
{
    if (!lp_url_is_file(from))
        return g_strdup(lp_url_path(to));
    size_t common = 0;
    for (size_t i = 0; from[i] && from[i] == to[i]; i++)
        common = from[i] == '/' ? i + 1 : common;
    GString *address = g_string_new(NULL);
    for (const char *at = from + common; (at = strchr(at, '/')); at++)
        g_string_append(address, "../");
    return g_string_free(g_string_append(address, to + common), false);
}

static void suggest(GHashTable *index, lp_link *link)
{
    g_autofree char *file = lp_url_page_name(link->address);
    g_autofree char *id = lp_url_decode(lp_url_fragment(link->address));
    lp_stems said, named, both;
    lp_stems_set(&said, lp_link_says(link));
    lp_stems_set(&named,
                 link->result.status == LP_LINK_BROKEN && !link->target->summary ? file : "");
    both = named;
    lp_stems_add(&both, lp_link_says(link), strlen(lp_link_says(link)));
    const lp_document *best = NULL;
    float best_score = 0, second_score = 0;
    for (unsigned i = 0; i < both.count; i++) {
        const GPtrArray *pages =
            g_hash_table_lookup(index, GUINT_TO_POINTER(lp_word_key(both.words[i])));
        for (unsigned n = 0; pages && pages->len <= MOST_PAGES_PER_WORD && n < pages->len; n++) {
            const lp_document *page = pages->pdata[n];
            if (page == best || page == link->target || page == link->source)
                continue;
            lp_stems heading, name;
            page_words(page, &heading, &name);
            float by_text = MAX(likeness(&said, &heading), likeness(&said, &name));
            float by_name = likeness(&named, &name);
            float score = MAX(by_text, by_name) + 0.3F * MIN(by_text, by_name) +
                          (*id && lp_page_summary_section(page->summary, id) ? 0.3F : 0);
            if (score <= second_score || !lp_url_same_origin(lp_document_url(page), link->address))
                continue;
            second_score = MIN(score, best_score);
            best = score > best_score ? page : best;
            best_score = MAX(score, best_score);
        }
    }
    if (!best || best_score < LEAST_SCORE || best_score - second_score < LEAST_LEAD)
        return;
    g_autofree char *page = relative_address(link->source->url, lp_document_url(best));
    bool keeps_fragment = *id && lp_page_summary_section(best->summary, id);
    g_autofree char *address = g_strconcat(page, keeps_fragment ? "#" : NULL, id, NULL);
    link->result.suggestion = lp_document_keep(link->source, address);
}

void lp_suggest_pages(const lp_graph *graph)
{
    g_autoptr(GHashTable) index = NULL;
    for (unsigned i = 0; i < graph->links->len; i++) {
        lp_link *link = graph->links->pdata[i];
        bool faulty = link->result.status == LP_LINK_BROKEN || link->result.status == LP_LINK_DRIFT;
        if (!faulty || !link->target || link->kind == LP_RESOURCE ||
            !lp_url_same_origin(lp_document_url(link->source), link->address))
            continue;
        index = index ? index : index_pages(graph);
        suggest(index, link);
    }
}
