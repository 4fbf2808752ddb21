#include "match/features/alignment.h"

#include "match/features/terms.h"

#include <math.h>

enum { MAX_GROUP_PAIRS = 400, SAMPLED_DESCENDANTS = 48, WRAPPER_LEVELS = 4 };

static const float terms_weight = 3;

static const float trait_weights[LP_OWN_TRAITS] = {
    [LP_NAME] = 3,      [LP_TEST_ID] = 4,  [LP_ID] = 1.5F,     [LP_FIELD] = 2,     [LP_HREF] = 2,
    [LP_SOURCE] = 1,    [LP_VALUE] = 1,    [LP_HINT] = 0.7F,   [LP_CLASS] = 1,     [LP_TYPE] = 0.4F,
    [LP_EXTRAS] = 0.5F, [LP_INNER] = 0.6F, [LP_DOMAIN] = 0.5F, [LP_SERIAL] = 0.6F,
};

static bool is_action(lp_role role)
{
    return role == LP_ROLE_LINK || role == LP_ROLE_BUTTON;
}

bool lp_roles_agree(const lp_element *a, const lp_element *b)
{
    return a->role == b->role || (is_action(a->role) && is_action(b->role));
}

/* A field is not the label, heading or button that has the same words. */
static float role_discount(const lp_element *a, const lp_element *b)
{
    if (lp_role_is_field(a->role) != lp_role_is_field(b->role))
        return a->role == LP_ROLE_TEXTBOX || b->role == LP_ROLE_TEXTBOX ? 0.55F : 0.8F;
    return 1;
}

float lp_likeness(const lp_element *a, const lp_element *b)
{
    float sum = (a->traits[LP_TAG] == b->traits[LP_TAG] ? 0.6F : 0) + (a->role == b->role     ? 0.8F
                                                                       : lp_roles_agree(a, b) ? 0.6F
                                                                                              : 0);
    float total = 2;
    for (lp_trait trait = 0; trait < LP_OWN_TRAITS; trait++) {
        const lp_phrase *left = a->traits[trait], *right = b->traits[trait];
        if (left && right) {
            sum +=
                trait_weights[trait] * (left == right ? 1 : 0.8F * lp_phrase_spelling(left, right));
            total += trait_weights[trait];
        } else if (left || right) {
            total += 0.3F * trait_weights[trait];
        }
    }
    if (a->terms.count || b->terms.count) {
        sum += terms_weight * lp_terms_cosine(&a->terms, &b->terms);
        total += terms_weight;
    }
    return role_discount(a, b) * sum / total;
}

float lp_likeness_around(const lp_element *a, const lp_element *b)
{
    static const float weights[LP_TRAIT_COUNT] = {
        [LP_BEFORE] = 1,  [LP_AFTER] = 1,     [LP_HEADING] = 0.7F, [LP_REGION] = 1,
        [LP_ROW_KEY] = 2, [LP_COLUMN] = 1.5F, [LP_ANCHOR] = 0.4F,  [LP_ZONE] = 1};
    float sum = (a->path == b->path ? 0.5F : 0) + (a->place == b->place ? 0.15F : 0) + 1 -
                fabsf(a->visibility - b->visibility);
    float total = 1.65F, apart = fabsf(a->page_place - b->page_place);
    if (!isnan(apart) && !(a->row && b->row && a->row->has_fellow)) { /* rows change their order */
        sum += 1.5F * MAX(0, 1 - 2.5F * apart);
        total += 1.5F;
    }
    for (lp_trait trait = LP_BEFORE; trait <= LP_ZONE; trait++) {
        const lp_phrase *left = a->traits[trait], *right = b->traits[trait];
        if (left && right)
            sum += weights[trait] * (left == right ? 1 : 0.7F * lp_phrase_spelling(left, right));
        total += left && right ? weights[trait] : left || right ? 0.5F * weights[trait] : 0;
    }
    return sum / total;
}

const lp_element *lp_shown_copy(const lp_element *old, const lp_element *new)
{
    if (old->is_hidden || !new->is_hidden || old->twin_count > 1)
        return NULL;
    const lp_element *twins[] = {new->twin_before, new->twin_after};
    for (size_t i = 0; i < G_N_ELEMENTS(twins); i++)
        if (twins[i] && twins[i]->visibility == 1 &&
            lp_likeness(old, twins[i]) > lp_likeness(old, new) - 0.1F)
            return twins[i];
    return NULL;
}

static void pair(lp_alignment *alignment, const lp_element *old, const lp_element *new,
                 lp_ground ground)
{
    float likeness = lp_likeness(old, new);
    *lp_old_pairing(alignment, old) = (lp_pairing){new, ground, likeness};
    *lp_new_pairing(alignment, new) = (lp_pairing){old, ground, likeness};
}

/* An element's best offer so far, and the score of the next best. */
typedef struct {
    const lp_element *best;
    float score, second;
} choice;

