/* How a matcher did on labelled cases, and the threshold that such results call for. */
#ifndef LP_LAB_DATA_OUTCOME_H
#define LP_LAB_DATA_OUTCOME_H

#include "lab/data/dataset.h"

typedef enum {
    LP_AS_LABELLED,
    LP_ONE_DELETED, /* the answer alone was taken from the new page */
    LP_VARIED,      /* by lp_pair_vary */
} lp_case_condition;

typedef struct {
    const char *set, *site, *pair, *kind; /* interned */
    int line;
    lp_case_condition condition;
    bool is_gone;
    bool has_whole_page; /* the old one */
    int rank;            /* of the first right candidate, from 1; 0 if none was offered */
    double score;        /* what the threshold is compared with; -INFINITY if a rule refused */
    bool is_accepted;
} lp_case_outcome;

lp_case_outcome lp_case_outcome_of(const lp_pair *pair, const lp_case *labelled,
                                   lp_case_condition condition);

typedef struct {
    int present, first, healed; /* healed rightly */
    int gone, gone_healed;
    int accepted;
} lp_tally;

void lp_tally_add(lp_tally *tally, const lp_case_outcome *outcome);

typedef struct {
    double precision, coverage; /* the least of each */
    double deletions;           /* the most that may be healed, of the cases with one deleted */
    double lowest;              /* threshold */
} lp_aim;

/* The lowest threshold that keeps the precision and the rate on deletions. If that heals too few of
 * the present elements, the highest that heals enough. */
double lp_pick_threshold(const GArray *outcomes, lp_aim aim);

#endif
