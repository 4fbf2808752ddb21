#include "lab/measure/measures.h"

#include <math.h>

void lp_measures_add(lp_measures *measures, const lp_case_outcome *outcome)
{
    lp_tally_add(&measures->tally, outcome);
    measures->accepted_present += outcome->is_accepted && !outcome->is_gone;
    if (outcome->rank == 0)
        return;
    measures->listed++;
    measures->accepted_listed += outcome->is_accepted;
    measures->in_three += outcome->rank <= 3;
    measures->in_five += outcome->rank <= 5;
    measures->reciprocal_ranks += 1.0 / outcome->rank;
    /* The acceptable answers are one element to a test, so only the first of them gains. */
    measures->gains_in_five += outcome->rank <= 5 ? 1 / log2(1 + outcome->rank) : 0;
}

lp_measures lp_measures_of(const GPtrArray *predictions, double threshold)
{
    lp_measures measures = {0};
    for (guint i = 0; i < predictions->len; i++) {
        lp_case_outcome outcome = ((const lp_prediction *)predictions->pdata[i])->outcome;
        if (!isnan(threshold))
            outcome.is_accepted = outcome.score >= threshold;
        lp_measures_add(&measures, &outcome);
    }
    return measures;
}

double lp_share(double part, double whole)
{
    return whole > 0 ? part / whole : NAN;
}

double lp_precision(const lp_measures *measures)
{
    return lp_share(measures->tally.healed, measures->tally.accepted);
}

double lp_coverage(const lp_measures *measures)
{
    return lp_share(measures->accepted_present, measures->tally.present);
}

static void add_ranking_shares(lp_table *table, const lp_measures *of, int whole)
{
    LP_TABLE_NUMBERS(table, lp_share(of->tally.first, whole), lp_share(of->reciprocal_ranks, whole),
                     lp_share(of->in_three, whole), lp_share(of->in_five, whole),
                     lp_share(of->gains_in_five, whole));
}

void lp_table_ranking(lp_table *table, const lp_measures *measures)
{
    int present = measures->tally.present;
    LP_TABLE_NUMBERS(table, present, lp_share(measures->listed, present));
    add_ranking_shares(table, measures, present);
    add_ranking_shares(table, measures, measures->listed);
}

void lp_table_accepting(lp_table *table, const lp_measures *measures)
{
    const lp_tally *tally = &measures->tally;
    LP_TABLE_NUMBERS(table, tally->accepted, tally->healed, lp_precision(measures),
                     lp_coverage(measures), lp_share(tally->healed, tally->present),
                     lp_share(2 * tally->healed, tally->accepted + tally->present),
                     lp_share(measures->accepted_listed, measures->listed),
                     lp_share(tally->healed, measures->listed),
                     lp_share(2 * tally->healed, measures->accepted_listed + measures->listed),
                     tally->gone, lp_share(tally->gone_healed, tally->gone));
}
