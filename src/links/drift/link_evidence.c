#include "links/drift/link_evidence.h"

#include "base/text.h"
#include "links/content/page_language.h"
#include "links/crawl/reachable.h"
#include "links/drift/default_method.h"
#include "text/url.h"

#include <math.h>

enum { MOST_SECTION_BYTES = 1500, MOST_PAGE_BYTES = 30000, NEIGHBOURS = 3, SCRIPT_LETTERS = 40 };
#define WHOLLY 0.99F
#define MOST_AGREEMENT 0.8F /* short of a rule's, which is 1 */

bool lp_link_spells_its_place(const lp_link *link)
{
    lp_place_on_site own = lp_place_of_link(link);
    const char *fragment = lp_url_fragment(link->address);
    const char *name = own.section ? own.section->text
                       : *fragment ? fragment
                                   : lp_main_heading(own.page->summary);
    uint32_t letters = lp_letters_of(link->words);
    return letters && letters == lp_letters_of(name);
}

/* How the link's text fits the names of where it leads. */
typedef struct {
    float by_section, by_title, by_file, by_path, by_all; /* the share of the text that each has */
    float of_name;                                        /* the most of a name that the text has */
    float fit;                                            /* as a rival's */
    bool is_exact, is_numbered_so, has_other_number, lacks_number;
} own_fit;

static bool has_number_outside(const lp_naming *wording, const lp_naming *others, size_t count)
{
    for (unsigned i = 0; i < wording->count; i++) {
        bool is_shared = !(wording->words[i] & LP_WORD_NUMBER);
        for (size_t n = 0; n < count; n++)
            for (unsigned k = 0; k < others[n].count; k++)
                is_shared |= lp_word_key(others[n].words[k] ^ wording->words[i]) == 0;
        if (!is_shared)
            return true;
    }
    return false;
}

/* Whether the first numbers of two texts agree as far as both go, as 9, 09.0 and 9.0.1 do. */
static bool starts_same_number(const char *a, const char *b)
{
    char *one = strpbrk(a, G_CSET_DIGITS), *other = strpbrk(b, G_CSET_DIGITS);
    while (one && other && strtoul(one, &one, 10) == strtoul(other, &other, 10))
        if (*one++ != '.' || *other++ != '.' || !g_ascii_isdigit(*one) || !g_ascii_isdigit(*other))
            return true;
    return false;
}

static own_fit fit_own_place(const lp_site_names *names, const lp_link *link, lp_place_on_site own,
                             const lp_naming *said)
{
    g_autofree char *file = lp_url_page_name(link->address),
                    *id = lp_url_decode(lp_url_fragment(link->address));
    g_autofree char *written = lp_url_decode(link->result.href);
    const char *section = own.section ? own.section->text : id,
               *title = lp_main_heading(own.page->summary);
    g_autofree char *together = g_strjoin(" ", section, file, title, NULL);
    lp_naming own_names[] = {lp_naming_of(section), lp_naming_of(title), lp_naming_of(file),
                             lp_naming_of(id)};
    lp_naming path = lp_naming_of(written), all = lp_naming_of(together);
    float shares[G_N_ELEMENTS(own_names)];
    own_fit fit = {.by_path = lp_naming_share(names, said, &path),
                   .by_all = lp_naming_share(names, said, &all)};
    for (size_t i = 0; i < G_N_ELEMENTS(own_names); i++) {
        shares[i] = lp_naming_share(names, said, &own_names[i]);
        float back = lp_naming_share(names, &own_names[i], said);
        fit.of_name = fmaxf(fit.of_name, back);
        fit.fit = fmaxf(fit.fit, fminf(shares[i], back));
        fit.by_all = fmaxf(fit.by_all, shares[i]);
        fit.is_exact |= said->letters == own_names[i].letters;
    }
    fit.by_section = fmaxf(shares[0], shares[3]);
    fit.by_title = shares[1];
    fit.by_file = shares[2];
    fit.lacks_number = has_number_outside(said, own_names, G_N_ELEMENTS(own_names));
    fit.is_numbered_so = starts_same_number(link->words, *section ? section : title) ||
                         starts_same_number(link->words, file);
    fit.has_other_number = has_number_outside(&own_names[*section ? 0 : 1], said, 1);
    return fit;
}

