/* Features of the two elements themselves. */
#include "match/features/features.h"
#include "match/features/terms.h"

#include <math.h>
#include <stdlib.h>
#include <string.h>

#define FEATURE_NAME(name, direction) #name,
#define FEATURE_DIRECTION(name, direction) direction,
const char *const lp_feature_names[] = {LP_ALL_FEATURES(FEATURE_NAME)};
const int lp_feature_directions[] = {LP_ALL_FEATURES(FEATURE_DIRECTION)};

G_STATIC_ASSERT((int)LP_F_name == LP_NAME && (int)LP_F_serial == LP_SERIAL);

enum { MAX_CAPTION_WORDS = 8, FELLOW_REACH = 60 };

/* What is inside a link has that link's address. */
static const lp_element *link_of(const lp_element *element)
{
    return element->control ? element->control : element;
}

static bool differ_only_in_digits(const lp_phrase *left, const lp_phrase *right)
{
    const char *a = left->text, *b = right->text;
    for (;; a++, b++) {
        a += strspn(a, "0123456789 ");
        b += strspn(b, "0123456789 ");
        if (*a != *b || !*a)
            return *a == *b && left != right;
    }
}

static float same_last_word(const lp_phrase *a, const lp_phrase *b)
{
    if (!a || !b)
        return NAN;
    const char *left = strrchr(a->text, ' '), *right = strrchr(b->text, ' ');
    return strcmp(left ? left + 1 : a->text, right ? right + 1 : b->text) == 0;
}

/* How much of what identifies `from` in code appears anywhere in `to`. */
static float code_kept(const lp_lexicon *lexicon, const lp_element *from, const lp_element *to)
{
    static const lp_trait telling[] = {LP_TEST_ID, LP_ID, LP_FIELD, LP_HREF, LP_SOURCE, LP_INNER};
    float best = NAN;
    for (size_t i = 0; i < G_N_ELEMENTS(telling); i++)
        best = fmaxf(
            best, lp_phrase_kept_by(lexicon, from->traits[telling[i]], to->traits, LP_OWN_TRAITS));
    return best;
}

static void add_words(const lp_lexicon *lexicon, const lp_element *old, const lp_element *new,
                      float *row)
{
    const lp_phrase *before = old->traits[LP_NAME], *after = new->traits[LP_NAME];
    bool are_named = before && after;
    row[LP_F_name_kept] = lp_phrase_kept(lexicon, before, after);
    row[LP_F_name_explained] = lp_phrase_kept(lexicon, after, before);
    row[LP_F_name_within] =
        are_named ? (float)(lp_phrase_holds(before, after) || lp_phrase_holds(after, before)) : NAN;
    row[LP_F_name_in_code] = lp_phrase_kept_by(lexicon, before, new->traits, LP_WORDS + 1);
    row[LP_F_code_in_name] = lp_phrase_kept_by(lexicon, after, old->traits, LP_WORDS + 1);
    row[LP_F_code_kept] = code_kept(lexicon, old, new);
    row[LP_F_code_explained] = code_kept(lexicon, new, old);
    const lp_phrase *old_href = link_of(old)->traits[LP_HREF];
    const lp_phrase *new_href = link_of(new)->traits[LP_HREF];
    row[LP_F_href_kept] = fmaxf(lp_phrase_kept(lexicon, old_href, new_href),
                                lp_phrase_kept(lexicon, new_href, old_href));
    row[LP_F_href_tail] = same_last_word(old_href, new_href);
    row[LP_F_class_kept] =
        lp_phrase_kept_by(lexicon, old->traits[LP_CLASS], new->traits, LP_OWN_TRAITS);
    row[LP_F_only_digits_differ] = are_named && differ_only_in_digits(before, after);
    row[LP_F_old_name_words] = before ? (float)MIN(before->word_count, MAX_CAPTION_WORDS) : 0;
    row[LP_F_new_name_words] = after ? (float)MIN(after->word_count, MAX_CAPTION_WORDS) : 0;
}