typedef struct {
    lp_alignment *alignment;
    choice *old, *new; /* by element */
} ballot;

static void offer(choice *to, const lp_element *element, float score)
{
    if (element == to->best)
        return;
    if (score > to->score)
        *to = (choice){element, score, to->score};
    else
        to->second = MAX(to->second, score);
}

static void consider(const ballot *votes, const lp_element *old, const lp_element *new,
                     float least_likeness)
{
    float likeness = lp_likeness(old, new);
    if (likeness < least_likeness || lp_shown_copy(old, new))
        return;
    float score = likeness + 0.45F * lp_likeness_around(old, new);
    offer(&votes->old[old - votes->alignment->old->elements], new, score);
    offer(&votes->new[new - votes->alignment->new->elements], old, score);
}

/* Pairs the element with its choice, if that is clear and mutual. */
static void settle(const ballot *votes, const lp_element *old, lp_ground ground)
{
    const float lead = 0.02F;
    const choice *forth = &votes->old[old - votes->alignment->old->elements];
    if (!forth->best)
        return;
    const choice *back = &votes->new[forth->best - votes->alignment->new->elements];
    if (back->best == old && forth->score - forth->second > lead &&
        back->score - back->second > lead)
        pair(votes->alignment, old, forth->best, ground);
}

typedef struct {
    uint32_t key;
    bool is_new;
    const lp_element *element;
} posting;

static int compare_postings(const void *left, const void *right)
{
    const posting *a = left, *b = right;
    return a->key != b->key ? (a->key < b->key ? -1 : 1) : a->is_new - b->is_new;
}

static void post(GArray *postings, const lp_profile *profile, const lp_pairing *pairings,
                 bool is_new)
{
    for (const lp_element *at = profile->elements + 1; at < profile->elements + profile->count;
         at++)
        for (lp_trait trait = LP_NAME; trait <= LP_SERIAL;
             trait = trait == LP_SOURCE ? LP_SERIAL : trait + 1)
            if (at->traits[trait] && !pairings[at - profile->elements].partner &&
                !at->is_placeholder && at->role != LP_ROLE_UNSEEN)
                g_array_append_vals(
                    postings, &(posting){lp_hash_mix(at->traits[trait]->hash, trait), is_new, at},
                    1);
}

/* Only elements that share a rare trait are compared, which keeps this near linear. */
static void pair_by_traits(const ballot *votes, float least_likeness)
{
    const lp_profile *old = votes->alignment->old;
    g_autoptr(GArray) postings = g_array_new(false, false, sizeof(posting));
    post(postings, old, votes->alignment->old_pairings, false);
    post(postings, votes->alignment->new, votes->alignment->new_pairings, true);
    g_array_sort(postings, compare_postings);
    const posting *all = (const posting *)(void *)postings->data;
    for (size_t start = 0, end = 0; start < postings->len; start = end) {
        size_t middle = start;
        for (; end < postings->len && all[end].key == all[start].key; end++)
            middle += !all[end].is_new;
        if ((middle - start) * (end - middle) > MAX_GROUP_PAIRS)
            continue;
        for (size_t i = start; i < middle; i++)
            for (size_t k = middle; k < end; k++)
                consider(votes, all[i].element, all[k].element, least_likeness);
    }
    for (int i = 1; i < old->count; i++)
        settle(votes, &old->elements[i], LP_PAIRED_BY_TRAITS);
}

/* Of the paired descendants of `from`, the share whose partners are inside `to`. */
static float share_inside(const lp_pairing *pairings, const lp_element *from, const lp_element *to)
{
    int paired = 0, inside = 0;
    for (int i = 1; i < from->size; i += 1 + from->size / SAMPLED_DESCENDANTS) {
        paired += pairings[i].partner != NULL;
        inside += pairings[i].partner && lp_element_contains(to, pairings[i].partner);
    }
    return paired ? (float)inside / (float)paired : 0;
}

static void pair_by_contents(lp_alignment *alignment, const lp_element *old)
{
    const lp_element *best = NULL;
    float best_score = 0;
    int tried = 0;
    for (int i = 1; i < old->size && tried < 3; i++) {
        const lp_element *above = lp_old_pairing(alignment, old + i)->partner;
        if (!above)
            continue;
        tried++;
        i += old[i].size - 1;
        for (int level = 0; level < WRAPPER_LEVELS && (above = above->parent); level++) {
            if (lp_new_pairing(alignment, above)->partner)
                continue;
            float forth = share_inside(lp_old_pairing(alignment, old), old, above);
            float back = share_inside(lp_new_pairing(alignment, above), above, old);
            float score = forth + back + lp_likeness(old, above);
            if (forth > 0.5F && back > 0.5F && score > best_score) {
                best = above;
                best_score = score;
            }
        }
    }
    if (best)
        pair(alignment, old, best, LP_PAIRED_BY_CONTENTS);
}