/* The text of the place, without what lies under later headings of its rank. */
static size_t body_of(lp_place_on_site place, const char *from_fragment, size_t most_bytes,
                      const char **start)
{
    const lp_page_summary *page = place.page->summary;
    *start = *from_fragment ? from_fragment : page->has_text ? page->text : page->lead;
    size_t length = strnlen(*start, most_bytes);
    const lp_heading *end = (const lp_heading *)(void *)page->headings->data + page->headings->len;
    for (const lp_heading *next = place.section; page->has_text && next && ++next < end;)
        if (next->level <= place.section->level && next->start > place.section->start)
            return lp_character_start(*start, MIN(length, next->start - place.section->start));
    return lp_character_start(*start, length);
}

typedef struct {
    const lp_naming *said;
    uint32_t seen; /* a bit for each of its words */
} word_search;

static void mark_word(lp_word word, void *data)
{
    word_search *search = data;
    for (unsigned i = 0; i < search->said->count; i++)
        search->seen |= (uint32_t)(lp_word_key(search->said->words[i] ^ word) == 0) << i;
}

/* A bit for each word that the text has. */
static uint32_t find_words(const lp_naming *said, const char *text, size_t length)
{
    word_search search = {said, 0};
    lp_words_each(text, length, mark_word, &search);
    return search.seen;
}

static uint32_t find_in_page(const lp_naming *said, const lp_page_summary *page)
{
    uint32_t seen = 0;
    for (unsigned i = 0; i < said->count; i++)
        seen |= (uint32_t)((lp_page_summary_term(page, said->words[i]) & LP_ANYWHERE) != 0) << i;
    return seen;
}

static float share_in_page(const lp_naming *said, const lp_page_summary *page, uint32_t places,
                           unsigned least_count)
{
    unsigned found = 0;
    for (unsigned i = 0; i < said->count; i++) {
        uint32_t term = lp_page_summary_term(page, said->words[i]);
        found += term & places && (term & LP_TERM_COUNT) >= least_count;
    }
    return (float)found / (float)MAX(said->count, 1);
}

static bool says_phrase(const char *text, size_t length, const char *phrase)
{
    g_autofree char *lower = g_ascii_strdown(phrase, -1);
    g_autofree char *capital = g_strdup(lower);
    *capital = g_ascii_toupper(*capital);
    const char *spellings[] = {phrase, lower, capital};
    for (size_t i = 0; *phrase && i < G_N_ELEMENTS(spellings); i++)
        if (memmem(text, length, spellings[i], strlen(spellings[i])))
            return true;
    return false;
}

bool lp_link_target_says(const lp_link *link, const char *phrase)
{
    const char *body, *section = lp_link_section(link);
    size_t length = body_of(lp_place_of_link(link), section ? section : "", G_MAXINT, &body);
    return says_phrase(body, length, phrase);
}

static bool has_heading(const lp_page_summary *page, const char *text)
{
    return lp_page_summary_term(page, lp_text_digest(text, strlen(text))) & LP_TERM_HEADING;
}

/* A line was copied, and its address left alone: a link near it has the address and names it. */
static bool has_twin_nearby(const lp_site_names *names, const lp_link *link, lp_place_on_site own,
                            float fit)
{
    const GArray *links = link->source->links;
    const lp_link *first = (const lp_link *)(void *)links->data;
    size_t at = (size_t)(link - first);
    for (size_t i = at - MIN(at, NEIGHBOURS); i < MIN(at + NEIGHBOURS + 1, links->len); i++) {
        if (i == at || !lp_text_equal(first[i].address, link->address))
            continue;
        lp_naming other = lp_naming_of(first[i].words);
        if (fit_own_place(names, &first[i], own, &other).fit > fit + 0.1F)
            return true;
    }
    return false;
}

/* In a list whose other links spell their places, one that does not stands out. */
static float share_of_exact_neighbours(const lp_link *link)
{
    const GArray *links = link->source->links;
    const lp_link *first = (const lp_link *)(void *)links->data;
    size_t at = (size_t)(link - first), exact = 0;
    for (size_t i = at - MIN(at, NEIGHBOURS); i < MIN(at + NEIGHBOURS + 1, links->len); i++)
        exact += i != at && first[i].target && first[i].target->summary &&
                 lp_link_spells_its_place(&first[i]);
    return (float)exact / (2 * NEIGHBOURS);
}

/* The last that is not Latin, since names and code are Latin in any language. Any kana makes it
 * Japanese. */
