#include "match/learned/ranking.h"

#include <math.h>

/* A candidate this far behind the best, in log-odds, is no finalist. */
static const float finalist_range = 4;

/* In log-odds. Few elements of the training pairs move far, so the trees doubt those that do. */
static const float unchanged_gain = 1;

static const double hook_confidence = 0.999;

const lp_stage lp_stages[] = {
    {"ranker", lp_feature_names, lp_feature_directions, LP_PAIR_FEATURE_COUNT},
    {"acceptor", lp_feature_names, lp_feature_directions, LP_FEATURE_COUNT},
};

float lp_probability(float log_odds)
{
    return 1 / (1 + expf(-log_odds));
}

static int best_outside(const lp_evidence *evidence, const float *scores, uint32_t excluded)
{
    int best = -1;
    for (int i = 0; i < evidence->count; i++)
        if (!(excluded >> i & 1) && (best < 0 || scores[i] > scores[best]))
            best = i;
    return best;
}

/* A click on a link's wrapper may miss it. So a control's successor is the control, if there is
 * one. */
static int member_to_offer(const lp_evidence *evidence, const float *scores, int best)
{
    uint32_t others = 0;
    for (int i = 0; i < evidence->count; i++)
        others |= (uint32_t) !(evidence->controls >> i & 1) << i;
    int control = best_outside(evidence, scores, others | ~evidence->overlaps[best]);
    return control < 0 ? best : control;
}

static void fill_row(const lp_evidence *evidence, const float *scores, int index, float *row)
{
    memcpy(row, evidence->rows[index], sizeof evidence->rows[index]);
    float own = 0, all = 0;
    for (int i = 0; i < evidence->count; i++) {
        own += evidence->overlaps[index] >> i & 1 ? lp_probability(scores[i]) : 0;
        all += lp_probability(scores[i]);
    }
    int other = best_outside(evidence, scores, evidence->overlaps[index]);
    row[LP_F_rank_score] = scores[index];
    row[LP_F_rank_lead] = scores[index] - MAX(other < 0 ? -INFINITY : scores[other], -6);
    row[LP_F_rank_share] = own / all;
}

void lp_ranking_make(const lp_forest *ranker, const lp_evidence *evidence, lp_ranking *ranking)
{
    for (int i = 0; i < evidence->count; i++)
        ranking->scores[i] = lp_forest_score(ranker, evidence->rows[i]);
    uint32_t taken = 0;
    for (ranking->count = 0; ranking->count < LP_FINALISTS; ranking->count++) {
        int next = best_outside(evidence, ranking->scores, taken);
        if (next < 0 ||
            (ranking->count > 0 &&
             ranking->scores[next] < ranking->scores[ranking->finalists[0]] - finalist_range))
            break;
        int offered = member_to_offer(evidence, ranking->scores, next);
        float lead = ranking->scores[next];
        ranking->scores[next] = ranking->scores[offered];
        ranking->scores[offered] = lead;
        ranking->finalists[ranking->count] = offered;
        fill_row(evidence, ranking->scores, offered, ranking->rows[ranking->count]);
        taken |= evidence->overlaps[next] | evidence->overlaps[offered];
    }
}

void lp_ranking_judge(const lp_forest *acceptor, const lp_ranking *ranking, float *log_odds)
{
    for (int i = 0; i < ranking->count; i++)
        log_odds[i] = lp_forest_score(acceptor, ranking->rows[i]);
}

void lp_ranking_list(const lp_ranking *ranking, const lp_evidence *evidence, const float *judged,
                     lp_match *match)
{
    float log_odds[LP_FINALISTS];
    for (int k = 0; k < ranking->count; k++)
        log_odds[k] =
            judged[k] + (evidence->unchanged >> ranking->finalists[k] & 1 ? unchanged_gain : 0);
    double best = 0, sum = 0, ceiling = evidence->hooked < 0 ? 1 : 1 - hook_confidence;
    for (int k = 0; k < ranking->count; k++) {
        best = MAX(best, lp_probability(log_odds[k]));
        sum += lp_probability(log_odds[k]);
    }
    ceiling /= MAX(sum, 1); /* at most one of them is the target */
    for (int i = 0; i < evidence->count; i++) {
        /* The others keep the ranker's order, below the best finalist. */
        double score = lp_probability(ranking->scores[i]) * best / 2;
        for (int k = 0; k < ranking->count; k++)
            if (ranking->finalists[k] == i)
                score = lp_probability(log_odds[k]);
        lp_match_add(match, evidence->nodes[i],
                     i == evidence->hooked ? hook_confidence : ceiling * score);
    }
    lp_match_rank(match);
}
