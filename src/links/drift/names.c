#include "links/drift/names.h"

#include "base/text.h"
#include "links/crawl/reachable.h"
#include "text/url.h"

#include <math.h>

/* A word in more names than this says little, and would make the search quadratic. */
enum { MOST_NAMESAKES = 100, FEWEST_VOTES = 2, FIRST_TALLIES = 1024 };

/* Counts by a hash of what is counted. Two things that share 64 bits are too rare to matter. */
typedef struct {
    uint64_t *keys;
    unsigned *counts;
    size_t size, used;
} tally;

struct lp_site_names {
    GPtrArray *all;         /* lp_site_name */
    GHashTable *by_word;    /* a word's key -> GPtrArray of those */
    GHashTable *by_letters; /* the same */
    tally tally;
};

static size_t slot_of(const tally *t, uint64_t key)
{
    size_t at = (key >> 20) & (t->size - 1);
    while (t->counts[at] && t->keys[at] != key)
        at = (at + 1) & (t->size - 1);
    return at;
}

static unsigned add_to_tally(tally *t, uint64_t key, unsigned count)
{
    if (2 * t->used >= t->size) {
        size_t size = MAX(2 * t->size, FIRST_TALLIES);
        tally larger = {g_new(uint64_t, size), g_new0(unsigned, size), size, 0};
        for (size_t i = 0; i < t->size; i++)
            if (t->counts[i])
                add_to_tally(&larger, t->keys[i], t->counts[i]);
        g_free(t->keys);
        g_free(t->counts);
        *t = larger;
    }
    size_t at = slot_of(t, key);
    t->used += !t->counts[at];
    t->keys[at] = key;
    return t->counts[at] += count;
}

static uint64_t key_of(uint32_t letters, const lp_document *source, lp_place_on_site place)
{
    uint64_t parts[] = {letters, (uintptr_t)source, (uintptr_t)place.page,
                        (uintptr_t)place.section},
             key = 0;
    for (size_t i = 0; i < G_N_ELEMENTS(parts); i++) {
        key = (key ^ parts[i]) * 0x9E3779B97F4A7C15U;
        key ^= key >> 32;
    }
    return key;
}

static unsigned count_of(const tally *t, uint64_t key)
{
    return t->size ? t->counts[slot_of(t, key)] : 0;
}

unsigned lp_count_votes(const lp_site_names *names, uint32_t letters, lp_place_on_site place)
{
    return count_of(&names->tally, key_of(letters, NULL, place));
}

unsigned lp_count_places(const lp_site_names *names, uint32_t letters)
{
    return lp_count_votes(names, letters, (lp_place_on_site){0});
}

unsigned lp_count_links(const lp_site_names *names, const lp_document *source,
                        lp_place_on_site place)
{
    return count_of(&names->tally, key_of(0, source, place));
}

static bool is_title(const lp_page_summary *page, const lp_heading *heading)
{
    return heading && heading == (const lp_heading *)(void *)page->headings->data &&
           heading->level == 1;
}

lp_place_on_site lp_place_of_link(const lp_link *link)
{
    const lp_heading *heading = lp_link_heading(link);
    return (lp_place_on_site){link->target,
                              is_title(link->target->summary, heading) ? NULL : heading};
}

const char *lp_place_name(lp_place_on_site place)
{
    return place.section ? place.section->text : lp_main_heading(place.page->summary);
}

uint32_t lp_letters_of(const char *text)
{
    const char *after_number = text + strspn(text, G_CSET_DIGITS ".");
    if (after_number > text && strchr(" -_)", *after_number) && *after_number && after_number[1])
        text = after_number;
    uint32_t hash = 0;
    for (; *text; text = g_utf8_next_char(text)) {
        gunichar c = (unsigned char)*text < 0x80 ? (gunichar)g_ascii_tolower(*text)
                                                 : g_unichar_tolower(g_utf8_get_char(text));
        if (c < 0x80 ? g_ascii_isalnum((char)c) || c == '+' : g_unichar_isalnum(c))
            hash = (hash ^ c) * 16777619U + 1;
    }
    return hash;
}

static bool has_word(const lp_naming *wording, lp_word word)
{
    for (unsigned i = 0; i < wording->count; i++)
        if (lp_word_key(wording->words[i] ^ word) == 0)
            return true;
    return false;
}

static void add_word(lp_word word, void *data)
{
    lp_naming *wording = data;
    bool repeats_parts = (word & (LP_WORD_WHOLE | LP_WORD_NUMBER)) == LP_WORD_WHOLE;
    if (!repeats_parts && wording->count < LP_MOST_NAME_WORDS && !has_word(wording, word))
        wording->words[wording->count++] = word;
}

lp_naming lp_naming_of(const char *text)
{
    lp_naming wording = {.letters = lp_letters_of(text)};
    lp_words_each(text, strlen(text), add_word, &wording);
    return wording;
}

static const GPtrArray *having(const lp_site_names *names, lp_word word)
{
    return g_hash_table_lookup(names->by_word, GUINT_TO_POINTER(lp_word_key(word)));
}

static float weight_of(const lp_site_names *names, lp_word word)
{
    const GPtrArray *users = having(names, word);
    float all = (float)names->all->len + 50;
    return logf(all / (users ? (float)users->len : 1)) / logf(all) *
           (word & LP_WORD_UNSPACED ? 0.6F : 1);
}

float lp_naming_weight(const lp_site_names *names, const lp_naming *wording)
{
    float sum = 0;
    for (unsigned i = 0; i < wording->count; i++)
        sum += weight_of(names, wording->words[i]);
    return sum;
}

