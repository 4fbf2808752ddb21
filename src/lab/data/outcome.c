#include "lab/data/outcome.h"

#include <math.h>

lp_case_outcome lp_case_outcome_of(const lp_pair *pair, const lp_case *labelled,
                                   lp_case_condition condition)
{
    return (lp_case_outcome){.set = pair->set,
                             .site = pair->site,
                             .pair = pair->name,
                             .kind = labelled->kind,
                             .line = labelled->line,
                             .condition = condition,
                             .is_gone = labelled->answers->len == 0,
                             .has_whole_page = !pair->old_page->is_list,
                             .score = -INFINITY};
}

void lp_tally_add(lp_tally *tally, const lp_case_outcome *outcome)
{
    tally->present += !outcome->is_gone;
    tally->first += outcome->rank == 1;
    tally->healed += outcome->rank == 1 && outcome->is_accepted;
    tally->gone += outcome->is_gone;
    tally->gone_healed += outcome->is_gone && outcome->is_accepted;
    tally->accepted += outcome->is_accepted;
}

static int compare_scores(const void *left, const void *right)
{
    const lp_case_outcome *a = left, *b = right;
    return (a->score < b->score) - (a->score > b->score);
}

double lp_pick_threshold(const GArray *outcomes, lp_aim aim)
{
    g_autoptr(GArray) sorted = g_array_copy((GArray *)outcomes);
    g_array_sort(sorted, compare_scores);
    const lp_case_outcome *all = (const lp_case_outcome *)(void *)sorted->data;
    double present = 0, deleted = 0, accepted = 0, right = 0, deleted_healed = 0;
    double precise = INFINITY, covering = aim.lowest;
    for (guint i = 0; i < sorted->len; i++) {
        present += !all[i].is_gone;
        deleted += all[i].condition == LP_ONE_DELETED;
    }
    for (guint i = 0; i < sorted->len && all[i].score >= aim.lowest; i++) {
        *(all[i].condition == LP_ONE_DELETED ? &deleted_healed : &accepted) += 1;
        right += all[i].rank == 1;
        double next = i + 1 < sorted->len ? all[i + 1].score : -INFINITY;
        if (next == all[i].score)
            continue;
        double between = next < aim.lowest ? aim.lowest : (all[i].score + next) / 2;
        if (right >= aim.precision * accepted && deleted_healed <= aim.deletions * deleted)
            precise = between;
        if (right >= aim.coverage * present)
            covering = MAX(covering, between);
    }
    return MIN(precise, covering);
}
