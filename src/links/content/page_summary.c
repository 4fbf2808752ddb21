#include "links/content/page_summary.h"

#include "base/text.h"
#include "text/url.h"

enum { TITLE_BYTES = 200, LEAD_BYTES = 400, HEADING_REACH_BYTES = 120, LONGEST_REFRESH_S = 10 };
enum { FEW_WORDS = 12, MOST_HEADING_NODES = 64 };

typedef struct {
    lp_page_summary *summary;
    GHashTable *terms; /* key -> low byte */
    unsigned place;    /* the LP_TERM_ flag of the words now coming */
    bool counted, fingerprinted;
    lp_word recent[2];
    int best_rank; /* of a heading so far */
    GString *lead;
    uint32_t lead_end; /* in the reading's text */
} collector;

static void add_term(collector *state, lp_word word, unsigned flags, bool counted)
{
    void *key = GUINT_TO_POINTER(lp_word_key(word));
    unsigned before = GPOINTER_TO_UINT(g_hash_table_lookup(state->terms, key));
    unsigned after = (before | flags) + (counted && (before & LP_TERM_COUNT) < LP_TERM_COUNT);
    if (after != before || !after)
        g_hash_table_insert(state->terms, key, GUINT_TO_POINTER(after));
}

static void add_to_fingerprint(GArray *fingerprint, uint32_t hash)
{
    unsigned at = fingerprint->len;
    while (at > 0 && g_array_index(fingerprint, uint32_t, at - 1) > hash)
        at--;
    if (at == LP_FINGERPRINT_SIZE ||
        (at > 0 && g_array_index(fingerprint, uint32_t, at - 1) == hash))
        return;
    g_array_insert_val(fingerprint, at, hash);
    g_array_set_size(fingerprint, MIN(fingerprint->len, LP_FINGERPRINT_SIZE));
}

static void take_word(lp_word word, void *data)
{
    collector *state = data;
    lp_page_counts *counts = &state->summary->counts;
    add_term(state, word, state->place, state->counted);
    if (word & LP_WORD_WHOLE && !(word & LP_WORD_NUMBER))
        return;
    if (state->place & (LP_TERM_TITLE | LP_TERM_HEADING))
        add_term(state, lp_word_pair(state->recent[1], word), state->place, false);
    if (state->fingerprinted && state->place == LP_TERM_PROSE)
        add_to_fingerprint(state->summary->fingerprint,
                           lp_word_pair(lp_word_pair(state->recent[0], state->recent[1]), word));
    state->recent[0] = state->recent[1];
    state->recent[1] = word;
    if (state->counted) {
        ++*(state->place == LP_TERM_LISTED ? &counts->listed_words : &counts->prose_words);
        counts->unspaced_words += (word & LP_WORD_UNSPACED) != 0;
    }
}

static void add_text(collector *state, const char *text, size_t length, unsigned place,
                     bool counted)
{
    state->place = place;
    state->counted = counted;
    lp_words_each(text, length, take_word, state);
}

/* So that "FAQ" finds "Frequently asked questions", also after a product's name. */
static void add_initials(collector *state, const char *heading)
{
    char initials[8];
    size_t count = 0;
    for (const char *at = heading; *at && count < sizeof initials; at++)
        if (g_ascii_isalpha(*at) && (at == heading || at[-1] == ' '))
            initials[count++] = *at;
    for (size_t first = 0; first < 2 && count >= first + 3 && count < sizeof initials; first++)
        add_text(state, initials + first, count - first, LP_TERM_HEADING, false);
}

/* A link counts only as part of a sentence, or a menu would fill the lead. */
static void add_to_lead(collector *state, const lp_readable_text *reading, const lp_extent *span)
{
    const char *text = reading->text->str + span->start;
    size_t length = span->end - span->start;
    bool is_listed = (span->flags & (LP_IN_LINK | LP_IN_HEADING)) == LP_IN_LINK &&
                     span->start != state->lead_end;
    if (!length || is_listed || state->lead->len >= LEAD_BYTES)
        return;
    state->lead_end = span->end;
    if (state->lead->len && (span->start == 0 || text[-1] == '\n') &&
        !g_str_has_suffix(state->lead->str, "\n"))
        g_string_append_c(state->lead, '\n');
    g_string_append_len(
        state->lead, text,
        (gssize)lp_character_start(text, MIN(length, LEAD_BYTES - state->lead->len)));
}

