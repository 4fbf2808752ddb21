#include "lab/measure/analysis.h"

#include <math.h>

/* Top-1 is on present elements. A decision is right if it heals one rightly, or refuses a gone one.
 */
typedef enum { TOP_1, DECISION } measure;
static const char *const measure_names[] = {"top-1", "decision"};

typedef struct {
    int cases, only_first, only_second;
    double mean;
    lp_interval by_case, by_site;
} estimate;

static int is_right(const lp_prediction *prediction, measure by)
{
    const lp_case_outcome *outcome = &prediction->outcome;
    if (by == TOP_1)
        return outcome->rank == 1;
    return outcome->is_gone ? !outcome->is_accepted : outcome->is_accepted && outcome->rank == 1;
}

static GHashTable *index_cases(const GPtrArray *predictions)
{
    GHashTable *index = g_hash_table_new_full(g_str_hash, g_str_equal, g_free, NULL);
    for (guint i = 0; predictions && i < predictions->len; i++)
        g_hash_table_insert(index, lp_prediction_case(predictions->pdata[i]),
                            predictions->pdata[i]);
    return index;
}

/* The share that `first` has right; or its lead over `second`, on the cases that both answered. */
static estimate estimate_of(const GPtrArray *first, const GPtrArray *second, measure by,
                            lp_resampling resampling)
{
    g_autoptr(GHashTable) others = index_cases(second);
    g_autoptr(GPtrArray) sites = LP_PREDICTIONS_BY(first, outcome.site);
    g_autoptr(GArray) by_case = g_array_new(false, false, sizeof(lp_cluster));
    g_autoptr(GArray) by_site = g_array_new(false, false, sizeof(lp_cluster));
    estimate made = {0};
    for (guint i = 0; i < sites->len; i++) {
        const GPtrArray *site = sites->pdata[i];
        lp_cluster total = {0};
        for (guint k = 0; k < site->len; k++) {
            const lp_prediction *own = site->pdata[k];
            g_autofree char *name = lp_prediction_case(own);
            const lp_prediction *other = g_hash_table_lookup(others, name);
            if ((second && !other) || (by == TOP_1 && own->outcome.is_gone))
                continue;
            int lead = is_right(own, by) - (other ? is_right(other, by) : 0);
            g_array_append_vals(by_case, &(lp_cluster){lead, 1}, 1);
            total = (lp_cluster){total.sum + lead, total.count + 1};
            made.only_first += lead > 0;
            made.only_second += lead < 0;
        }
        if (total.count > 0)
            g_array_append_val(by_site, total);
    }
    made.cases = (int)by_case->len;
    made.mean = lp_share(made.only_first - made.only_second, made.cases);
    made.by_case = lp_bootstrap(by_case, resampling);
    made.by_site = lp_bootstrap(by_site, resampling);
    return made;
}

// clang-format off
#define INTERVAL_COLUMNS \
    {"low", "95% by case", LP_SHARE}, {"high", "", LP_HIGH}, \
    {"site_low", "95% by site", LP_SHARE}, {"site_high", "", LP_HIGH}
// clang-format on

static void add_estimate(lp_table *table, const estimate *added)
{
    LP_TABLE_NUMBERS(table, added->cases, added->mean, added->by_case.low, added->by_case.high,
                     added->by_site.low, added->by_site.high);
}