static void add_senses(const lp_element *old, const lp_element *new, float *row)
{
    row[LP_F_senses_kept] = lp_phrase_senses_kept(old->traits[LP_NAME], new->traits[LP_NAME]);
    row[LP_F_senses_explained] = lp_phrase_senses_kept(new->traits[LP_NAME], old->traits[LP_NAME]);
    row[LP_F_senses_within] = fmaxf(row[LP_F_senses_kept], row[LP_F_senses_explained]);
    lp_shared_terms shared = lp_terms_compare(&old->terms, &new->terms);
    row[LP_F_terms] = shared.cosine;
    row[LP_F_terms_kept] = shared.kept;
    row[LP_F_terms_explained] = shared.explained;
    row[LP_F_rarest_term] = shared.rarest;
    row[LP_F_href_path] =
        lp_phrase_spelling(link_of(old)->traits[LP_PATH], link_of(new)->traits[LP_PATH]);
}

static bool has_sense(const lp_phrase *phrase, uint32_t sense)
{
    for (unsigned i = 0; i < phrase->sense_count; i++)
        if (phrase->senses[i] == sense)
            return true;
    return false;
}

/* Whether some sense is in both `a` and `b`, and in neither of their counterparts. */
static bool share_own_sense(const lp_phrase *a, const lp_phrase *not_a, const lp_phrase *b,
                            const lp_phrase *not_b)
{
    for (unsigned i = 0; i < a->sense_count; i++)
        if (has_sense(b, a->senses[i]) && !has_sense(not_a, a->senses[i]) &&
            !has_sense(not_b, a->senses[i]))
            return true;
    return false;
}

static bool is_caption(const lp_phrase *name)
{
    return name && name->has_letter && name->word_count <= MAX_CAPTION_WORDS;
}

/* Whether another text of the page traded the same word for the same other, as when "Projects" and
 * "New project" become "Boards" and "New board". */
static float renamed_alike(const lp_alignment *alignment, const lp_element *old,
                           const lp_element *new)
{
    const lp_phrase *before = old->traits[LP_NAME], *after = new->traits[LP_NAME];
    if (before == after || !is_caption(before) || !is_caption(after) || alignment->old->is_sparse ||
        lp_profile_holders(alignment->new, LP_NAME, before) > 0 ||
        lp_profile_holders(alignment->old, LP_NAME, after) > 0)
        return NAN;
    for (int i = 1; i < alignment->old->count; i++) {
        const lp_element *at = &alignment->old->elements[i];
        const lp_element *partner = alignment->old_pairings[i].partner;
        if (!partner || at->role == LP_ROLE_UNSEEN || at->label || at == old->label)
            continue;
        const lp_phrase *was = at->traits[LP_NAME], *is = partner->traits[LP_NAME];
        if (was != is && was != before && is != after && is_caption(was) && is_caption(is) &&
            !lp_element_contains(at, old) && !lp_element_contains(old, at) &&
            at->end_run - at->first_run <= 1 && share_own_sense(before, after, was, is) &&
            share_own_sense(after, before, is, was))
            return 1;
    }
    return 0;
}

/* The nearest element of the same sort in this direction: the next link of a menu, say. */
static const lp_element *fellow_of(const lp_profile *profile, const lp_element *element, int step)
{
    ptrdiff_t start = element - profile->elements;
    for (ptrdiff_t i = start + step; i > 0 && i < profile->count && labs(i - start) < FELLOW_REACH;
         i += step)
        if (profile->elements[i].path == element->path)
            return &profile->elements[i];
    return NULL;
}

