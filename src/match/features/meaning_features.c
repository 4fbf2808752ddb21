#include "match/features/meaning_features.h"

#include "meaning/captions.h"

#include <math.h>

/* The first two count candidates, in the order of the shortlist. */
enum { MOST_ASKED = 10, MOST_ASKED_OF_CODE = 3, MAX_CAPTION_BYTES = 100, MAX_ICON_RUNS = 1 };

typedef enum { AS_CAPTIONS, AS_IDENTIFIERS } reading;

static float sameness(lp_study *study, const lp_phrase *a, const lp_phrase *b, reading as)
{
    if (!a || !b || a == b)
        return a && b ? 1 : NAN;
    if (MAX(a->length, b->length) > MAX_CAPTION_BYTES)
        return NAN;
    gint64 key = (gint64)((guint64)a->hash << 32 | lp_hash_mix(b->hash, as));
    struct answer {
        gint64 key;
        float sameness;
    } *known = g_hash_table_lookup(study->meanings, &key);
    if (!known) {
        known = g_new(struct answer, 1);
        *known = (struct answer){key, as == AS_CAPTIONS
                                          ? lp_captions_sameness(a->caption, b->caption)
                                          : lp_identifiers_sameness(a->caption, b->caption)};
        g_hash_table_add(study->meanings, known);
    }
    return known->sameness;
}

/* Its name, unless that is a number or a symbol. */
static const lp_phrase *caption_of(const lp_element *element)
{
    const lp_phrase *name = element->traits[LP_NAME];
    for (const char *at = name ? name->text : ""; *at; at = g_utf8_next_char(at))
        if (g_unichar_isalpha(g_utf8_get_char(at)))
            return name;
    return NULL;
}

/* What it shows: its caption, or else the names in code of its icon. Either may be NULL. */
static void read_signs(lp_lexicon *lexicon, const lp_element *element, const lp_phrase *signs[2])
{
    const lp_phrase *const *traits = element->traits;
    signs[0] = caption_of(element);
    signs[1] = NULL;
    if (!signs[0] && element->end_run - element->first_run <= MAX_ICON_RUNS) {
        signs[0] = lp_lexicon_gist(lexicon, traits[LP_INNER]);
        signs[1] = lp_lexicon_gist(lexicon, traits[traits[LP_SOURCE] ? LP_SOURCE : LP_CLASS]);
    }
}

static float icon_meaning(lp_study *study, const lp_element *old, const lp_element *new)
{
    const lp_phrase *before[2], *after[2];
    read_signs(study->alignment->lexicon, old, before);
    read_signs(study->alignment->lexicon, new, after);
    /* Buttons with other icons often have the same class, so the icons decide where both have one.
     */
    if (!caption_of(old) && !caption_of(new) && before[0] && after[0])
        return sameness(study, before[0], after[0], AS_IDENTIFIERS);
    float best = NAN;
    for (int i = 0; i < 2; i++)
        for (int k = 0; k < 2; k++)
            best = fmaxf(best, sameness(study, before[i], after[k], AS_IDENTIFIERS));
    return best;
}

static const lp_phrase *identifier_of(lp_lexicon *lexicon, const lp_element *element)
{
    for (lp_trait trait = LP_TEST_ID; trait <= LP_FIELD; trait++)
        if (element->traits[trait])
            return element->traits[trait];
    return lp_lexicon_gist(lexicon, element->traits[LP_PATH]);
}

/* Whether the other page has an element of the same name that plainly is this one. */
static bool is_accounted_for(const lp_element *element, const lp_pairing *pairing)
{
    return pairing->ground >= LP_PAIRED_BY_SIBLINGS && element->traits[LP_NAME] &&
           pairing->partner->traits[LP_NAME] == element->traits[LP_NAME];
}

static void add_leads(lp_evidence *evidence)
{
    for (int i = 0; i < evidence->count; i++) {
        float other = 0;
        for (int k = 0; k < evidence->count; k++) {
            const float *row = evidence->rows[k];
            if (!(evidence->overlaps[i] >> k & 1) && row[LP_F_claimed] < LP_PAIRED_BY_SIBLINGS)
                other = fmaxf(other, row[LP_F_meaning]);
        }
        evidence->rows[i][LP_F_meaning_lead] = evidence->rows[i][LP_F_meaning] - other;
    }
}

void lp_features_of_meaning(lp_study *study, const lp_element *target, lp_evidence *evidence)
{
    const lp_alignment *alignment = study->alignment;
    const lp_phrase *caption = caption_of(target);
    bool is_open = !is_accounted_for(target, lp_old_pairing(alignment, target));
    for (int i = 0, asked = 0; i < evidence->count; i++) {
        const lp_element *candidate = lp_profile_element(alignment->new, evidence->nodes[i]);
        float *row = evidence->rows[i];
        row[LP_F_name_meaning] = row[LP_F_icon_meaning] = row[LP_F_code_meaning] = NAN;
        if (caption && caption == candidate->traits[LP_NAME]) {
            row[LP_F_name_meaning] = 1;
        } else if (is_open && asked < MOST_ASKED && row[LP_F_role_fit] > 0 &&
                   !is_accounted_for(candidate, lp_new_pairing(alignment, candidate))) {
            if (caption && caption_of(candidate))
                row[LP_F_name_meaning] =
                    sameness(study, caption, candidate->traits[LP_NAME], AS_CAPTIONS);
            else
                row[LP_F_icon_meaning] = icon_meaning(study, target, candidate);
            if (asked++ < MOST_ASKED_OF_CODE)
                row[LP_F_code_meaning] =
                    sameness(study, identifier_of(alignment->lexicon, target),
                             identifier_of(alignment->lexicon, candidate), AS_IDENTIFIERS);
        }
        row[LP_F_meaning] = fmaxf(row[LP_F_name_meaning], row[LP_F_icon_meaning]);
    }
    add_leads(evidence);
}
