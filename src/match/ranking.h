/* From evidence to a probability, in two steps. A ranker scores each candidate alone. An acceptor
 * then sees how the few finalists stand against the rest, and says how likely each is the target.
 * Training runs these same functions on stored evidence. */
#ifndef LP_RANKING_H
#define LP_RANKING_H

#include "match/evidence.h"

enum { LP_FINALISTS = 3 };

/* The default model's forests, in order. */
enum { LP_RANKER, LP_ACCEPTOR, LP_MEANING_ACCEPTOR, LP_STAGE_COUNT };
extern const char *const lp_stage_names[LP_STAGE_COUNT];
extern const size_t lp_stage_widths[LP_STAGE_COUNT];

typedef struct {
    float scores[LP_SHORTLIST];
    int count;
    int finalists[LP_FINALISTS]; /* places in the shortlist; no two are the same thing */
    float rows[LP_FINALISTS][LP_FEATURE_COUNT];
} lp_ranking;

void lp_ranking_make(const lp_forest *ranker, const lp_evidence *evidence, lp_ranking *ranking);

/* The log-odds of each finalist. Returns the best one's place among the finalists. */
int lp_ranking_judge(const lp_forest *acceptor, const lp_ranking *ranking, float *log_odds);

/* Whether an encoder could change the verdict, given the best log-odds without one. */
bool lp_ranking_wants_meaning(const lp_ranking *ranking, int best, float log_odds);

/* The cosines of the target's name with the finalists' names, any of which may be NULL. */
bool lp_ranking_add_meaning(lp_ranking *ranking, lp_encoder *encoder, const char *name,
                            const char *const *finalist_names, lp_error *err);

/* Fills the match's candidates, each scored by its probability. */
void lp_ranking_list(const lp_ranking *ranking, const lp_evidence *evidence, const float *log_odds,
                     lp_match *match);

float lp_probability(float log_odds);

#endif
