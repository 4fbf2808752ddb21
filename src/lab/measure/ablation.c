#include "lab/measure/ablation.h"

#include "lab/measure/measures.h"
#include "lab/train/repath_matcher.h"
#include "match/published/repath.h"

#include <math.h>
#include <stdlib.h>

enum { GROUP_COUNT = 5, ALL_GROUPS = (1 << GROUP_COUNT) - 1, NO_FOLD = -1 };

static const struct {
    const char *name;
    int first, end;
} groups[GROUP_COUNT] = {{"lexical", 0, 12},
                         {"semantic", 12, 17},
                         {"structural", 17, 25},
                         {"attribute", 25, 45},
                         {"geometry", 45, LP_REPATH_FEATURES}};

typedef struct {
    const lp_training *training;
    const GArray *learned, *tested; /* the second may be NULL */
} study;

/* For sorting things by a figure, largest first. */
typedef struct {
    int index;
    double figure;
} standing;

static int compare_standings(const void *left, const void *right)
{
    const standing *a = left, *b = right;
    return a->figure != b->figure ? (a->figure < b->figure ? 1 : -1) : a->index - b->index;
}

/* `chosen` has a bit for each group. */
static size_t list_features(int chosen, int *features)
{
    size_t count = 0;
    for (int group = 0; group < GROUP_COUNT; group++)
        for (int i = groups[group].first; chosen >> group & 1 && i < groups[group].end; i++)
            features[count++] = i;
    return count;
}

/* The forest reads whole rows, though it was grown on some of their columns. */
static lp_forest *grow(const study *run, int chosen, int fold, double *gains, lp_error *err)
{
    int features[LP_REPATH_FEATURES] = {0};
    g_autoptr(lp_rows) rows = lp_repath_rows_without(run->learned, fold);
    rows->width = list_features(chosen, features);
    float *values = (float *)(void *)rows->values->data;
    for (size_t row = 0; row < rows->labels->len; row++)
        for (size_t i = 0; i < rows->width; i++)
            values[row * rows->width + i] = values[row * LP_REPATH_FEATURES + (size_t)features[i]];
    lp_boost_settings settings = lp_repath_settings(run->training->seed);
    settings.gains = gains;
    lp_forest *forest = lp_boost(rows, &settings, err);
    for (guint i = 0; forest && i < forest->splits->len; i++) {
        lp_split *split = &g_array_index(forest->splits, lp_split, i);
        split->feature = split->feature < 0 ? -1 : features[split->feature];
    }
    return forest;
}

static bool measure(const study *run, int chosen, lp_measures *measures, lp_error *err)
{
    const GArray *samples = run->tested ? run->tested : run->learned;
    for (int fold = 0; fold < (run->tested ? 1 : run->training->fold_count); fold++) {
        g_autoptr(lp_forest) ranker = grow(run, chosen, run->tested ? NO_FOLD : fold, NULL, err);
        if (!ranker)
            return false;
        for (guint i = 0; i < samples->len; i++) {
            const lp_repath_sample *at = &g_array_index(samples, lp_repath_sample, i);
            if (at->fold != fold)
                continue;
            lp_case_outcome outcome = lp_repath_predict(ranker, at);
            lp_measures_add(measures, &outcome);
        }
    }
    return true;
}

