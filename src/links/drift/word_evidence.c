#include "links/drift/word_evidence.h"

#include "links/crawl/reachable.h"
#include "text/url.h"

#include <math.h>

enum { HEADLINE_BYTES = 120 };
#define IN_HEADINGS (LP_TERM_TITLE | LP_TERM_HEADING)

lp_link_pair lp_link_pair_of(const lp_link *link)
{
    const char *section = lp_link_section(link);
    g_autofree char *source_name = lp_url_page_name(lp_document_url(link->source));
    /* Every top page goes by the empty name; a link to it is no sign of a tie to this one. */
    bool links_back = lp_page_summary_links_to(link->target->summary, source_name) &&
                      (*source_name || lp_url_same_origin(link->source->url, link->address));
    return (lp_link_pair){link,
                          link->source->summary,
                          link->target->summary,
                          section ? section : "",
                          link->address,
                          links_back};
}

static size_t cut(const char *text, size_t max_bytes)
{
    return lp_character_start(text, strnlen(text, max_bytes));
}

static size_t first_line(const char *text, size_t max_bytes)
{
    size_t length = cut(text, max_bytes);
    const char *end = memchr(text, '\n', length);
    return end ? (size_t)(end - text) : length;
}

static void set_start(lp_stems *phrase, const char *text, size_t length)
{
    phrase->count = 0;
    lp_stems_add(phrase, text, length);
}

static void leave_out(lp_stems *phrase, const lp_stems *words, lp_word flags)
{
    unsigned kept = 0;
    for (unsigned i = 0; i < phrase->count; i++)
        if (!(phrase->words[i] & flags) && !(words && lp_stems_has(words, phrase->words[i])))
            phrase->words[kept++] = phrase->words[i];
    phrase->count = kept;
}

/* The name of the site is in the link's own title too, and confirms nothing. */
static void set_particular_title(lp_stems *title, const lp_link_pair *pair)
{
    lp_stems own_title;
    lp_stems_set(title, pair->target->title);
    lp_stems_set(&own_title, pair->source ? pair->source->title : ""); /* a sitemap has none */
    leave_out(title, &own_title, 0);
}

bool lp_names_target(const lp_word_weights *word_weights, const lp_expectation *expectation,
                     const lp_link_pair *pair)
{
    const char *section = pair->section;
    lp_stems named;
    for (int place = 0; place < 3; place++) {
        if (place == 0)
            lp_stems_set(&named, lp_main_heading(pair->target));
        else if (place == 1)
            set_start(&named, section, first_line(section, HEADLINE_BYTES));
        else
            set_particular_title(&named, pair);
        if (lp_share_in_phrase(word_weights, &expectation->words, &named) > 0.99F &&
            (lp_stems_weight(word_weights, &expectation->words) > 0.9F ||
             lp_share_in_phrase(word_weights, &named, &expectation->words) > 0.45F))
            return true;
    }
    return false;
}

static void set_page_name(lp_stems *words, const char *address)
{
    g_autofree char *name = lp_url_page_name(address);
    lp_stems_set(words, name);
    leave_out(words, NULL, LP_WORD_OPAQUE | LP_WORD_NUMBER);
    /* Six hexadecimal digits may all be letters. */
    if (!name[strspn(name, "0123456789abcdef")])
        words->count = 0;
}

bool lp_all_agree(const lp_word_weights *word_weights, const lp_expectation *expectation,
                  const lp_link_pair *pair)
{
    lp_stems name, said = expectation->words;
    set_page_name(&name, pair->address);
    leave_out(&said, NULL, LP_WORD_NUMBER);
    return lp_share_in_phrase(word_weights, &said, &name) > 0.99F &&
           lp_share_in_page(word_weights, &said, pair->target, IN_HEADINGS) > 0.99F;
}

typedef struct {
    const lp_word_weights *word_weights;
    const lp_page_summary *target;
    lp_stems heading, lead, headline, opening; /* the last two are the section's */
    float *support, *circumstances;            /* filled from the two ends */
} sheet;

static void put(sheet *out, float support)
{
    *out->support++ = support;
}

static void note(sheet *out, float circumstance)
{
    *--out->circumstances = circumstance;
}

static float scaled(double count)
{
    return logf(1 + (float)count) / 4;
}

static void put_in_page(sheet *out, const lp_stems *phrase, uint32_t places)
{
    put(out, lp_share_in_page(out->word_weights, phrase, out->target, places));
}