float lp_naming_share(const lp_site_names *names, const lp_naming *wording, const lp_naming *other)
{
    if (wording->letters && wording->letters == other->letters)
        return 1;
    float shared = 0;
    for (unsigned i = 0; i < wording->count; i++)
        shared += has_word(other, wording->words[i]) ? weight_of(names, wording->words[i]) : 0;
    return shared > 0 ? shared / lp_naming_weight(names, wording) : 0;
}

float lp_naming_likeness(const lp_site_names *names, const lp_naming *a, const lp_naming *b)
{
    return (lp_naming_share(names, a, b) + lp_naming_share(names, b, a)) / 2;
}

static void list_under(GHashTable *index, uint32_t key, lp_site_name *name)
{
    GPtrArray *list = g_hash_table_lookup(index, GUINT_TO_POINTER(key));
    if (!list)
        g_hash_table_insert(index, GUINT_TO_POINTER(key), list = g_ptr_array_new());
    g_ptr_array_add(list, name);
}

static void add_name(lp_site_names *names, lp_site_name model, const char *text)
{
    model.wording = lp_naming_of(text);
    if (!model.wording.letters)
        return;
    lp_site_name *name = g_memdup2(&model, sizeof model);
    g_ptr_array_add(names->all, name);
    list_under(names->by_letters, name->wording.letters, name);
    for (unsigned i = 0; name->kind != LP_NAMED_BY_LINKS && i < name->wording.count; i++)
        list_under(names->by_word, lp_word_key(name->wording.words[i]), name);
}

static void add_page(lp_site_names *names, const lp_document *page)
{
    const lp_page_summary *summary = page->summary;
    g_autofree char *file = lp_url_page_name(lp_document_url(page));
    add_name(names, (lp_site_name){{page, NULL}, .kind = LP_NAMED_BY_HEADING},
             lp_main_heading(summary));
    add_name(names, (lp_site_name){{page, NULL}, .kind = LP_NAMED_BY_FILE}, file);
    for (unsigned i = 0; i < summary->headings->len; i++) {
        const lp_heading *heading = &g_array_index(summary->headings, lp_heading, i);
        if (heading->id && !is_title(summary, heading))
            add_name(names, (lp_site_name){{page, heading}, .kind = LP_NAMED_BY_HEADING},
                     heading->text);
    }
}

static void add_votes(lp_site_names *names, const lp_document *source)
{
    tally own = {0};
    for (unsigned i = 0; source->links && i < source->links->len; i++) {
        const lp_link *link = &g_array_index(source->links, lp_link, i);
        if (link->kind != LP_HYPERLINK || !link->target || !link->target->summary || !*link->words)
            continue;
        lp_place_on_site place = lp_place_of_link(link);
        add_to_tally(&names->tally, key_of(0, source, place), 1);
        uint32_t letters = lp_letters_of(link->words);
        uint64_t vote = key_of(letters, NULL, place);
        unsigned votes =
            add_to_tally(&own, vote, 1) == 1 ? add_to_tally(&names->tally, vote, 1) : 0;
        if (votes == 1)
            add_to_tally(&names->tally, key_of(letters, NULL, (lp_place_on_site){0}), 1);
        if (votes == FEWEST_VOTES)
            add_name(names, (lp_site_name){place, .kind = LP_NAMED_BY_LINKS}, link->words);
    }
    g_free(own.keys);
    g_free(own.counts);
}

static int by_url(const void *a, const void *b)
{
    return strcmp(((const lp_document *)a)->url, ((const lp_document *)b)->url);
}

lp_site_names *lp_site_names_new(const lp_graph *graph)
{
    lp_site_names *names = g_new0(lp_site_names, 1);
    names->all = g_ptr_array_new_with_free_func(g_free);
    names->by_word = g_hash_table_new_full(NULL, NULL, NULL, (GDestroyNotify)g_ptr_array_unref);
    names->by_letters = g_hash_table_new_full(NULL, NULL, NULL, (GDestroyNotify)g_ptr_array_unref);
    g_autoptr(GList) pages = g_list_sort(g_hash_table_get_values(graph->documents), by_url);
    for (const GList *item = pages; item; item = item->next) {
        const lp_document *page = item->data;
        if (page->summary && (page->name || page->zone == LP_ZONE_FILE) && !page->refreshed &&
            page->stand_in.kind != LP_STAND_IN_MOVED)
            add_page(names, page);
    }
    for (unsigned i = 0; i < graph->sources->len; i++)
        add_votes(names, graph->sources->pdata[i]);
    return names;
}

void lp_site_names_free(lp_site_names *names)
{
    if (!names)
        return;
    g_ptr_array_unref(names->all);
    g_hash_table_unref(names->by_word);
    g_hash_table_unref(names->by_letters);
    g_free(names->tally.keys);
    g_free(names->tally.counts);
    g_free(names);
}

void lp_site_names_like(const lp_site_names *names, const lp_naming *wording, GPtrArray *found)
{
    const GPtrArray *lists[] = {
        g_hash_table_lookup(names->by_letters, GUINT_TO_POINTER(wording->letters)), NULL, NULL};
    for (unsigned i = 0; i < wording->count; i++) {
        const GPtrArray *users = having(names, wording->words[i]);
        if (users && (!lists[1] || users->len < lists[1]->len)) {
            lists[2] = lists[1];
            lists[1] = users;
        } else if (users && (!lists[2] || users->len < lists[2]->len)) {
            lists[2] = users;
        }
    }
    for (size_t i = 0; i < G_N_ELEMENTS(lists); i++)
        if (lists[i] && lists[i]->len <= MOST_NAMESAKES)
            g_ptr_array_extend(found, (GPtrArray *)lists[i], NULL, NULL);
}