static bool add_ablation(const study *run, GPtrArray *tables, lp_error *err)
{
    static const lp_column columns[] = {LP_COLUMN(groups, WORD),
                                        LP_COLUMN(features, COUNT),
                                        LP_COLUMN(change, SHARE),
                                        LP_RANKING_COLUMNS,
                                        {0}};
    lp_measures measures[ALL_GROUPS + 1] = {0};
    standing order[ALL_GROUPS];
    for (int chosen = 1; chosen <= ALL_GROUPS; chosen++) {
        run->training->progress(run->training->progress_data, "Growing trees", (size_t)chosen - 1,
                                ALL_GROUPS);
        if (!measure(run, chosen, &measures[chosen], err))
            return false;
        order[chosen - 1] = (standing){chosen, measures[chosen].tally.first};
    }
    qsort(order, ALL_GROUPS, sizeof *order, compare_standings);
    lp_table *table = lp_table_add(tables, "ablation",
                                   run->tested ? "Ablation on the test sites, in percent"
                                               : "Ablation out of fold, in percent",
                                   columns);
    const lp_tally *full = &measures[ALL_GROUPS].tally;
    for (const standing *at = order; at < order + ALL_GROUPS; at++) {
        g_autoptr(GString) names = g_string_new(NULL);
        for (int group = 0; group < GROUP_COUNT; group++)
            if (at->index >> group & 1)
                g_string_append_printf(names, "%s%s", names->len ? " + " : "", groups[group].name);
        int features[LP_REPATH_FEATURES];
        LP_TABLE_WORDS(table, names->str);
        LP_TABLE_NUMBERS(table, (double)list_features(at->index, features),
                         lp_share(at->figure - full->first, full->present));
        lp_table_ranking(table, &measures[at->index]);
    }
    return true;
}

static void add_importance(const double *gains, GPtrArray *tables)
{
    static const lp_column group_columns[] = {LP_COLUMN(group, WORD),
                                              LP_COLUMN(features, COUNT),
                                              LP_COLUMN(gain, AMOUNT),
                                              LP_COLUMN(share, SHARE),
                                              {0}};
    static const lp_column feature_columns[] = {LP_COLUMN(feature, WORD),
                                                LP_COLUMN(group, WORD),
                                                LP_COLUMN(gain, AMOUNT),
                                                LP_COLUMN(share, SHARE),
                                                {0}};
    standing by_group[GROUP_COUNT] = {0}, by_feature[LP_REPATH_FEATURES];
    const char *group_names[LP_REPATH_FEATURES];
    double total = 0;
    for (int i = 0, group = 0; i < LP_REPATH_FEATURES; i++) {
        group += i == groups[group].end;
        by_group[group] = (standing){group, by_group[group].figure + gains[i]};
        by_feature[i] = (standing){i, gains[i]};
        group_names[i] = groups[group].name;
        total += gains[i];
    }
    qsort(by_group, GROUP_COUNT, sizeof *by_group, compare_standings);
    qsort(by_feature, LP_REPATH_FEATURES, sizeof *by_feature, compare_standings);
    lp_table *table = lp_table_add(tables, "groups", "Gain by group", group_columns);
    for (const standing *at = by_group; at < by_group + GROUP_COUNT; at++) {
        LP_TABLE_WORDS(table, groups[at->index].name);
        LP_TABLE_NUMBERS(table, groups[at->index].end - groups[at->index].first, at->figure,
                         lp_share(at->figure, total));
    }
    table = lp_table_add(tables, "features", "Gain by feature", feature_columns);
    for (const standing *at = by_feature; at < by_feature + LP_REPATH_FEATURES; at++) {
        LP_TABLE_WORDS(table, lp_repath_feature_names[at->index], group_names[at->index]);
        LP_TABLE_NUMBERS(table, at->figure, lp_share(at->figure, total));
    }
}

bool lp_tabulate_ablation(const lp_training *training, const GArray *test_sources,
                          GPtrArray *tables, lp_error *err)
{
    g_autoptr(lp_trained) unused = lp_trained_new();
    lp_training testing = *training;
    testing.sources = test_sources;
    testing.fold_count = 1;
    g_autoptr(GArray) learned = lp_repath_samples(training, INFINITY, unused, err);
    g_autoptr(GArray) tested =
        learned && test_sources ? lp_repath_samples(&testing, INFINITY, unused, err) : NULL;
    if (!learned || (test_sources && !tested))
        return false;
    study run = {training, learned, tested};
    double gains[LP_REPATH_FEATURES] = {0};
    g_autoptr(lp_forest) whole = grow(&run, ALL_GROUPS, NO_FOLD, gains, err);
    if (whole)
        add_importance(gains, tables);
    return whole && add_ablation(&run, tables, err);
}