static void add_text_node(collector *state, const lp_readable_text *reading, const lp_extent *span)
{
    const char *text = reading->text->str + span->start;
    size_t length = span->end - span->start;
    bool own = !(span->flags & LP_IN_CHROME);
    add_text(state, text, length,
             !own                          ? 0
             : span->flags & LP_IN_HEADING ? LP_TERM_HEADING
             : span->flags & LP_IN_LINK    ? LP_TERM_LISTED
                                           : LP_TERM_PROSE,
             own);
    if (own)
        add_to_lead(state, reading, span);
}

static lp_word link_word(const char *page_name)
{
    return lp_word_pair(0x100, lp_word_hash(page_name, strlen(page_name)));
}

static char *refresh_address(const char *content)
{
    char *rest;
    if (g_ascii_strtod(content, &rest) > LONGEST_REFRESH_S)
        return g_strdup("");
    rest += strspn(rest, " ;,");
    if (g_ascii_strncasecmp(rest, "url", 3) == 0 && rest[3 + strspn(rest + 3, " ")] == '=')
        rest += 3;
    rest += strspn(rest, " ='\"");
    return g_strndup(rest, strcspn(rest, "'\""));
}

static bool has_value(const lp_page *page, lp_node element, const char *name, const char *wanted)
{
    const char *value = lp_page_attribute(page, element, name);
    return value && g_ascii_strcasecmp(value, wanted) == 0;
}

static void add_digest(collector *state, const lp_readable_text *reading, lp_node node,
                       unsigned place)
{
    const lp_extent *span = &reading->spans[node];
    size_t length = span->end - span->start;
    lp_word digest =
        length < TITLE_BYTES ? lp_text_digest(reading->text->str + span->start, length) : 0;
    if (digest)
        add_term(state, digest, place, false);
}

static void add_element(collector *state, const lp_readable_text *reading, lp_node node)
{
    const lp_page *page = reading->page;
    lp_page_summary *summary = state->summary;
    const char *tag = page->nodes[node].tag, *value;
    bool own = !(reading->spans[node].flags & LP_IN_CHROME);
    if (strcmp(tag, "a") == 0) {
        value = lp_page_attribute(page, node, "href");
        g_autofree char *name = value && *value != '#' ? lp_url_page_name(value) : NULL;
        if (name)
            add_term(state, link_word(name), 0, false);
        if (name && own && !summary->link_count++)
            summary->first_link = g_strdup(value);
        if ((reading->spans[node].flags & (LP_IN_LINK | LP_IN_HEADING)) == LP_IN_LINK)
            add_digest(state, reading, node, own ? LP_TERM_LISTED : 0);
    } else if (lp_heading_level(tag) || strcmp(tag, "dt") == 0) {
        const lp_extent *span = &reading->spans[node];
        if (own && (*tag == 'h' || span->linked_bytes * 2 < span->end - span->start))
            add_digest(state, reading, node, LP_TERM_HEADING);
    } else if (strcmp(tag, "title") == 0 && !summary->title &&
               !(page->nodes[node].flags & LP_FOREIGN)) {
        summary->title = lp_page_text(page, node, TITLE_BYTES);
    } else if (strcmp(tag, "meta") == 0 && (value = lp_page_attribute(page, node, "content"))) {
        if (!summary->refresh && has_value(page, node, "http-equiv", "refresh"))
            summary->refresh = refresh_address(value);
        else if (has_value(page, node, "name", LP_MARK_OPEN))
            summary->is_open = true;
        else if (has_value(page, node, "name", "description") ||
                 has_value(page, node, "property", "og:title"))
            add_text(state, value, strlen(value), LP_TERM_LISTED, false);
    } else if (strcmp(tag, "script") == 0) {
        summary->counts.scripts++;
    } else if (strcmp(tag, "input") == 0) {
        summary->counts.password_fields += has_value(page, node, "type", "password");
    } else if (strchr("icvefo", *tag) &&
               lp_text_has_word("img canvas video embed iframe frame object", tag)) {
        summary->counts.images += own;
        if ((value = lp_page_attribute(page, node, "alt")))
            add_text(state, value, strlen(value), own ? LP_TERM_LISTED : 0, false);
    }
}

