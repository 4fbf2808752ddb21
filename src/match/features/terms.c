#include "match/features/terms.h"

#include <math.h>

enum { MAX_CAPTION_SENSES = 12, BUCKETS_AN_ELEMENT = 16 };

static const float trait_weights[LP_OWN_TRAITS] = {
    [LP_NAME] = 1,      [LP_TEST_ID] = 0.8F, [LP_ID] = 0.7F,     [LP_FIELD] = 0.7F,
    [LP_HREF] = 0.5F,   [LP_SOURCE] = 0.5F,  [LP_VALUE] = 0.5F,  [LP_HINT] = 0.8F,
    [LP_CLASS] = 0.5F,  [LP_TYPE] = 0.3F,    [LP_EXTRAS] = 0.3F, [LP_INNER] = 0.6F,
    [LP_DOMAIN] = 0.6F, [LP_SERIAL] = 0.4F};

/* How many units of a page have a sense, by its hash. */
typedef struct {
    int holders[2], last_unit;
} bucket;

typedef struct {
    bucket *buckets;
    uint32_t mask;
} census;

static bool is_worded(lp_trait trait)
{
    return trait == LP_NAME || trait == LP_HINT || trait == LP_VALUE;
}

/* A block's text and its descendants' code belong to the elements inside it. */
static const lp_phrase *source_of(const lp_element *element, lp_trait trait)
{
    const lp_phrase *phrase = element->traits[trait];
    bool is_block = element->end_run - element->first_run > 3;
    if (!phrase || element->role == LP_ROLE_UNSEEN || (trait == LP_INNER && is_block) ||
        (trait == LP_NAME &&
         ((is_block && !element->control) || phrase->sense_count > MAX_CAPTION_SENSES)))
        return NULL;
    return phrase;
}

static bucket *bucket_of(const census *counts, uint32_t sense)
{
    return &counts->buckets[sense >> 1 & counts->mask];
}

static void count_senses(const census *counts, const lp_profile *profile, int side)
{
    for (const lp_element *at = profile->elements; at < profile->elements + profile->count; at++) {
        int unit = 2 * (int)((at->control ? at->control : at)->unit - profile->elements) + side + 1;
        for (lp_trait trait = 0; trait < LP_OWN_TRAITS; trait++) {
            const lp_phrase *phrase = source_of(at, trait);
            for (unsigned i = 0; phrase && i < phrase->sense_count; i++) {
                bucket *count = bucket_of(counts, phrase->senses[i]);
                count->holders[side] += count->last_unit != unit;
                count->last_unit = unit;
            }
        }
    }
}

static void keep_if_telling(lp_terms *terms, uint32_t sense, float weight)
{
    unsigned at = 0, lightest = 0;
    for (; at < terms->count && terms->senses[at] != sense; at++)
        lightest = terms->weights[at] < terms->weights[lightest] ? at : lightest;
    if (at == LP_MAX_TERMS)
        at = lightest;
    terms->count += at == terms->count;
    if (weight > terms->weights[at]) {
        terms->senses[at] = sense;
        terms->weights[at] = weight;
    }
}

static void weigh(const census *counts, lp_element *element, int side)
{
    lp_terms found = {0};
    for (lp_trait trait = 0; trait < LP_OWN_TRAITS; trait++) {
        const lp_phrase *phrase = source_of(element, trait);
        for (unsigned i = 0; phrase && i < phrase->sense_count; i++) {
            if (phrase->senses[i] & LP_SLIGHT_SENSE && !is_worded(trait))
                continue;
            const int *holders = bucket_of(counts, phrase->senses[i])->holders;
            float weight = trait_weights[trait] / sqrtf((float)(1 + MAX(holders[0], holders[1])));
            keep_if_telling(&found, phrase->senses[i],
                            holders[!side] || is_worded(trait) ? weight : 0.35F * weight);
        }
    }
    lp_terms *terms = &element->terms;
    for (unsigned i = 0; i < found.count; i++) {
        unsigned place = 0;
        for (unsigned k = 0; k < found.count; k++)
            place += found.senses[k] < found.senses[i];
        terms->senses[place] = found.senses[i];
        terms->weights[place] = found.weights[i];
        terms->bits |= UINT64_C(1) << (found.senses[i] >> 26);
        terms->length += found.weights[i] * found.weights[i];
    }
    terms->count = found.count;
    terms->length = sqrtf(terms->length);
}

void lp_terms_weigh(const lp_profile *old, const lp_profile *new)
{
    size_t size = (size_t)1 << g_bit_storage((gulong)CLAMP(old->count + new->count, 1024, 1 << 16) *
                                             BUCKETS_AN_ELEMENT / 2);
    g_autofree bucket *buckets = g_new0(bucket, size);
    census counts = {buckets, (uint32_t)size - 1};
    const lp_profile *both[] = {old, new};
    for (int side = 0; side < 2; side++)
        count_senses(&counts, both[side], side);
    for (int side = 0; side < 2; side++)
        for (int i = 0; i < both[side]->count; i++)
            weigh(&counts, &both[side]->elements[i], side);
}

lp_shared_terms lp_terms_compare(const lp_terms *a, const lp_terms *b)
{
    if (a->count == 0 || b->count == 0)
        return (lp_shared_terms){NAN, NAN, NAN, NAN};
    lp_shared_terms shared = {0};
    for (unsigned i = 0, k = 0; i < a->count && k < b->count;) {
        uint32_t left = a->senses[i], right = b->senses[k];
        if (left == right) {
            shared.cosine += a->weights[i] * b->weights[k];
            shared.kept += a->weights[i] * a->weights[i];
            shared.explained += b->weights[k] * b->weights[k];
            shared.rarest = MAX(shared.rarest, (a->weights[i] + b->weights[k]) / 2);
        }
        i += left <= right;
        k += right <= left;
    }
    shared.cosine /= a->length * b->length;
    shared.kept /= a->length * a->length;
    shared.explained /= b->length * b->length;
    return shared;
}
