/* What a sentence encoder says of the finalists' names. It costs more than all else in a query, so
 * it is asked only where it could change the verdict. A small forest then amends the log-odds. */
#ifndef LP_MATCH_LEARNED_ENCODER_EVIDENCE_H
#define LP_MATCH_LEARNED_ENCODER_EVIDENCE_H

#include "match/learned/ranking.h"

enum { LP_MEANING_FEATURES = 4 };
extern const char *const lp_meaning_names[LP_MEANING_FEATURES];
extern const int lp_meaning_directions[LP_MEANING_FEATURES];

typedef struct {
    float rows[LP_FINALISTS][LP_MEANING_FEATURES];
} lp_meaning;

/* Given the best finalist and its log-odds. */
bool lp_meaning_is_wanted(const lp_ranking *ranking, int best, float log_odds);

/* Compares the target's name with the finalists' names, any of which may be NULL. */
bool lp_meaning_read(lp_encoder *encoder, const lp_ranking *ranking, const char *name,
                     const char *const *finalist_names, lp_meaning *meaning, lp_error *err);

/* Whether the finalist has a name other than the target's. Only those are amended. */
bool lp_meaning_applies(const lp_ranking *ranking, int finalist);

void lp_meaning_amend(const lp_forest *amender, const lp_ranking *ranking,
                      const lp_meaning *meaning, float *log_odds);

#endif