/* "Store card" is like "Business card" only in the word that all its fellows have. */
static void add_own_words(const lp_profile *profile, const lp_element *old, const lp_element *new,
                          float *row)
{
    row[LP_F_own_words_kept] = row[LP_F_own_code_kept] = NAN;
    for (int step = -1; step <= 1; step += 2) {
        const lp_element *fellow = fellow_of(profile, old, step);
        float code = NAN;
        for (lp_trait trait = LP_TEST_ID; trait <= LP_SOURCE; trait++)
            code = fmaxf(code, lp_phrase_own_kept(old->traits[trait],
                                                  fellow ? fellow->traits[trait] : NULL,
                                                  new->traits[trait]));
        float words = lp_phrase_own_kept(
            old->traits[LP_NAME], fellow ? fellow->traits[LP_NAME] : NULL, new->traits[LP_NAME]);
        row[LP_F_own_words_kept] = fminf(row[LP_F_own_words_kept], words);
        row[LP_F_own_code_kept] = fminf(row[LP_F_own_code_kept], code);
    }
}

static float rarity(const lp_alignment *alignment, const lp_element *old, const lp_element *new,
                    lp_trait trait)
{
    const lp_phrase *value = old->traits[trait];
    if (!value || value != new->traits[trait])
        return 0;
    int before = lp_profile_holders(alignment->old, trait, value);
    int after = lp_profile_holders(alignment->new, trait, value);
    return 1 / (float)MAX(1, MAX(before, after));
}

static void add_rarity(const lp_alignment *alignment, const lp_element *old, const lp_element *new,
                       float *row)
{
    row[LP_F_name_rarity] = rarity(alignment, old, new, LP_NAME);
    row[LP_F_class_rarity] = rarity(alignment, old, new, LP_CLASS);
    row[LP_F_inner_rarity] = rarity(alignment, old, new, LP_INNER);
    row[LP_F_tag_rarity] = rarity(alignment, old, new, LP_TAG);
    row[LP_F_identifier_rarity] = 0;
    for (lp_trait trait = LP_TEST_ID; trait <= LP_FIELD; trait++)
        row[LP_F_identifier_rarity] =
            MAX(row[LP_F_identifier_rarity], rarity(alignment, old, new, trait));
    for (int i = LP_F_identifiers_equal; i <= LP_F_candidate_lived_elsewhere; i++)
        row[i] = 0;
    for (lp_trait trait = LP_NAME; trait <= LP_SOURCE; trait++) {
        const lp_phrase *before = old->traits[trait], *after = new->traits[trait];
        row[LP_F_identifiers_equal] += before && before == after;
        row[LP_F_identifiers_unequal] += before && after && before != after;
        row[LP_F_traits_lost] += before && !after;
        row[LP_F_traits_gained] += !before && after;
        if (before == after)
            continue;
        row[LP_F_target_lives_elsewhere] +=
            before && lp_profile_holders(alignment->new, trait, before) >=
                          lp_profile_holders(alignment->old, trait, before);
        row[LP_F_candidate_lived_elsewhere] +=
            after && lp_profile_holders(alignment->old, trait, after) >=
                         lp_profile_holders(alignment->new, trait, after);
    }
    int copies = lp_profile_holders(alignment->old, LP_NAME, old->traits[LP_NAME]);
    int lost = copies - lp_profile_holders(alignment->new, LP_NAME, old->traits[LP_NAME]);
    bool is_known = !alignment->old->is_sparse;
    row[LP_F_old_name_copies] = is_known ? (float)MIN(copies, 4) : NAN;
    row[LP_F_name_copies_lost] =
        is_known && row[LP_F_name_rarity] > 0 ? (float)CLAMP(lost, -2, 2) : NAN;
}

/* The links to one address, and those of them that no name of the other page accounts for. */
typedef struct {
    int all, open;
} link_count;

static link_count count_links(const lp_profile *profile, const lp_pairing *pairings,
                              const lp_element *link)
{
    link_count count = {0};
    for (int i = 0; i < profile->count; i++) {
        const lp_element *at = &profile->elements[i], *partner = pairings[i].partner;
        if (at->traits[LP_PATH] != link->traits[LP_PATH])
            continue;
        count.all++;
        count.open += at == link || !partner || partner->traits[LP_NAME] != at->traits[LP_NAME];
    }
    return count;
}