static uint32_t id_hash(const char *id)
{
    return lp_word_hash(id, strlen(id)) ^ g_str_hash(id);
}

static void add_section(lp_page_summary *summary, const lp_readable_text *reading, lp_node node,
                        const char *id)
{
    if (!id)
        return;
    /* A marker may stand anywhere in the heading that it names. */
    const char *text = reading->text->str;
    uint32_t start = reading->spans[node].start, line = start;
    while (line > 0 && text[line - 1] != '\n' && start - line < HEADING_REACH_BYTES)
        line--;
    lp_section section = {id_hash(id), start - line < HEADING_REACH_BYTES ? line : start, -1};
    g_array_append_val(summary->sections, section);
}

/* Moves the sections' offsets into a text that holds only their openings. */
static char *keep_openings(GArray *sections, const GString *text, size_t opening_bytes)
{
    g_autoptr(GString) kept = g_string_new(NULL);
    size_t run_start = 0, run_end = 0;
    for (unsigned i = 0; i < sections->len; i++) {
        lp_section *section = &g_array_index(sections, lp_section, i);
        if (section->offset > run_end || section->offset < run_start)
            run_start = run_end = section->offset;
        size_t end = lp_character_start(text->str, MIN(section->offset + opening_bytes, text->len));
        if (end > run_end)
            g_string_append_len(kept, text->str + run_end, (gssize)(end - run_end));
        run_end = MAX(run_end, end);
        section->offset = (uint32_t)(kept->len - (run_end - section->offset));
    }
    return g_strdup(kept->str);
}

static GArray *sorted_terms(GHashTable *table)
{
    size_t count = g_hash_table_size(table);
    GArray *terms = g_array_sized_new(false, false, sizeof(uint32_t), (unsigned)count);
    GHashTableIter iterator;
    g_hash_table_iter_init(&iterator, table);
    for (void *key, *flags; g_hash_table_iter_next(&iterator, &key, &flags);) {
        uint32_t term = GPOINTER_TO_UINT(key) | GPOINTER_TO_UINT(flags);
        g_array_append_val(terms, term);
    }
    g_array_sort(terms, lp_hash_order);
    return terms;
}

/* Those that a generator gives the heading, or NULL. */
static char **generated_ids(const lp_readable_text *reading, lp_node heading)
{
    return reading->heading_ids
               ? g_hash_table_lookup(reading->heading_ids, GINT_TO_POINTER(heading))
               : NULL;
}

/* Its own, or that of an anchor in it or of the section that it opens. */
static const char *find_heading_id(const lp_readable_text *reading, lp_node heading)
{
    const lp_page *page = reading->page;
    char **given = generated_ids(reading, heading);
    const char *id = given ? *given : NULL;
    for (lp_node at = heading;
         !id && at < MIN(page->nodes[heading].end, heading + MOST_HEADING_NODES); at++)
        if (!(id = lp_page_attribute(page, at, "id")))
            id = lp_page_attribute(page, at, "name");
    lp_node parent = page->nodes[heading].parent;
    return id || reading->spans[parent].start != reading->spans[heading].start
               ? id
               : lp_page_attribute(page, parent, "id");
}

/* A banner's heading is the site's name, and links to its front page. */
static bool is_banner(const lp_readable_text *reading, lp_node heading)
{
    const lp_page *page = reading->page;
    const lp_extent *span = &reading->spans[heading];
    lp_node link = span->flags & LP_IN_LINK ? page->nodes[heading].parent : heading + 1;
    while (link < page->nodes[heading].end - 1 && link > heading &&
           page->nodes[link].kind != LP_ELEMENT)
        link++;
    const char *href = span->linked_bytes + 1 >= span->end - span->start
                           ? lp_page_attribute(page, link, "href")
                           : NULL;
    g_autofree char *name = href && *href && !strchr(href, '#') && !reading->heading_ids
                                ? lp_url_page_name(href)
                                : NULL;
    return span->flags & LP_IN_CHROME || (name && !*name);
}

