#include "links/doubt.h"

#include "links/url.h"

#include <math.h>

/* Unrelated texts seldom have a higher cosine. Above it, each 0.1 about triples a link's odds. */
#define CHANCE_COSINE 0.35F
#define COSINE_WEIGHT 11
enum { EXTRA_CAUTION = 15, MOST_CAUTION = 200, LEAST_CONTEXT_BYTES = 60 };

bool lp_is_in_sentence(const lp_link *link)
{
    return !link->alone && link->words[strspn(link->words, "[]() 0123456789")] &&
           link->context_end - link->context_start >= LEAST_CONTEXT_BYTES;
}

static bool says_any(const lp_promise *promise, const char *words)
{
    lp_stems listed;
    lp_stems_set(&listed, words);
    for (unsigned i = 0; i < promise->words.count; i++)
        if (lp_stems_has(&listed, promise->words.words[i]))
            return true;
    return false;
}

static bool leads_up(const lp_promise *promise, const lp_summary *target)
{
    return promise->kind == LP_PROMISE_NAVIGATION &&
           says_any(promise,
                    "home up top start main index contents toc parent 起始 首页 主页 目录 一级") &&
           (target->counts.listed_words > target->counts.prose_words ||
            lp_sounds_like_front_page(target));
}

/* Authors word links loosely far more often than they mistake a page, so a page that is in place
 * needs stronger evidence. So does a repeated link, where a false alarm sounds on every page. */
static float caution_for(const lp_glossary *glossary, const lp_promise *promise,
                         const lp_link_pair *pair, unsigned repeats)
{
    const lp_link *link = pair->link;
    bool in_place = lp_is_in_place(glossary, pair);
    if (promise->kind == LP_PROMISE_CATEGORY || lp_has_named_section(pair) ||
        lp_fits_title(glossary, promise, pair) || leads_up(promise, pair->target) ||
        (in_place && lp_is_identifier(promise->text)))
        return INFINITY;
    /* These say too little to rule out any page of another site. */
    if (promise->kind != LP_PROMISE_TOPIC &&
        !lp_url_same_origin(lp_document_url(link->source), link->address))
        return INFINITY;
    if (promise->kind == LP_PROMISE_NOTHING && !lp_is_in_sentence(link))
        return repeats == 1 && !in_place &&
                       says_any(promise, "documentation docs manual reference source")
                   ? EXTRA_CAUTION
                   : INFINITY;
    return (float)MIN(repeats * (in_place ? EXTRA_CAUTION : 1), MOST_CAUTION);
}

lp_link_doubt lp_link_doubt_of(const lp_glossary *glossary, const lp_promise *promise,
                               const lp_link_pair *pair, const float *features, unsigned repeats)
{
    return (lp_link_doubt){.meaning = {.pair = *pair, .said = promise->text},
                           .kind = promise->kind,
                           .caution = caution_for(glossary, promise, pair, repeats),
                           .translated =
                               features[LP_SCRIPTS_DIFFER] > 0.5F && !pair->link->in_code};
}

/* A name in code has no paraphrase. */
bool lp_needs_encoder(const lp_link_doubt *doubt)
{
    return doubt->word_score < LP_PASSING_SCORE && doubt->kind <= LP_PROMISE_CATEGORY &&
           !doubt->meaning.pair.link->in_code;
}

/* The encoder can only speak for a link: it finds the paraphrase that shares no word. */
float lp_doubt_score(const lp_link_doubt *doubt)
{
    float odds =
        doubt->word_score * expf(COSINE_WEIGHT * fmaxf(doubt->meaning.cosine - CHANCE_COSINE, 0));
    return odds / (odds + 1 - doubt->word_score);
}

bool lp_is_drift(const lp_link_doubt *doubt, float threshold, bool with_encoder)
{
    if (doubt->translated && doubt->kind == LP_PROMISE_TOPIC &&
        !(with_encoder && doubt->meaning.cosine < CHANCE_COSINE))
        return false;
    return (with_encoder ? lp_doubt_score(doubt) : doubt->word_score) < threshold / doubt->caution;
}