static void put_in_phrase(sheet *out, const lp_stems *phrase, const lp_stems *other)
{
    put(out, lp_share_in_phrase(out->word_weights, phrase, other));
}

/* Six numbers on how a text of the link's agrees with the target. */
static void put_agreement(sheet *out, const lp_stems *phrase)
{
    note(out, scaled(4 * lp_stems_weight(out->word_weights, phrase)));
    put_in_phrase(out, &out->heading, phrase);
    put_in_phrase(out, &out->headline, phrase);
    put_in_phrase(out, phrase, &out->opening);
    put_in_page(out, phrase, IN_HEADINGS);
    put_in_page(out, phrase, LP_TERM_PROSE | LP_TERM_HEADING);
}

static void put_word_by_word(sheet *out, const lp_stems *said)
{
    float all = 0, often = 0, missing = 0, best_heading = 0, best_prose = 0, pairs = 0, wholes = 0,
          wholes_found = 0;
    for (unsigned i = 0; i < said->count; i++) {
        lp_word word = said->words[i];
        uint32_t term = lp_page_summary_term(out->target, word);
        float weight = lp_word_weight(out->word_weights, word);
        float use = weight * logf(1 + (float)(term & LP_TERM_COUNT)) / logf(1 + LP_TERM_COUNT);
        all += weight;
        often += use;
        missing += term ? 0 : weight;
        best_heading = MAX(best_heading, term & LP_TERM_HEADING ? weight : 0);
        best_prose = MAX(best_prose, term & LP_TERM_PROSE ? use : 0);
        pairs += i > 0 && lp_page_summary_term(out->target, lp_word_pair(said->words[i - 1], word));
        wholes += (word & LP_WORD_WHOLE) != 0;
        wholes_found += word & LP_WORD_WHOLE && term & (LP_TERM_PROSE | LP_TERM_HEADING);
    }
    float count = (float)MAX(said->count, 1);
    put(out, all > 0 ? often / all : 0);
    put(out, -scaled(4 * missing));
    put(out, best_heading);
    put(out, best_prose);
    put(out, pairs / count);
    note(out, wholes > 0);
    put(out, wholes > 0 ? wholes_found / wholes : 0);
    note(out, scaled(said->count));
}

/* A word that the link's own page is full of, such as the product's name, tells no page of the site
 * from another. */
static void put_telling_words(sheet *out, const lp_stems *said, const lp_page_summary *source)
{
    float all = 1e-6F, in_headings = 0, in_prose = 0, most = 0;
    uint32_t most_telling = 0;
    for (unsigned i = 0; i < said->count; i++) {
        uint32_t term = lp_page_summary_term(out->target, said->words[i]);
        float weight = lp_word_weight(out->word_weights, said->words[i]);
        weight *=
            weight / (float)(3 + (lp_page_summary_term(source, said->words[i]) & LP_TERM_COUNT));
        all += weight;
        in_headings += term & IN_HEADINGS ? weight : 0;
        in_prose += term & (LP_TERM_PROSE | LP_TERM_HEADING) ? weight : 0;
        most_telling = weight > most ? term : most_telling;
        most = MAX(most, weight);
    }
    put(out, in_headings / all);
    put(out, in_prose / all);
    put(out, (most_telling & IN_HEADINGS) != 0);
    put(out, most_telling & LP_TERM_PROSE ? scaled(most_telling & LP_TERM_COUNT) : 0);
}

static void put_scripts(sheet *out, const lp_stems *said)
{
    const lp_page_counts *counts = &out->target->counts;
    bool link_unspaced = false;
    for (unsigned i = 0; i < said->count; i++)
        link_unspaced |= (said->words[i] & LP_WORD_UNSPACED) != 0;
    float page =
        (float)counts->unspaced_words / (float)(counts->prose_words + counts->listed_words + 1);
    note(out, link_unspaced ? MAX(0, 1 - 10 * page) : said->count > 1 ? page : page / 2);
}

/* Finds a word inside a compound: the share of the link's runs of four letters that `text` has. */
static void put_spelling(sheet *out, const char *said, const char *text, size_t length)
{
    unsigned all = 0, found = 0;
    g_autofree char *link = g_ascii_strdown(said, (gssize)strnlen(said, HEADLINE_BYTES));
    g_autofree char *page = g_ascii_strdown(text, (gssize)length);
    for (const char *at = link; *at; at++) {
        if (strspn(at, "abcdefghijklmnopqrstuvwxyz") < 4)
            continue;
        all++;
        found += memmem(page, length, at, 4) != NULL;
    }
    put(out, (float)found / (float)MAX(all, 1));
}

