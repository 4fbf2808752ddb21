#include "match/features/meaning_features.h"

#include "meaning/captions.h"

#include <math.h>

/* The first two count candidates, in the order of the shortlist. */
enum { MOST_ASKED = 6, MOST_ASKED_OF_CODE = 1, MAX_CAPTION_BYTES = 100, MAX_ICON_RUNS = 1 };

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

/* What an element shows. Any part may be NULL. */
typedef struct {
    const lp_phrase *caption;
    const lp_phrase *icon, *code; /* if it has no text: of what is inside it, and its own */
} signs;

static signs signs_of(lp_lexicon *lexicon, const lp_element *element)
{
    const lp_phrase *const *traits = element->traits;
    signs shown = {.caption = caption_of(element)};
    if ((!shown.caption || shown.caption != traits[LP_WORDS]) &&
        element->end_run - element->first_run <= MAX_ICON_RUNS)
        shown.icon = lp_lexicon_gist(lexicon, traits[LP_INNER]);
    if (!shown.caption && element->end_run - element->first_run <= MAX_ICON_RUNS)
        shown.code = lp_lexicon_gist(lexicon, traits[traits[LP_SOURCE] ? LP_SOURCE : LP_CLASS]);
    return shown;
}

/* At most one of the two has a caption. */
static float icon_meaning(lp_study *study, const lp_element *old, const lp_element *new)
{
    signs a = signs_of(study->alignment->lexicon, old);
    signs b = signs_of(study->alignment->lexicon, new);
    float icons = sameness(study, a.icon, b.icon, AS_IDENTIFIERS);
    if (a.caption || b.caption) {
        const lp_phrase *caption = a.caption ? a.caption : b.caption;
        signs other = a.caption ? b : a;
        return fmaxf(icons, fmaxf(sameness(study, caption, other.icon, AS_IDENTIFIERS),
                                  sameness(study, caption, other.code, AS_IDENTIFIERS)));
    }
    /* Buttons with different icons often have the same class. */
    return a.icon && b.icon ? icons
                            : sameness(study, a.icon ? a.icon : a.code, b.icon ? b.icon : b.code,
                                       AS_IDENTIFIERS);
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

static void ask(lp_study *study, const lp_element *old, const lp_element *new, bool of_code_too,
                float *row)
{
    lp_lexicon *lexicon = study->alignment->lexicon;
    if (caption_of(old) && caption_of(new))
        row[LP_F_meaning] = row[LP_F_name_meaning] =
            sameness(study, old->traits[LP_NAME], new->traits[LP_NAME], AS_CAPTIONS);
    else
        row[LP_F_meaning] = row[LP_F_icon_meaning] = icon_meaning(study, old, new);
    if (of_code_too)
        row[LP_F_code_meaning] = sameness(study, identifier_of(lexicon, old),
                                          identifier_of(lexicon, new), AS_IDENTIFIERS);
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
        row[LP_F_meaning] = NAN;
        bool could_fit =
            row[LP_F_role_fit] > 0 || (!target->traits[LP_WORDS] && !candidate->traits[LP_WORDS]);
        if (caption && caption == candidate->traits[LP_NAME]) {
            row[LP_F_meaning] = row[LP_F_name_meaning] = 1;
        } else if (is_open && asked < MOST_ASKED && could_fit &&
                   !is_accounted_for(candidate, lp_new_pairing(alignment, candidate))) {
            ask(study, target, candidate, asked++ < MOST_ASKED_OF_CODE, row);
        }
    }
}
