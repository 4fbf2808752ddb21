#include "match/features/shortlist.h"

#include "base/text.h"
#include "match/features/meaning_features.h"
#include "match/features/terms.h"
#include "match/features/traits.h"

#include <math.h>

enum { RIVALS = 5, LEAST_SHORTLIST = 4 };

/* A candidate whose cheap score is this far behind the best has never won. */
static const float shortlist_range = 0.42F;

typedef struct {
    const lp_element *element;
    float score;
} scored;

lp_study *lp_study_new(const lp_page *old_page, lp_node old_root, const lp_page *new_page,
                       lp_node new_root)
{
    lp_study *study = g_new(lp_study, 1);
    study->alignment = lp_alignment_new(old_page, old_root, new_page, new_root);
    study->rivals = g_hash_table_new_full(NULL, NULL, NULL, g_free);
    study->meanings = g_hash_table_new_full(g_int64_hash, g_int64_equal, g_free, NULL);
    return study;
}

void lp_study_free(lp_study *study)
{
    if (!study)
        return;
    lp_alignment_free(study->alignment);
    g_hash_table_unref(study->rivals);
    g_hash_table_unref(study->meanings);
    g_free(study);
}

/* `best` starts zeroed, and stays ordered. */
static void keep_best(scored *best, int size, const lp_element *element, float score)
{
    int at = size;
    for (; at > 0 && (!best[at - 1].element || best[at - 1].score < score); at--)
        if (at < size)
            best[at] = best[at - 1];
    if (at < size)
        best[at] = (scored){element, score};
}

static float nearness(const lp_alignment *alignment, const lp_element *old, const lp_element *new)
{
    lp_rect a = alignment->old->page->nodes[old->node].rect;
    lp_rect b = alignment->new->page->nodes[new->node].rect;
    if (!(a.width > 0 && b.width > 0))
        return 0;
    float apart = fabsf(a.x - b.x) / 2 + fabsf(a.y - b.y) + fabsf(a.width - b.width) / 2 +
                  fabsf(a.height - b.height);
    return 1 / (1 + apart / 150);
}

/* The same in both directions, so that rivals can be compared with the target. */
static float resemblance(const lp_alignment *alignment, const lp_element *old,
                         const lp_element *new, float likeness)
{
    return 0.6F * likeness + 0.25F * lp_likeness_around(old, new) +
           (old->traits[LP_NAME] && new->traits[LP_NAME] ? 0.15F : 0.25F) *
               nearness(alignment, old, new);
}

static float most_resemblance(const lp_alignment *alignment, float likeness)
{
    bool has_layout = alignment->old->page->has_layout && alignment->new->page->has_layout;
    return 0.6F * likeness + (has_layout ? 0.5F : 0.25F);
}

static float pairing_bonus(const lp_alignment *alignment, const lp_element *old,
                           const lp_element *new)
{
    const lp_pairing *claim = lp_new_pairing(alignment, new);
    if (claim->partner == old)
        return 0.2F;
    if (claim->partner && !lp_element_overlaps(claim->partner, old))
        return claim->ground >= LP_PAIRED_BY_SIBLINGS ? -0.15F : -0.02F;
    return 0;
}

static bool is_hidden_copy(const lp_alignment *alignment, const lp_element *old,
                           const lp_element *new)
{
    const lp_element *shown = lp_shown_copy(old, new);
    return shown && pairing_bonus(alignment, old, shown) >= 0;
}

/* Values change and repeat, so a cell is known by its column, as long as the table has that. */
static bool is_in_other_column(const lp_element *old, const lp_element *new)
{
    const lp_phrase *column = old->traits[LP_COLUMN];
    if (!column || old->control || !new->traits[LP_COLUMN] || new->traits[LP_COLUMN] == column)
        return false;
    while (new->role != LP_ROLE_CELL)
        new = new->parent;
    LP_EACH_CHILD_ELEMENT (new->parent, cell)
        if (cell->traits[LP_COLUMN] == column)
            return true;
    return false;
}

/* A test enters a frame, and nothing else will do for that. */
static bool is_frame(const lp_element *element)
{
    return element->traits[LP_TAG] &&
           lp_text_has_word("iframe frame", element->traits[LP_TAG]->text);
}