/* Returns each matcher's corrected p-value against the first. */
static double *compare(const GPtrArray *matchers, measure by, lp_resampling resampling,
                       lp_table *table)
{
    g_autofree estimate *leads = g_new(estimate, matchers->len);
    g_autofree double *family = g_new0(double, matchers->len);
    for (guint i = 1; i < matchers->len; i++) {
        leads[i] = estimate_of(matchers->pdata[0], matchers->pdata[i], by, resampling);
        family[i] = lp_mcnemar(leads[i].only_first, leads[i].only_second);
    }
    double *corrected = g_new(double, matchers->len);
    corrected[0] = NAN;
    const lp_prediction *first = lp_first_prediction(matchers->pdata[0]);
    for (guint i = 1; i < matchers->len; i++) {
        corrected[i] = lp_holm(family + 1, matchers->len - 1, i - 1);
        LP_TABLE_WORDS(table, first->outcome.set, measure_names[by], first->matcher,
                       lp_first_prediction(matchers->pdata[i])->matcher);
        add_estimate(table, &leads[i]);
        LP_TABLE_NUMBERS(table, leads[i].only_first, leads[i].only_second, family[i], corrected[i]);
    }
    return corrected;
}

static void summarise(const lp_records *records, const GPtrArray *predictions, double p_value,
                      lp_resampling resampling, lp_table *table)
{
    const lp_prediction *first = lp_first_prediction(predictions);
    g_autoptr(GPtrArray) trainings = LP_PREDICTIONS_BY(predictions, training);
    g_autoptr(GString) training = g_string_new(NULL);
    for (guint i = 0; i < trainings->len; i++)
        g_string_append_printf(training, "%s%s", i ? ", " : "",
                               lp_first_prediction(trainings->pdata[i])->training);
    LP_TABLE_WORDS(table, first->outcome.set, first->matcher, training->str);
    estimate top = estimate_of(predictions, NULL, TOP_1, resampling);
    add_estimate(table, &top);
    lp_measures measures = lp_measures_of(predictions, NAN);
    lp_pace pace = lp_pace_of(records, first->outcome.set, first->matcher, "amortised");
    LP_TABLE_NUMBERS(table, p_value, lp_share(measures.tally.healed, measures.tally.present),
                     lp_precision(&measures),
                     lp_share(measures.tally.gone_healed, measures.tally.gone), pace.mean);
}

void lp_tabulate_comparisons(const lp_records *records, lp_resampling resampling, GPtrArray *tables)
{
    static const lp_column summary_columns[] = {
        LP_COLUMN(set, WORD),        LP_COLUMN(matcher, WORD),
        LP_COLUMN(training, WORD),   LP_COLUMN(present, COUNT),
        {"top1", "top-1", LP_SHARE}, INTERVAL_COLUMNS,
        {"holm_p", "p", LP_CHANCE},  LP_COLUMN(healed, SHARE),
        LP_COLUMN(precision, SHARE), {"gone_healed", "gone healed", LP_SHARE},
        LP_COLUMN(ms, AMOUNT),       {0}};
    static const lp_column columns[] = {LP_COLUMN(set, WORD),
                                        LP_COLUMN(measure, WORD),
                                        LP_COLUMN(matcher, WORD),
                                        LP_COLUMN(against, WORD),
                                        LP_COLUMN(cases, COUNT),
                                        LP_COLUMN(lead, SHARE),
                                        INTERVAL_COLUMNS,
                                        LP_COLUMN(wins, COUNT),
                                        LP_COLUMN(losses, COUNT),
                                        {"p", "McNemar", LP_CHANCE},
                                        {"holm_p", "Holm", LP_CHANCE},
                                        {0}};
    lp_table *summary = lp_table_add(
        tables, "summary", "Summary, in percent; p is against the first matcher", summary_columns);
    lp_table *table = lp_table_add(tables, "comparisons", "Paired comparisons, in points", columns);
    g_autoptr(GPtrArray) sets = LP_PREDICTIONS_BY(records->predictions, outcome.set);
    for (guint i = 0; i < sets->len; i++) {
        g_autoptr(GPtrArray) matchers = LP_PREDICTIONS_BY(sets->pdata[i], matcher);
        g_autofree double *p_values = compare(matchers, TOP_1, resampling, table);
        g_free(compare(matchers, DECISION, resampling, table));
        for (guint k = 0; k < matchers->len; k++)
            summarise(records, matchers->pdata[k], p_values[k], resampling, summary);
    }
}
