#include "links/drift/drift_rules.h"

#include "base/text.h"
#include "links/content/page_language.h"
#include "text/url.h"

#include <math.h>

/* Unrelated texts seldom have a higher cosine. Above it, each 0.1 about triples a link's odds. */
#define CHANCE_COSINE 0.35F
#define COSINE_WEIGHT 11
/* Documentation seldom paraphrases, so the network is too sure of a link that shares no word. */
#define PHRASE_SCORE 0.15F
#define HOPELESS_SCORE 2e-4F /* no cosine lifts it to the threshold */
enum { EXTRA_CAUTION = 15, MENU_REPEATS = 4, LEAST_CONTEXT_BYTES = 60 };

bool lp_is_in_sentence(const lp_link *link)
{
    return !link->alone && link->words[strspn(link->words, "[]() 0123456789")] &&
           link->context_end - link->context_start >= LEAST_CONTEXT_BYTES;
}

static bool says_any(const lp_expectation *expectation, const char *words)
{
    lp_stems listed;
    lp_stems_set(&listed, words);
    for (unsigned i = 0; i < expectation->words.count; i++)
        if (lp_stems_has(&listed, expectation->words.words[i]))
            return true;
    return false;
}

static bool leads_up(const lp_expectation *expectation, const lp_page_summary *target)
{
    return expectation->kind == LP_EXPECT_NAVIGATION &&
           says_any(expectation,
                    "home up top start main index contents toc parent 起始 首页 主页 目录 "
                    "一级 anfang accueil sommaire inicio ホーム") &&
           (target->counts.listed_words > target->counts.prose_words ||
            lp_sounds_like_front_page(target));
}

static bool languages_differ(const lp_link_pair *pair)
{
    unsigned from = lp_page_summary_language(pair->source),
             to = lp_page_summary_language(pair->target);
    return from != to && from != LP_UNKNOWN_LANGUAGE && to != LP_UNKNOWN_LANGUAGE;
}

/* The network and the word weights know English and Chinese. */
static bool is_untrained_language(const lp_expectation *expectation, const lp_page_summary *source)
{
    for (const char *at = expectation->text; *at; at = g_utf8_next_char(at)) {
        GUnicodeScript script = g_unichar_get_script(g_utf8_get_char(at));
        if (script > G_UNICODE_SCRIPT_INHERITED && script != G_UNICODE_SCRIPT_LATIN &&
            script != G_UNICODE_SCRIPT_HAN)
            return true;
    }
    return lp_page_summary_language(source) > LP_ENGLISH;
}

static bool is_index(const char *address)
{
    g_autofree char *path = g_strndup(address, strcspn(address, "?#"));
    g_autofree char *name = g_path_get_basename(path);
    return g_str_has_prefix(name, "index.");
}

static bool is_page_name(const char *text, const char *address)
{
    g_autofree char *name = lp_url_page_name(address);
    return lp_text_equal(text, name);
}

/* In "the list <a>is kept separately</a>" the topic stands before the link. */
static bool is_predicate(const char *text)
{
    g_autofree char *first = g_strndup(text, strcspn(text, " "));
    return lp_text_has_word("is are was were has have can may should must will", first);
}

/* The kinds of link whose words are no guide to the page, however low they score. */
static bool is_beyond_words(const lp_word_weights *word_weights, const lp_expectation *expectation,
                            const lp_link_pair *pair, bool is_own_site)
{
    const lp_link *link = pair->link;
    bool is_foreign_step = link->is_step && expectation->kind == LP_EXPECT_TOPIC &&
                           expectation->text == link->words && !strchr(expectation->text, ' ');
    /* A site sends its readers to pages that are not translated yet. And a link with no topic says
     * too little to rule out any page of another site. */
    return (is_own_site ? languages_differ(pair) : expectation->kind != LP_EXPECT_TOPIC) ||
           is_foreign_step || expectation->kind == LP_EXPECT_CATEGORY ||
           lp_has_named_section(pair) || lp_fits_title(word_weights, expectation, pair) ||
           lp_all_share_a_word(word_weights, expectation, pair) ||
           leads_up(expectation, pair->target);
}

