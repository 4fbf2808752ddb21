#include "lab/measure/analysis.h"

#include <math.h>

static void add_breakdown(lp_table *table, const GPtrArray *predictions, size_t offset)
{
    g_autoptr(GPtrArray) groups = lp_records_split(predictions, offset);
    for (guint i = 0; i < groups->len; i++) {
        const lp_prediction *first = lp_first_prediction(groups->pdata[i]);
        const char *name = G_STRUCT_MEMBER(const char *, first, offset);
        if (!*name)
            continue;
        lp_measures measures = lp_measures_of(groups->pdata[i], NAN);
        LP_TABLE_WORDS(table, first->outcome.set, first->matcher, name);
        lp_table_ranking(table, &measures);
        lp_table_accepting(table, &measures);
    }
}

void lp_tabulate_accuracy(const lp_records *records, GPtrArray *tables)
{
#define NAMES LP_COLUMN(set, WORD), LP_COLUMN(matcher, WORD)
    static const lp_column ranking_columns[] = {NAMES, LP_RANKING_COLUMNS, {0}};
    static const lp_column accepting_columns[] = {NAMES, LP_ACCEPTING_COLUMNS, {0}};
    static const lp_column site_columns[] = {
        NAMES, LP_COLUMN(site, WORD), LP_RANKING_COLUMNS, LP_ACCEPTING_COLUMNS, {0}};
    static const lp_column kind_columns[] = {
        NAMES, LP_COLUMN(kind, WORD), LP_RANKING_COLUMNS, LP_ACCEPTING_COLUMNS, {0}};
    lp_table *ranking =
        lp_table_add(tables, "ranking", "Ranking, in percent; c. is of the listed elements only",
                     ranking_columns);
    lp_table *accepting =
        lp_table_add(tables, "accepting", "Accepting, in percent", accepting_columns);
    lp_table *sites = lp_table_add(tables, "sites", "By site", site_columns);
    lp_table *kinds = lp_table_add(tables, "kinds", "By kind of case", kind_columns);
    g_autoptr(GPtrArray) sets = LP_PREDICTIONS_BY(records->predictions, outcome.set);
    for (guint i = 0; i < sets->len; i++) {
        g_autoptr(GPtrArray) matchers = LP_PREDICTIONS_BY(sets->pdata[i], matcher);
        for (guint k = 0; k < matchers->len; k++) {
            const lp_prediction *first = lp_first_prediction(matchers->pdata[k]);
            lp_measures measures = lp_measures_of(matchers->pdata[k], NAN);
            LP_TABLE_WORDS(ranking, first->outcome.set, first->matcher);
            lp_table_ranking(ranking, &measures);
            LP_TABLE_WORDS(accepting, first->outcome.set, first->matcher);
            lp_table_accepting(accepting, &measures);
            add_breakdown(sites, matchers->pdata[k], offsetof(lp_prediction, outcome.site));
            add_breakdown(kinds, matchers->pdata[k], offsetof(lp_prediction, outcome.kind));
        }
    }
}
