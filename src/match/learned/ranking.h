/* From evidence to a probability, in two steps. A ranker scores each candidate alone. An acceptor
 * then sees how the few finalists stand against the rest, and says how likely each is the target.
 * Training runs these same functions on stored evidence. */
#ifndef LP_MATCH_LEARNED_RANKING_H
#define LP_MATCH_LEARNED_RANKING_H

#include "match/features/shortlist.h"

enum { LP_FINALISTS = 3 };

/* The default model's forests, in order. */
enum { LP_RANKER, LP_ACCEPTOR, LP_STAGE_COUNT };

typedef struct {
    const char *name;
    const char *const *features;
    const int *directions;
    size_t width;
} lp_stage;

extern const lp_stage lp_stages[LP_STAGE_COUNT];

typedef struct {
    float scores[LP_SHORTLIST];
    int count;
    int finalists[LP_FINALISTS]; /* places in the shortlist; no two are the same thing */
    float rows[LP_FINALISTS][LP_FEATURE_COUNT];
} lp_ranking;

void lp_ranking_make(const lp_forest *ranker, const lp_evidence *evidence, lp_ranking *ranking);

/* The log-odds of each finalist. */
void lp_ranking_judge(const lp_forest *acceptor, const lp_ranking *ranking, float *log_odds);

/* Fills the match's candidates, each scored by its probability. `judged` is in log-odds. */
void lp_ranking_list(const lp_ranking *ranking, const lp_evidence *evidence, const float *judged,
                     lp_match *match);

float lp_probability(float log_odds);

#endif