/* Authors word links loosely far more often than they mistake a page, so a page that is in place
 * needs stronger evidence. So does a repeated link, where a false alarm sounds on every page, and
 * one in a language that the network was not trained on. */
static float caution_for(const lp_word_weights *word_weights, const lp_expectation *expectation,
                         const lp_link_pair *pair, bool translated, unsigned repeats)
{
    const lp_link *link = pair->link;
    bool is_own_site = lp_url_same_origin(lp_document_url(link->source), link->address);
    bool in_menu = repeats >= MENU_REPEATS;
    bool in_place =
        lp_is_in_place(word_weights, pair) ||
        (in_menu && is_own_site && (lp_url_is_home(link->address) || is_index(link->address)));
    bool is_loose = is_predicate(expectation->text) ||
                    (!link->redirected && is_page_name(expectation->text, pair->address));
    bool untrained = is_untrained_language(expectation, pair->source);
    if (is_beyond_words(word_weights, expectation, pair, is_own_site) || is_loose ||
        (in_place && (in_menu || translated || untrained || lp_is_identifier(expectation->text))))
        return INFINITY;
    if (expectation->kind == LP_EXPECT_NOTHING && !lp_is_in_sentence(link))
        return repeats == 1 && !in_place &&
                       says_any(expectation, "documentation docs manual reference source")
                   ? EXTRA_CAUTION
                   : INFINITY;
    return (float)repeats * (in_place || untrained ? EXTRA_CAUTION : 1);
}

/* Single words, and any two headings in Chinese, are often near each other by chance. */
static bool is_phrase(const lp_expectation *expectation, bool translated)
{
    unsigned words = 0;
    bool unspaced = false;
    for (unsigned i = 0; i < expectation->words.count; i++) {
        words += !(expectation->words.words[i] & (LP_WORD_NUMBER | LP_WORD_WHOLE));
        unspaced |= (expectation->words.words[i] & LP_WORD_UNSPACED) != 0;
    }
    return expectation->kind == LP_EXPECT_TOPIC && words >= 2 &&
           (unspaced ? translated : strchr(expectation->text, ' ') != NULL);
}

lp_link_doubt lp_link_doubt_of(const lp_word_weights *word_weights,
                               const lp_expectation *expectation, const lp_link_pair *pair,
                               const float *features, unsigned repeats)
{
    bool translated =
        (features[LP_SCRIPTS_DIFFER] > 0.5F || languages_differ(pair)) && !pair->link->in_code;
    return (lp_link_doubt){.meaning = {.pair = *pair,
                                       .said = expectation->text,
                                       .is_phrase = is_phrase(expectation, translated)},
                           .kind = expectation->kind,
                           .caution =
                               caution_for(word_weights, expectation, pair, translated, repeats),
                           .translated = translated};
}

/* A name in code has no paraphrase. */
bool lp_needs_encoder(const lp_link_doubt *doubt)
{
    bool can_be_saved = doubt->meaning.is_phrase || doubt->translated ||
                        doubt->word_score * doubt->caution > HOPELESS_SCORE;
    return can_be_saved && doubt->word_score < LP_PASSING_SCORE &&
           doubt->kind <= LP_EXPECT_CATEGORY && !doubt->meaning.pair.link->in_code;
}

/* The encoder can only speak for a link: it finds the paraphrase that shares no word. */
float lp_doubt_score(const lp_link_doubt *doubt)
{
    float gain = expf(COSINE_WEIGHT * fmaxf(doubt->meaning.cosine - CHANCE_COSINE, 0));
    float score = doubt->meaning.is_phrase && gain > 1 ? fmaxf(doubt->word_score, PHRASE_SCORE)
                                                       : doubt->word_score;
    return score * gain / (score * gain + 1 - score);
}

bool lp_is_drift(const lp_link_doubt *doubt, float threshold, bool with_encoder)
{
    if (doubt->translated && doubt->kind == LP_EXPECT_TOPIC &&
        !(with_encoder && doubt->meaning.cosine < CHANCE_COSINE))
        return false;
    return (with_encoder ? lp_doubt_score(doubt) : doubt->word_score) < threshold / doubt->caution;
}