static GUnicodeScript script_of(const char *text)
{
    GUnicodeScript found = G_UNICODE_SCRIPT_LATIN;
    for (int i = 0; *text && i < SCRIPT_LETTERS; i++, text = g_utf8_next_char(text)) {
        GUnicodeScript script = (unsigned char)*text < 0x80
                                    ? G_UNICODE_SCRIPT_COMMON
                                    : g_unichar_get_script(g_utf8_get_char(text));
        bool is_kana = script == G_UNICODE_SCRIPT_HIRAGANA || script == G_UNICODE_SCRIPT_KATAKANA;
        if (is_kana)
            return G_UNICODE_SCRIPT_HIRAGANA;
        found = script > G_UNICODE_SCRIPT_INHERITED && script != G_UNICODE_SCRIPT_LATIN ? script
                                                                                        : found;
    }
    return found;
}

static unsigned language_of(lp_document *page)
{
    if (!page->language)
        page->language = lp_page_summary_language(page->summary) + 1;
    return page->language - 1;
}

bool lp_link_changes_language(const lp_link *link)
{
    unsigned from = link->source->summary ? language_of(link->source) : LP_UNKNOWN_LANGUAGE,
             to = language_of(link->target);
    return (from != to && from != LP_UNKNOWN_LANGUAGE && to != LP_UNKNOWN_LANGUAGE) ||
           (link->source->summary &&
            script_of(link->source->summary->lead) != script_of(link->target->summary->lead));
}

/* Its ASCII letters and digits, in lower case; with `only_initials`, those that start a word. */
static char *run_together(const char *text, bool only_initials)
{
    GString *letters = g_string_new("");
    for (const char *at = text; *at; at++)
        if (g_ascii_isalnum(*at) && (!only_initials || at == text || !g_ascii_isalnum(at[-1])))
            g_string_append_c(letters, g_ascii_tolower(*at));
    return g_string_free(letters, false);
}

/* As "How-to" is of HOWTO-fr.md, and "SFC" of "Single-File Component". */
static bool is_short_form(const char *text, const char *href, const char *name)
{
    g_autofree char *said = run_together(text, false), *written = run_together(href, false),
                    *initials = run_together(name, true);
    return strlen(said) >= 2 && (strstr(written, said) || strstr(initials, said));
}

/* People slip between places whose names are alike. */
static float likeness_of(const lp_site_names *names, const char *a, const char *b)
{
    lp_naming one = lp_naming_of(a), other = lp_naming_of(b);
    return lp_naming_likeness(names, &one, &other);
}

/* Of the words that the link's own place is not named by, the share that its text never uses. */
static float share_unsaid(const lp_naming *said, const char *name, uint32_t in_body)
{
    uint32_t in_name = find_words(said, name, strlen(name));
    int count = (int)said->count;
    return (float)(count - __builtin_popcount(in_name | in_body)) /
           (float)MAX(count - __builtin_popcount(in_name), 1);
}

static float share_of_neighbours_to(const lp_link *link, const lp_document *page)
{
    const GArray *links = link->source->links;
    const lp_link *first = (const lp_link *)(void *)links->data;
    size_t at = (size_t)(link - first), found = 0;
    for (size_t i = at - MIN(at, NEIGHBOURS); i < MIN(at + NEIGHBOURS + 1, links->len); i++)
        found += i != at && first[i].target == page;
    return (float)found / (2 * NEIGHBOURS);
}

static float scaled(unsigned count)
{
    return fminf(log2f(1 + (float)count), 5) / 3;
}

/* From -1 for a page on something else to 1, by the network of word_evidence.h. */
static float agreement_of(const lp_link_lore *lore, const lp_expectation *expectation,
                          const lp_link_pair *pair)
{
    if (lp_passes_by_rule(lore->word_weights, expectation, pair))
        return 1;
    float words[LP_WORD_FEATURES], logit = 0;
    lp_word_evidence(lore->word_weights, expectation, pair, words);
    lp_network_apply(&lore->model->by_words, words, &logit);
    return CLAMP(logit / 8, -1, MOST_AGREEMENT);
}

