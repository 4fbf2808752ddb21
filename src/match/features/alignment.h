/* A first guess at which element of the old page became which of the new, all at once. It is
 * evidence and no verdict: a candidate that another element explains is not the target, and a
 * target's settled neighbours say where to look. */
#ifndef LP_MATCH_FEATURES_ALIGNMENT_H
#define LP_MATCH_FEATURES_ALIGNMENT_H

#include "match/features/profile.h"
#include "match/features/rebuilding.h"

/* Why two elements were paired, from the weakest ground up. */
typedef enum {
    LP_UNPAIRED,
    LP_PAIRED_BY_PLACE,
    LP_PAIRED_BY_SIBLINGS,
    LP_PAIRED_BY_CONTENTS,
    LP_PAIRED_BY_TRAITS,
} lp_ground;

typedef struct {
    const lp_element *partner; /* or NULL */
    lp_ground ground;
    float likeness;
} lp_pairing;

typedef struct {
    lp_lexicon *lexicon;
    lp_profile *old, *new;
    lp_pairing *old_pairings, *new_pairings; /* by element */
    float kept_share; /* of the old page's named elements, those that were paired by traits */
    lp_rebuilding *rebuilding;
} lp_alignment;

lp_alignment *lp_alignment_new(const lp_page *old_page, lp_node old_root, const lp_page *new_page,
                               lp_node new_root);
void lp_alignment_free(lp_alignment *alignment);
G_DEFINE_AUTOPTR_CLEANUP_FUNC(lp_alignment, lp_alignment_free)

static inline lp_pairing *lp_old_pairing(const lp_alignment *alignment, const lp_element *old)
{
    return &alignment->old_pairings[old - alignment->old->elements];
}

static inline lp_pairing *lp_new_pairing(const lp_alignment *alignment, const lp_element *new)
{
    return &alignment->new_pairings[new - alignment->new->elements];
}

/* The same role, or a link and a button. */
bool lp_roles_agree(const lp_element *a, const lp_element *b);

/* Menus are often there twice, and one is hidden. If `old` was shown and had no copy, and `new` is
 * hidden, this is a shown copy of `new` that is as like `old`. Otherwise NULL. */
const lp_element *lp_shown_copy(const lp_element *old, const lp_element *new);

/* Cheap scores from 0 to 1: of the elements' own traits, and of what surrounds them. */
float lp_likeness(const lp_element *a, const lp_element *b);
float lp_likeness_around(const lp_element *a, const lp_element *b);

#endif