static void gather_unpaired(GPtrArray *out, const lp_pairing *pairings, const lp_element *parent)
{
    g_ptr_array_set_size(out, 0);
    LP_EACH_CHILD_ELEMENT (parent, child) {
        if (!pairings[child - parent].partner && !child->is_placeholder)
            g_ptr_array_add(out, (void *)child);
    }
}

static bool are_same_kind(const lp_element *a, const lp_element *b)
{
    return a->role == b->role &&
           (a->role != LP_ROLE_NONE || a->traits[LP_TAG] == b->traits[LP_TAG]);
}

static void pair_children(const ballot *votes, const lp_element *old, const lp_element *new,
                          GPtrArray *olds, GPtrArray *news)
{
    lp_alignment *alignment = votes->alignment;
    gather_unpaired(olds, lp_old_pairing(alignment, old), old);
    gather_unpaired(news, lp_new_pairing(alignment, new), new);
    if ((size_t)olds->len * news->len <= MAX_GROUP_PAIRS) {
        for (guint i = 0; i < olds->len; i++)
            for (guint k = 0; k < news->len; k++)
                consider(votes, olds->pdata[i], news->pdata[k], 0.42F);
        for (guint i = 0; i < olds->len; i++)
            settle(votes, olds->pdata[i], LP_PAIRED_BY_SIBLINGS);
        gather_unpaired(olds, lp_old_pairing(alignment, old), old);
        gather_unpaired(news, lp_new_pairing(alignment, new), new);
    }
    for (guint i = 0; olds->len == news->len && i < olds->len; i++)
        if (are_same_kind(olds->pdata[i], news->pdata[i]))
            pair(alignment, olds->pdata[i], news->pdata[i], LP_PAIRED_BY_PLACE);
}

static float kept_share(const lp_alignment *alignment)
{
    int named = 0, kept = 0;
    for (int i = 1; i < alignment->old->count; i++) {
        const lp_element *element = &alignment->old->elements[i];
        if (element->traits[LP_NAME] && element->end_run - element->first_run <= 1) {
            named++;
            kept += alignment->old_pairings[i].ground >= LP_PAIRED_BY_SIBLINGS;
        }
    }
    return named ? (float)kept / (float)named : NAN;
}

static const char *language_of(const lp_page *page)
{
    lp_node root = LP_ROOT + 1;
    return root < page->count ? lp_page_attribute(page, root, "lang") : NULL;
}

lp_alignment *lp_alignment_new(const lp_page *old_page, lp_node old_root, const lp_page *new_page,
                               lp_node new_root)
{
    lp_alignment *alignment = g_new(lp_alignment, 1);
    alignment->lexicon = lp_lexicon_new_in(language_of(old_page));
    lp_profile *old = alignment->old = lp_profile_new(old_page, old_root, alignment->lexicon);
    lp_profile *new = alignment->new = lp_profile_new(new_page, new_root, alignment->lexicon);
    lp_lexicon_settle(alignment->lexicon);
    lp_terms_weigh(old, new);
    alignment->old_pairings = g_new0(lp_pairing, (size_t)old->count);
    alignment->new_pairings = g_new0(lp_pairing, (size_t) new->count);
    pair(alignment, old->elements, new->elements, LP_PAIRED_BY_CONTENTS);

    size_t choice_count = (size_t)old->count + (size_t) new->count;
    g_autofree choice *choices = g_new0(choice, choice_count);
    ballot votes = {alignment, choices, choices + old->count};
    pair_by_traits(&votes, 0.42F);
    for (int i = old->count - 1; i > 0; i--)
        if (!alignment->old_pairings[i].partner)
            pair_by_contents(alignment, &old->elements[i]);

    memset(choices, 0, choice_count * sizeof *choices);
    g_autoptr(GPtrArray) olds = g_ptr_array_new(), news = g_ptr_array_new();
    for (int i = 0; i < old->count; i++)
        if (alignment->old_pairings[i].partner)
            pair_children(&votes, &old->elements[i], alignment->old_pairings[i].partner, olds,
                          news);
    /* Of several copies of a link, the last one left on each page. */
    memset(choices, 0, choice_count * sizeof *choices);
    pair_by_traits(&votes, 0.6F);
    alignment->kept_share = kept_share(alignment);
    alignment->rebuilding = lp_rebuilding_new(old_page, new_page);
    return alignment;
}

void lp_alignment_free(lp_alignment *alignment)
{
    if (!alignment)
        return;
    lp_profile_free(alignment->old);
    lp_profile_free(alignment->new);
    lp_rebuilding_free(alignment->rebuilding);
    lp_lexicon_free(alignment->lexicon);
    g_free(alignment->old_pairings);
    g_free(alignment->new_pairings);
    g_free(alignment);
}
