/* One target's shortlist, with the features of each candidate. Gathering it is linear in the size
 * of the pages. */
#ifndef LP_MATCH_FEATURES_SHORTLIST_H
#define LP_MATCH_FEATURES_SHORTLIST_H

#include "match/features/features.h"
#include "match/method.h"

enum { LP_SHORTLIST = 24 };

typedef struct {
    int count;
    lp_node nodes[LP_SHORTLIST];     /* best cheap score first */
    uint32_t overlaps[LP_SHORTLIST]; /* a bit for each candidate that is the same thing */
    uint32_t controls;  /* a bit for each candidate that is a control, if the target is one */
    uint32_t unchanged; /* a bit for the only one that has all the target's own traits */
    float rows[LP_SHORTLIST][LP_PAIR_FEATURE_COUNT];
    int hooked; /* the one candidate with the target's own hook, or -1 */
} lp_evidence;

/* An alignment, and what queries on it have worked out. */
typedef struct {
    lp_alignment *alignment;
    GHashTable *rivals, *meanings;
} lp_study;

lp_study *lp_study_new(const lp_page *old_page, lp_node old_root, const lp_page *new_page,
                       lp_node new_root);
void lp_study_free(lp_study *study);
G_DEFINE_AUTOPTR_CLEANUP_FUNC(lp_study, lp_study_free)

void lp_evidence_gather(lp_study *study, const lp_query *query, const lp_element *target,
                        lp_evidence *evidence);

#endif