static void add_heading(collector *state, const lp_readable_text *reading, lp_node node, int level)
{
    lp_page_summary *summary = state->summary;
    char **given = generated_ids(reading, node);
    for (; given && *given; given++)
        add_section(summary, reading, node, *given);
    const lp_extent *span = &reading->spans[node];
    if (span->end == span->start)
        return;
    g_autofree char *text = lp_readable_text_text(reading, node, TITLE_BYTES);
    int rank = level + (is_banner(reading, node) ? 6 : 0);
    summary->counts.headings += rank <= 6;
    if (rank <= 2)
        add_initials(state, text);
    if (rank <= 6) {
        lp_heading heading = {g_strdup(text), g_strdup(find_heading_id(reading, node)), span->start,
                              level};
        g_array_append_val(summary->headings, heading);
    }
    if (rank < state->best_rank) {
        state->best_rank = rank;
        lp_text_take(&summary->heading, g_steal_pointer(&text));
    }
}

/* Both are in the order of the text. */
static void join_sections_to_headings(lp_page_summary *summary)
{
    unsigned next = 0;
    for (unsigned i = 0; i < summary->sections->len; i++) {
        lp_section *section = &g_array_index(summary->sections, lp_section, i);
        while (next < summary->headings->len &&
               g_array_index(summary->headings, lp_heading, next).start < section->offset)
            next++;
        if (next < summary->headings->len &&
            g_array_index(summary->headings, lp_heading, next).start <= section->offset + 1)
            section->heading = (int)next;
    }
}

static void clear_heading(void *heading)
{
    g_free(((lp_heading *)heading)->text);
    g_free(((lp_heading *)heading)->id);
}

lp_page_summary *lp_page_summary_new(const lp_readable_text *reading, unsigned keep)
{
    const lp_page *page = reading->page;
    lp_page_summary *summary = g_new0(lp_page_summary, 1);
    summary->sections = g_array_new(false, false, sizeof(lp_section));
    summary->fingerprint = g_array_new(false, false, sizeof(uint32_t));
    summary->headings = g_array_new(false, false, sizeof(lp_heading));
    g_array_set_clear_func(summary->headings, clear_heading);
    summary->has_text = keep & LP_KEEP_TEXT;
    g_autoptr(GHashTable) terms = g_hash_table_new(NULL, NULL);
    collector state = {.summary = summary,
                       .terms = terms,
                       .fingerprinted = keep & LP_KEEP_FINGERPRINT,
                       .best_rank = INT_MAX,
                       .lead = g_string_new(NULL)};
    for (lp_node node = 1; node < page->count; node++) {
        const lp_node_data *data = &page->nodes[node];
        const lp_extent *span = &reading->spans[node];
        if (data->kind == LP_TEXT)
            add_text_node(&state, reading, span);
        if (data->kind != LP_ELEMENT)
            continue;
        add_element(&state, reading, node);
        add_section(summary, reading, node, lp_page_attribute(page, node, "id"));
        if (strcmp(data->tag, "a") == 0)
            add_section(summary, reading, node, lp_page_attribute(page, node, "name"));
        int level = lp_heading_level(data->tag);
        if (level)
            add_heading(&state, reading, node, level);
    }
    join_sections_to_headings(summary);
    /* A generator shows the title of the front matter as the page's heading. */
    if (reading->heading_ids && summary->title && state.best_rank > 1)
        lp_text_take(&summary->heading, g_strdup(summary->title));
    /* A template with nothing to show may put its notice in any box. */
    for (lp_node node = 1; summary->counts.prose_words < FEW_WORDS && node < page->count; node++)
        if (page->nodes[node].kind == LP_TEXT && reading->spans[node].flags & LP_IN_CHROME)
            add_to_lead(&state, reading, &reading->spans[node]);
    char **optional[] = {&summary->title, &summary->heading, &summary->refresh};
    for (size_t i = 0; i < G_N_ELEMENTS(optional); i++)
        *optional[i] = *optional[i] ? *optional[i] : g_strdup("");
    add_text(&state, summary->title, strlen(summary->title), LP_TERM_TITLE, false);
    summary->lead = g_string_free(state.lead, false);
    summary->terms = sorted_terms(terms);
    summary->text = keep & LP_KEEP_TEXT
                        ? g_strdup(reading->text->str)
                        : keep_openings(summary->sections, reading->text,
                                        keep & LP_KEEP_OPENINGS ? LP_OPENING_BYTES : 0);
    g_array_sort(summary->sections, lp_hash_order);
    return summary;
}