/* A reworded link is known by its address, unless other links explain that. */
static void add_address(const lp_alignment *alignment, const lp_element *old, const lp_element *new,
                        float *row)
{
    old = link_of(old);
    new = link_of(new);
    row[LP_F_href_rarity] = rarity(alignment, old, new, LP_HREF);
    row[LP_F_address_rarity] = old->traits[LP_PATH] && new->traits[LP_PATH] ? 0 : NAN;
    row[LP_F_address_copies_lost] = NAN;
    if (!old->traits[LP_PATH] || old->traits[LP_PATH] != new->traits[LP_PATH])
        return;
    link_count before = count_links(alignment->old, alignment->old_pairings, old);
    link_count after = count_links(alignment->new, alignment->new_pairings, new);
    row[LP_F_address_rarity] = 1 / (float)MAX(before.open, after.open);
    if (!alignment->old->is_sparse)
        row[LP_F_address_copies_lost] = (float)CLAMP(before.all - after.all, -2, 2);
}

typedef enum { CONTAINER, TEXT, PICTURE, ACTION, FIELD } kind;

static kind kind_of(const lp_element *element)
{
    if (lp_role_is_control(element->role))
        return lp_role_is_field(element->role) ? FIELD : ACTION;
    if (element->end_run - element->first_run > 2)
        return CONTAINER;
    return element->traits[LP_WORDS] ? TEXT : PICTURE;
}

/* A control that no longer wraps its caption stands for that wrapper. */
static bool lost_wrapper(const lp_element *old, const lp_element *new)
{
    if (!lp_element_is_inner_caption(old) || new->control != new)
        return false;
    for (int i = 1; i < new->size; i++)
        if (new[i].first_run < new[i].end_run)
            return false;
    return true;
}

static void add_kind(const lp_element *old, const lp_element *new, float *row)
{
    old = lost_wrapper(old, new) ? old->control : old;
    row[LP_F_same_tag] = old->traits[LP_TAG] == new->traits[LP_TAG];
    row[LP_F_same_role] = (float)(old->role == new->role) + (float)lp_roles_agree(old, new);
    row[LP_F_both_submit] =
        old->submits || new->submits ? (float)(old->submits == new->submits) : NAN;
    row[LP_F_role_fit] =
        (float)(kind_of(old) == kind_of(new)) + (float)(!old->control == !new->control);
    row[LP_F_target_kind] = (float)kind_of(old);
    row[LP_F_candidate_kind] = (float)kind_of(new);
    row[LP_F_candidate_wraps] = 0;
    for (int i = 1; i < MIN(new->size, MAX_CAPTION_WORDS); i++)
        if (new[i].first_run == new->first_run &&new[i].end_run == new->end_run)
            row[LP_F_candidate_wraps] = 1;
    row[LP_F_same_visibility] = 1 - fabsf(old->visibility - new->visibility);
    row[LP_F_same_shape] = old->shape == new->shape;
    row[LP_F_size_ratio] = (float)MIN(old->size, new->size) / (float)MAX(old->size, new->size);
}

void lp_features_of_traits(const lp_alignment *alignment, const lp_element *old,
                           const lp_element *new, float *row)
{
    for (lp_trait trait = 0; trait < LP_OWN_TRAITS; trait++)
        row[trait] = lp_phrase_spelling(old->traits[trait], new->traits[trait]);
    add_words(alignment->lexicon, old, new, row);
    add_senses(old, new, row);
    row[LP_F_renamed_alike] = renamed_alike(alignment, old, new);
    add_rarity(alignment, old, new, row);
    add_address(alignment, old, new, row);
    add_own_words(alignment->old, old, new, row);
    add_kind(old, new, row);

    if (alignment->old->is_sparse)
        row[LP_F_same_shape] = row[LP_F_size_ratio] = NAN;
}