static void shortlist(const lp_alignment *alignment, const lp_query *query,
                      const lp_element *target, scored *best)
{
    const lp_profile *page = alignment->new;
    bool wants_frame = is_frame(target);
    for (const lp_element *at = page->elements + 1; at < page->elements + page->count; at++) {
        if (!lp_query_reaches(query, page->page, at->node) || (wants_frame && !is_frame(at)) ||
            (at->role == LP_ROLE_UNSEEN) != (target->role == LP_ROLE_UNSEEN))
            continue;
        float likeness = lp_likeness(target, at);
        float bonus = pairing_bonus(alignment, target, at) +
                      0.1F * lp_terms_cosine(&target->terms, &at->terms);
        float least = MAX(best[LP_SHORTLIST - 1].score,
                          MIN(best[0].score - shortlist_range, best[LEAST_SHORTLIST - 1].score));
        if ((most_resemblance(alignment, likeness) + bonus > least || least <= 0) &&
            !is_hidden_copy(alignment, target, at) && !is_in_other_column(target, at))
            keep_best(best, LP_SHORTLIST, at, resemblance(alignment, target, at, likeness) + bonus);
    }
    for (int i = LEAST_SHORTLIST; i < LP_SHORTLIST; i++)
        if (best[i].score < best[0].score - shortlist_range)
            best[i].element = NULL;
}

/* The old elements that are most like the candidate. */
static const scored *rivals_for(lp_study *study, const lp_element *candidate)
{
    scored *best = g_hash_table_lookup(study->rivals, candidate);
    if (best)
        return best;
    best = g_new0(scored, RIVALS);
    const lp_profile *page = study->alignment->old;
    for (const lp_element *at = page->elements + 1; at < page->elements + page->count; at++) {
        /* Most elements share neither kind nor name with it, and can be passed over. */
        if (at->is_placeholder ||
            (!lp_roles_agree(at, candidate) &&
             (!at->traits[LP_NAME] || at->traits[LP_NAME] != candidate->traits[LP_NAME])))
            continue;
        float likeness = lp_likeness(at, candidate);
        if (most_resemblance(study->alignment, likeness) > best[RIVALS - 1].score)
            keep_best(best, RIVALS, at, resemblance(study->alignment, at, candidate, likeness));
    }
    g_hash_table_insert(study->rivals, (void *)candidate, best);
    return best;
}

/* A rival that has a better partner of its own does not want this candidate. */
static bool is_content(const lp_alignment *alignment, const scored *rival,
                       const lp_element *candidate)
{
    const lp_pairing *own = lp_old_pairing(alignment, rival->element);
    return own->partner && !lp_element_overlaps(own->partner, candidate) &&
           resemblance(alignment, rival->element, own->partner, own->likeness) > rival->score;
}

static void add_rivals(lp_study *study, const lp_element *target, const lp_element *candidate,
                       float *row)
{
    const lp_alignment *alignment = study->alignment;
    row[LP_F_rival_lead] = resemblance(alignment, target, candidate, row[LP_F_likeness]);
    row[LP_F_rival_likeness_lead] = row[LP_F_likeness];
    const scored *rivals = rivals_for(study, candidate);
    float best = 0.2F, best_likeness = 0.2F, best_terms = 0; /* what unrelated elements score */
    for (const scored *at = rivals; at < rivals + RIVALS && at->element; at++) {
        if (lp_element_overlaps(at->element, target))
            continue;
        best_likeness = MAX(best_likeness, lp_likeness(at->element, candidate));
        if (is_content(alignment, at, candidate))
            continue;
        best = MAX(best, at->score);
        best_terms = MAX(best_terms, lp_terms_cosine(&at->element->terms, &candidate->terms));
    }
    row[LP_F_rival_terms_lead] = row[LP_F_terms] - best_terms;
    row[LP_F_rival_lead] -= best;
    row[LP_F_rival_likeness_lead] -= best_likeness;
}

static void add_leads(const scored *best, lp_evidence *evidence, int index)
{
    float other = 0.1F, other_terms = 0, other_meaning = 0, wrapper = NAN;
    evidence->overlaps[index] = 0;
    for (int i = 0; i < evidence->count; i++) {
        bool overlaps = lp_element_overlaps(best[i].element, best[index].element);
        evidence->overlaps[index] |= (uint32_t)overlaps << i;
        if (!overlaps && evidence->rows[i][LP_F_claimed] < LP_PAIRED_BY_SIBLINGS &&
            evidence->rows[i][LP_F_same_role] > 0) {
            other_terms = fmaxf(other_terms, evidence->rows[i][LP_F_terms]);
            other_meaning = fmaxf(other_meaning, evidence->rows[i][LP_F_meaning]);
        }
        if (!overlaps)
            other = MAX(other, best[i].score);
        else if (i != index)
            wrapper = fmaxf(wrapper, best[i].score);
    }
    float *row = evidence->rows[index];
    row[LP_F_terms_lead] = row[LP_F_terms] - other_terms;
    row[LP_F_meaning_lead] = row[LP_F_meaning] - other_meaning;
    row[LP_F_cheap_score] = best[index].score;
    row[LP_F_cheap_lead] = best[index].score - other;
    row[LP_F_wrapper_lead] = isnan(wrapper) ? 0.2F : MIN(best[index].score - wrapper, 0.2F);
}