void lp_page_summary_free(lp_page_summary *summary)
{
    if (!summary)
        return;
    g_free(summary->title);
    g_free(summary->heading);
    g_free(summary->lead);
    g_free(summary->refresh);
    g_free(summary->text);
    g_array_unref(summary->terms);
    g_array_unref(summary->sections);
    g_array_unref(summary->fingerprint);
    g_clear_pointer(&summary->headings, g_array_unref);
    g_free(summary->first_link);
    g_strfreev(summary->outline);
    g_free(summary->keywords);
    g_free(summary);
}

/* The first item of a sorted array whose leading uint32_t is `key` or more, or NULL. */
static const uint32_t *first_from(const GArray *array, size_t item_size, uint32_t key)
{
    const uint32_t *items = (const void *)array->data;
    size_t stride = item_size / sizeof *items, low = 0;
    for (size_t high = array->len; low < high;) {
        size_t middle = (low + high) / 2;
        if (items[middle * stride] < key)
            low = middle + 1;
        else
            high = middle;
    }
    return low < array->len ? &items[low * stride] : NULL;
}

uint32_t lp_page_summary_term(const lp_page_summary *summary, lp_word word)
{
    const uint32_t *term = first_from(summary->terms, sizeof *term, lp_word_key(word));
    return term && lp_word_key(*term ^ word) == 0 ? *term : 0;
}

bool lp_page_summary_links_to(const lp_page_summary *summary, const char *page_name)
{
    return lp_page_summary_term(summary, link_word(page_name)) != 0;
}

static const lp_section *find_section(const lp_page_summary *summary, const char *id)
{
    uint32_t hash = id_hash(id);
    const lp_section *section = (const void *)first_from(summary->sections, sizeof *section, hash);
    return section && section->id == hash ? section : NULL;
}

const char *lp_page_summary_section(const lp_page_summary *summary, const char *id)
{
    const lp_section *section = find_section(summary, id);
    return section ? summary->text + section->offset : NULL;
}

const lp_heading *lp_page_summary_heading(const lp_page_summary *summary, const char *id)
{
    const lp_section *section = find_section(summary, id);
    return section && section->heading >= 0
               ? &g_array_index(summary->headings, lp_heading, section->heading)
               : NULL;
}

#define PACKED_TYPE "(ssauauau)"

static GVariant *pack_numbers(const void *numbers, size_t bytes)
{
    return g_variant_new_fixed_array(G_VARIANT_TYPE_UINT32, numbers, bytes / sizeof(uint32_t),
                                     sizeof(uint32_t));
}

static GVariant *pack_array(GArray *array)
{
    return pack_numbers(array->data, (size_t)array->len * g_array_get_element_size(array));
}

GBytes *lp_page_summary_pack(const lp_page_summary *summary)
{
    g_autoptr(GVariant) packed = g_variant_ref_sink(g_variant_new(
        "(ss@au@au@au)", summary->title, summary->heading, pack_array(summary->terms),
        pack_array(summary->fingerprint), pack_numbers(&summary->counts, sizeof summary->counts)));
    return g_variant_get_data_as_bytes(packed);
}

static GArray *unpack_array(GVariant *packed, size_t index, unsigned item_size)
{
    g_autoptr(GVariant) numbers = g_variant_get_child_value(packed, index);
    size_t count;
    const void *items = g_variant_get_fixed_array(numbers, &count, sizeof(uint32_t));
    return g_array_append_vals(g_array_new(false, false, item_size), items,
                               (unsigned)(count * sizeof(uint32_t) / item_size));
}

lp_page_summary *lp_page_summary_unpack(GBytes *bytes)
{
    g_autoptr(GVariant) packed =
        g_variant_ref_sink(g_variant_new_from_bytes(G_VARIANT_TYPE(PACKED_TYPE), bytes, false));
    g_autoptr(lp_page_summary) summary = g_new0(lp_page_summary, 1);
    g_variant_get(packed, PACKED_TYPE, &summary->title, &summary->heading, NULL, NULL, NULL);
    summary->terms = unpack_array(packed, 2, sizeof(uint32_t));
    summary->sections = g_array_new(false, false, sizeof(lp_section));
    summary->fingerprint = unpack_array(packed, 3, sizeof(uint32_t));
    g_autoptr(GArray) counts = unpack_array(packed, 4, sizeof(lp_page_counts));
    if (counts->len != 1)
        return NULL;
    summary->counts = g_array_index(counts, lp_page_counts, 0);
    return g_steal_pointer(&summary);
}