bool lp_link_evidence(const lp_link_lore *lore, const lp_link *link,
                      const lp_expectation *expectation, lp_rival *rival,
                      float features[LP_LINK_FEATURES])
{
    const lp_site_names *names = lore->names;
    lp_place_on_site own = lp_place_of_link(link);
    lp_naming said = lp_naming_of(expectation->text);
    own_fit fit = fit_own_place(names, link, own, &said);
    /* No rival can be better than an exact name, and none is named by a number alone. */
    *rival = fit.is_exact || expectation->kind == LP_EXPECT_NUMBER
                 ? (lp_rival){0}
                 : lp_find_rival(names, link, own, &said);
    bool is_exact_rival = rival->name && rival->name->wording.letters == said.letters;
    if (rival->name && !(rival->fit > fit.fit || (is_exact_rival && !fit.is_exact)))
        *rival = (lp_rival){0};
    const lp_page_summary *page = own.page->summary;
    if (!rival->name && fit.by_all >= WHOLLY &&
        fmaxf(fit.by_title, share_in_page(&said, page, LP_TERM_HEADING, 0)) >= WHOLLY)
        return false;
    lp_link_pair pair = lp_link_pair_of(link);
    float agreement = agreement_of(lore, expectation, &pair);
    if (!rival->name && agreement >= MOST_AGREEMENT && !fit.lacks_number &&
        (own.page != link->source || own.section))
        return false;

    const char *body;
    size_t length =
        body_of(own, pair.section, *pair.section ? MOST_SECTION_BYTES : MOST_PAGE_BYTES, &body);
    uint32_t in_body = find_in_page(&said, page);
    in_body = in_body && *pair.section ? find_words(&said, body, length) : in_body;
    lp_place_on_site other = rival->name ? rival->name->place : (lp_place_on_site){0};
    g_autofree char *file = lp_url_page_name(own.page->url),
                    *other_file = other.page ? lp_url_page_name(other.page->url) : NULL;
    lp_naming file_name = lp_naming_of(file);
    const float all[] = {
        /* The link */
        fminf(lp_naming_weight(names, &said), 4) / 2,
        said.count == 1,
        scaled(said.count),
        link->in_code,
        lp_is_identifier(expectation->text),
        link->alone,
        link->in_chrome,
        link->is_step,
        link->redirected,
        !*link->words,
        expectation->kind == LP_EXPECT_TOPIC,
        expectation->kind == LP_EXPECT_NUMBER,
        expectation->kind == LP_EXPECT_NAVIGATION,
        expectation->kind == LP_EXPECT_ADDRESS,
        expectation->kind == LP_EXPECT_NOTHING,
        /* Where it leads */
        *lp_url_fragment(link->address) != 0,
        *pair.section && !own.section,
        own.page == link->source,
        fit.by_section,
        fit.by_title,
        fit.by_file,
        fit.by_path,
        fit.by_all,
        fit.of_name,
        fit.fit,
        fit.is_exact,
        fit.lacks_number,
        fit.lacks_number && fit.has_other_number,
        agreement,
        (float)__builtin_popcount(in_body) / (float)MAX(said.count, 1),
        share_in_page(&said, page, LP_TERM_HEADING | LP_TERM_TITLE, 0),
        share_in_page(&said, page, LP_ANYWHERE, 1),
        share_in_page(&said, page, LP_ANYWHERE, 3),
        says_phrase(body, length, expectation->text),
        has_heading(page, expectation->text),
        share_in_page(&file_name, page, LP_TERM_HEADING | LP_TERM_TITLE, 0),
        pair.links_back,
        own.page->format == LP_HTML,
        lp_link_changes_language(link),
        script_of(expectation->text) != script_of(lp_place_name(own)),
        is_short_form(expectation->text, link->result.href, lp_place_name(own)),
        fit.is_numbered_so,
        rival->name ? share_unsaid(&said, lp_place_name(own), in_body) : 0,
        /* The other links */
        scaled(lp_count_votes(names, said.letters, own) -
               MIN(lp_count_votes(names, said.letters, own), 1)),
        lp_count_links(names, link->source, own) > 1,
        has_twin_nearby(names, link, own, fit.fit),
        share_of_exact_neighbours(link),
        scaled(lp_count_places(names, lp_letters_of(link->words))),
        share_of_neighbours_to(link, own.page),
        /* The rival */
        rival->fit,
        rival->name && is_exact_rival,
        rival->name && rival->name->kind == LP_NAMED_BY_LINKS,
        rival->name && rival->name->kind == LP_NAMED_BY_FILE,
        rival->name && !other.section,
        other.page == own.page,
        other.page == link->source,
        rival->nearness,
        rival->lead,
        scaled(rival->equals),
        rival->name ? scaled(lp_count_votes(names, said.letters, other)) : 0,
        rival->name && !lp_count_links(names, link->source, other),
        other.section && own.section && other.page == own.page &&
            (other.section + 1 == own.section || other.section == own.section + 1),
        rival->name ? likeness_of(names, lp_place_name(own), lp_place_name(other)) : 0,
        rival->name && other.page != own.page ? likeness_of(names, file, other_file) : 0,
        rival->name && other.page != own.page && lp_text_equal(file, other_file),
        rival->name ? rival->fit - fit.fit : 0,
    };
    G_STATIC_ASSERT(G_N_ELEMENTS(all) == LP_LINK_FEATURES);
    memcpy(features, all, sizeof all);
    return true;
}