static bool has_lone_hook(const lp_profile *profile, const lp_element *element)
{
    return lp_profile_holders(profile, LP_TEST_ID, element->traits[LP_TEST_ID]) == 1 &&
           lp_traits_hook(profile->page, element->node);
}

/* Hooks that were stripped and injected again may have landed on other elements. The page's other
 * hooks show that. */
static const lp_element *hooked_element(const lp_alignment *alignment, const lp_element *target)
{
    const lp_profile *old = alignment->old, *new = alignment->new;
    if (!has_lone_hook(old, target))
        return NULL;
    g_autoptr(GHashTable) hooked = g_hash_table_new(NULL, NULL);
    for (const lp_element *at = new->elements + 1; at < new->elements + new->count; at++)
        if (has_lone_hook(new, at))
            g_hash_table_insert(hooked, (void *)at->traits[LP_TEST_ID], (void *)at);
    int shared = 0, moved = 0;
    for (const lp_element *at = old->elements + 1; at < old->elements + old->count; at++) {
        const lp_element *twin = g_hash_table_lookup(hooked, at->traits[LP_TEST_ID]);
        if (!twin || at == target)
            continue;
        const lp_phrase *name = at->traits[LP_NAME];
        shared++;
        moved += twin->traits[LP_TAG] != at->traits[LP_TAG] ||
                 (twin->traits[LP_NAME] != name && lp_profile_holders(new, LP_NAME, name) > 0);
    }
    return 4 * moved <= shared ? g_hash_table_lookup(hooked, target->traits[LP_TEST_ID]) : NULL;
}

static bool is_unchanged(const lp_alignment *alignment, const lp_element *target,
                         const lp_element *candidate)
{
    static const lp_trait identifying[] = {LP_NAME, LP_TEST_ID, LP_ID, LP_FIELD};
    for (lp_trait trait = 0; trait <= LP_TAG; trait++)
        if (target->traits[trait] != candidate->traits[trait])
            return false;
    for (size_t i = 0; i < G_N_ELEMENTS(identifying); i++) {
        const lp_phrase *value = target->traits[identifying[i]];
        if (value && lp_profile_holders(alignment->old, identifying[i], value) == 1 &&
            lp_profile_holders(alignment->new, identifying[i], value) == 1)
            return true;
    }
    return false;
}

void lp_evidence_gather(lp_study *study, const lp_query *query, const lp_element *target,
                        lp_evidence *evidence)
{
    const lp_alignment *alignment = study->alignment;
    scored best[LP_SHORTLIST] = {0};
    shortlist(alignment, query, target, best);
    const lp_element *hooked = query->named ? lp_profile_element(alignment->new, query->named)
                                            : hooked_element(alignment, target);
    evidence->hooked = -1;
    evidence->controls = evidence->unchanged = 0;
    for (evidence->count = 0; evidence->count < LP_SHORTLIST && best[evidence->count].element;
         evidence->count++)
        if (best[evidence->count].element == hooked)
            evidence->hooked = evidence->count;
    if (hooked && evidence->hooked < 0 &&
        lp_query_reaches(query, alignment->new->page, hooked->node)) {
        evidence->count = MIN(evidence->count + 1, LP_SHORTLIST);
        evidence->hooked = evidence->count - 1;
        best[evidence->hooked].element = hooked;
    }
    for (int i = 0; i < evidence->count; i++) {
        const lp_element *candidate = best[i].element;
        g_assert(candidate);
        float *row = evidence->rows[i];
        evidence->nodes[i] = candidate->node;
        evidence->controls |=
            (uint32_t)(target->control == target && candidate->control == candidate) << i;
        evidence->unchanged |= (uint32_t)is_unchanged(alignment, target, candidate) << i;
        lp_features_of_traits(alignment, target, candidate, row);
        lp_features_of_place(alignment, target, candidate, row);
        row[LP_F_likeness] = lp_likeness(target, candidate);
        row[LP_F_likeness_around] = lp_likeness_around(target, candidate);
        add_rivals(study, target, candidate, row);
    }
    lp_features_of_meaning(study, target, evidence);
    for (int i = 0; i < evidence->count; i++)
        add_leads(best, evidence, i);
}