static void put_promise(sheet *out, const lp_expectation *expectation, const lp_link_pair *pair)
{
    const lp_stems *said = &expectation->words;
    put_scripts(out, said);
    put_spelling(out, expectation->text, lp_main_heading(out->target),
                 strlen(lp_main_heading(out->target)));
    put_spelling(out, expectation->text, pair->section, cut(pair->section, LP_OPENING_BYTES - 4));
    put_spelling(out, expectation->text, out->target->lead, strlen(out->target->lead));
    note(out, expectation->kind == LP_EXPECT_TOPIC);
    note(out, expectation->kind == LP_EXPECT_NUMBER);
    note(out, expectation->kind == LP_EXPECT_NAVIGATION);
    note(out, expectation->text != pair->link->words);
    note(out, pair->link->in_code);
    note(out, pair->link->alone);
    put_agreement(out, said);
    put_in_phrase(out, said, &out->heading);
    put_in_phrase(out, said, &out->headline);
    put_in_phrase(out, said, &out->lead);
    put_in_page(out, said, LP_TERM_TITLE);
    note(out, lp_share_in_page(out->word_weights, said, out->target, LP_ANYWHERE));
    put_telling_words(out, said, pair->source);
    put_word_by_word(out, said);

    lp_stems own_title, particular = *said;
    lp_stems_set(&own_title, pair->source->title);
    leave_out(&particular, &own_title, 0);
    note(out, lp_share_in_phrase(out->word_weights, said, &own_title));
    put_in_page(out, &particular, IN_HEADINGS);
    note(out, lp_share_in_phrase(out->word_weights, &out->heading, &own_title));
    put_agreement(out, &expectation->aside);
}

static void put_address(sheet *out, const lp_expectation *expectation, const lp_link_pair *pair)
{
    g_autofree char *fragment = lp_url_decode(lp_url_fragment(pair->address));
    lp_stems words;
    set_page_name(&words, pair->address);
    put_agreement(out, &words);
    put_in_phrase(out, &words, &out->heading);
    note(out, lp_share_in_phrase(out->word_weights, &expectation->words, &words));
    lp_stems_set(&words, fragment);
    leave_out(&words, NULL, LP_WORD_OPAQUE);
    put_agreement(out, &words);
    note(out, lp_share_in_phrase(out->word_weights, &expectation->words, &words));
    note(out, *fragment != '\0');
    put(out, pair->links_back);
}

static void put_surroundings(sheet *out, const lp_link_pair *pair)
{
    const lp_link *link = pair->link;
    const char *text = link->source->summary->text;
    lp_stems context, before;
    set_start(&before, text + link->context_start, link->start - link->context_start);
    unsigned kept = MIN(before.count, LP_MOST_STEMS / 2);
    memcpy(context.words, before.words + before.count - kept, kept * sizeof *context.words);
    context.count = kept;
    lp_stems_add(&context, text + link->end, link->context_end - link->end);
    put_agreement(out, &context);
    lp_stems_set(&before, link->heading);
    put_in_page(out, &before, LP_TERM_PROSE | LP_TERM_HEADING);
    put_in_page(out, lp_keywords(out->word_weights, pair->source), LP_TERM_PROSE | LP_TERM_HEADING);
    put(out, lp_share_in_page(out->word_weights, lp_keywords(out->word_weights, pair->target),
                              pair->source, LP_TERM_COUNT));
}

static lp_word leading_number(const lp_stems *phrase)
{
    for (unsigned i = 0; i < MIN(phrase->count, 2); i++)
        if (phrase->words[i] & LP_WORD_NUMBER)
            return phrase->words[i];
    return 0;
}

/* Neighbours in a book name each other, in a menu or beside an arrow. */
static void put_mention(sheet *out, const char *text, const lp_page_summary *other)
{
    lp_stems heading, others_title;
    lp_stems_set(&heading, text);
    lp_word number = leading_number(&heading);
    put(out, !(number & LP_WORD_WHOLE) ? 0 : lp_page_summary_term(other, number) ? 1 : -1);
    put(out, lp_page_summary_term(other, lp_text_digest(text, strlen(text))) != 0);
    lp_stems_set(&others_title, other->title);
    leave_out(&heading, &others_title, 0);
    put(out, lp_share_in_page(out->word_weights, &heading, other, LP_ANYWHERE));
    note(out, scaled(4 * lp_stems_weight(out->word_weights, &heading)));
}

/* A page that has the link's very text as a heading is its target; one that has it as a link is
 * more likely a list that leads there. */
static void put_names(sheet *out, const lp_expectation *expectation, const lp_link_pair *pair)
{
    uint32_t term = lp_page_summary_term(
        out->target, lp_text_digest(expectation->text, strlen(expectation->text)));
    note(out, term != 0);
    put(out, (term & LP_TERM_HEADING) != 0);
    note(out, (term & LP_TERM_LISTED) != 0);
    lp_stems said, title;
    lp_stems_set(&said, expectation->text);
    lp_word number = leading_number(&said);
    put(out, !number ? 0
             : number == leading_number(&out->heading) || number == leading_number(&out->headline)
                 ? 1
                 : -1);
    note(out, number && leading_number(&out->heading));
    set_particular_title(&title, pair);
    put_in_phrase(out, &title, &said);
    put_in_phrase(out, &said, &title);
    note(out, title.count == 0);
    put_in_phrase(out, &said, &out->heading);
    put_in_page(out, &said, LP_TERM_PROSE | LP_TERM_HEADING);
    bool leads_on = expectation->kind > LP_EXPECT_CATEGORY;
    put_mention(out, leads_on ? lp_main_heading(out->target) : "", pair->source);
    put_mention(out, leads_on ? lp_main_heading(pair->source) : "", out->target);
}

static long chapter_of(const lp_page_summary *page)
{
    const char *heading = lp_main_heading(page);
    size_t start = strcspn(heading, "0123456789");
    return start <= strlen("Chapter ") ? strtol(heading + start, NULL, 10) : 0;
}

/* "Next" and "Up" stay in the chapter or enter the one beside it. */
static void put_chapters(sheet *out, const lp_link_pair *pair)
{
    long from = chapter_of(pair->source), to = chapter_of(pair->target);
    put(out, !from || !to ? 0 : from == to ? 1 : labs(from - to) == 1 ? 0.5F : -1);
    note(out, from > 0);
    note(out, to > 0);
}

bool lp_sounds_like_front_page(const lp_page_summary *page)
{
    lp_stems words, heading;
    lp_stems_set(&words, "home homepage welcome documentation docs manual handbook guide contents "
                         "首页 主页 文档 手册 指南 首頁 手冊");
    lp_stems_set(&heading, lp_main_heading(page));
    unsigned before = heading.count;
    leave_out(&heading, &words, 0);
    return heading.count < before;
}

static float listed_share(const lp_page_summary *page)
{
    const lp_page_counts *counts = &page->counts;
    return (float)counts->listed_words / (float)(counts->listed_words + counts->prose_words + 1);
}

void lp_word_evidence(const lp_word_weights *word_weights, const lp_expectation *expectation,
                      const lp_link_pair *pair, float features[LP_WORD_FEATURES])
{
    const lp_page_summary *target = pair->target;
    sheet out;
    out.word_weights = word_weights;
    out.target = target;
    out.support = features;
    out.circumstances = features + LP_WORD_FEATURES;
    lp_stems_set(&out.heading, lp_main_heading(target));
    lp_stems_set(&out.lead, target->lead);
    set_start(&out.headline, pair->section, first_line(pair->section, HEADLINE_BYTES));
    set_start(&out.opening, pair->section, cut(pair->section, LP_OPENING_BYTES - 4));
    put_promise(&out, expectation, pair);
    put_address(&out, expectation, pair);
    put_surroundings(&out, pair);
    put_names(&out, expectation, pair);
    const lp_page_counts *counts = &target->counts;
    note(&out, scaled(counts->prose_words / 16.0));
    note(&out, scaled(counts->listed_words / 16.0));
    note(&out, scaled(counts->headings));
    note(&out, listed_share(target));
    note(&out, lp_sounds_like_front_page(target));
    note(&out, lp_page_summary_term(pair->source,
                                    lp_text_digest(target->title, strlen(target->title))) != 0);
    note(&out, listed_share(pair->source));
    note(&out, lp_share_in_page(word_weights, &expectation->words, target, LP_TERM_LISTED));
    put_chapters(&out, pair);
    put_in_page(&out, &expectation->words, LP_TERM_PROSE);
    note(&out, pair->link->in_chrome);
    note(&out, !*target->heading);
    note(&out, expectation->kind == LP_EXPECT_CATEGORY);
    note(&out, expectation->kind == LP_EXPECT_NOTHING);
    g_assert(out.support == features + LP_SUPPORT_FEATURES && out.support == out.circumstances);
}
