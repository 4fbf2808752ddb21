#include "base/text.h"
#include "lab/measure/analysis.h"

#include <math.h>

enum { BINS = 10, CURVE_POINTS = 100 };

typedef struct {
    lp_table *sweep, *thresholds, *reliability, *curves;
} output;

/* REPATH's rule: the most coverage that keeps the precision; failing that, the most precision that
 * keeps the coverage. Coverage falls as the threshold rises, so the first that fits has the most.
 */
static double sweep(const GPtrArray *predictions, const lp_calibration *aim, lp_table *table,
                    const char **reason)
{
    const lp_prediction *first = lp_first_prediction(predictions);
    double fitting = NAN, nearest = aim->first, best_precision = 0;
    for (int step = 0; step <= (aim->last - aim->first) / aim->step + 1e-9; step++) {
        double threshold = round((aim->first + step * aim->step) * 1e9) / 1e9;
        lp_measures measures = lp_measures_of(predictions, threshold);
        LP_TABLE_WORDS(table, first->outcome.set, first->matcher);
        LP_TABLE_NUMBERS(table, threshold);
        lp_table_accepting(table, &measures);
        if (!(lp_coverage(&measures) >= aim->coverage))
            continue;
        if (isnan(fitting) && lp_precision(&measures) >= aim->precision)
            fitting = threshold;
        if (lp_precision(&measures) > best_precision) {
            best_precision = lp_precision(&measures);
            nearest = threshold;
        }
    }
    *reason = isnan(fitting) ? "misses the aim" : "meets the aim";
    return isnan(fitting) ? nearest : fitting;
}

static void add_thresholds(const GPtrArray *predictions, const lp_calibration *aim, output out)
{
    g_autoptr(GPtrArray) trainings = LP_PREDICTIONS_BY(predictions, training);
    double threshold = NAN;
    const char *reason = NULL;
    for (guint i = 0; i < trainings->len; i++)
        if (lp_text_equal(lp_first_prediction(trainings->pdata[i])->training, LP_OUT_OF_FOLD))
            threshold = sweep(trainings->pdata[i], aim, out.sweep, &reason);
    if (!isnan(aim->threshold)) {
        threshold = aim->threshold;
        reason = "fixed";
    }
    for (guint i = 0; reason && i < trainings->len; i++) {
        const lp_prediction *first = lp_first_prediction(trainings->pdata[i]);
        lp_measures measures = lp_measures_of(trainings->pdata[i], threshold);
        LP_TABLE_WORDS(out.thresholds, first->outcome.set, first->matcher, first->training, reason);
        LP_TABLE_NUMBERS(out.thresholds, threshold);
        lp_table_accepting(out.thresholds, &measures);
    }
}

static void add_reliability(const GPtrArray *predictions, lp_table *table)
{
    struct {
        double cases, confidence, right;
    } bins[BINS + 1] = {0}; /* the last is all cases */
    for (guint i = 0; i < predictions->len; i++) {
        const lp_prediction *at = predictions->pdata[i];
        const int places[] = {CLAMP((int)(at->confidence * BINS), 0, BINS - 1), BINS};
        for (size_t k = 0; k < G_N_ELEMENTS(places); k++) {
            bins[places[k]].cases++;
            bins[places[k]].confidence += at->confidence;
            bins[places[k]].right += at->outcome.rank == 1;
        }
    }
    const lp_prediction *first = lp_first_prediction(predictions);
    double gaps = 0;
    for (int i = 0; i <= BINS; i++) {
        if (bins[i].cases == 0)
            continue;
        /* Summed over the bins, this is the expected calibration error. */
        double gap = i < BINS ? fabs(bins[i].confidence - bins[i].right) : gaps;
        gaps += gap;
        g_autofree char *range =
            i < BINS ? g_strdup_printf("%d to %d", 100 * i / BINS, 100 * (i + 1) / BINS)
                     : g_strdup("all");
        LP_TABLE_WORDS(table, first->outcome.set, first->matcher, range);
        LP_TABLE_NUMBERS(table, bins[i].cases, bins[i].confidence / bins[i].cases,
                         bins[i].right / bins[i].cases, gap / bins[i].cases);
    }
}

static int by_falling_score(const void *left, const void *right)
{
    const lp_prediction *a = *(void *const *)left, *b = *(void *const *)right;
    return (a->outcome.score < b->outcome.score) - (a->outcome.score > b->outcome.score);
}

/* Sorts the predictions. */
static void add_curve(GPtrArray *predictions, lp_table *table)
{
    g_ptr_array_sort(predictions, by_falling_score);
    double previous = INFINITY;
    for (guint point = 1; point <= CURVE_POINTS; point++) {
        const lp_prediction *at = predictions->pdata[(predictions->len - 1) * point / CURVE_POINTS];
        double threshold = fmax(at->outcome.score, 0);
        if (threshold == previous)
            continue;
        lp_measures measures = lp_measures_of(predictions, previous = threshold);
        LP_TABLE_WORDS(table, at->outcome.set, at->matcher);
        LP_TABLE_NUMBERS(table, threshold, lp_coverage(&measures), lp_precision(&measures));
    }
}

static output add_tables(GPtrArray *tables)
{
#define NAMES LP_COLUMN(set, WORD), LP_COLUMN(matcher, WORD)
    static const lp_column sweep_columns[] = {
        NAMES, LP_COLUMN(threshold, AMOUNT), LP_ACCEPTING_COLUMNS, {0}};
    static const lp_column threshold_columns[] = {NAMES,
                                                  LP_COLUMN(training, WORD),
                                                  LP_COLUMN(choice, WORD),
                                                  LP_COLUMN(threshold, AMOUNT),
                                                  LP_ACCEPTING_COLUMNS,
                                                  {0}};
    static const lp_column reliability_columns[] = {NAMES,
                                                    LP_COLUMN(bin, WORD),
                                                    LP_COLUMN(cases, COUNT),
                                                    LP_COLUMN(confidence, SHARE),
                                                    LP_COLUMN(right, SHARE),
                                                    LP_COLUMN(gap, SHARE),
                                                    {0}};
    static const lp_column curve_columns[] = {NAMES,
                                              LP_COLUMN(threshold, AMOUNT),
                                              LP_COLUMN(coverage, SHARE),
                                              LP_COLUMN(precision, SHARE),
                                              {0}};
    output out;
    out.sweep =
        lp_table_add(tables, "sweep", "Thresholds on out-of-fold predictions", sweep_columns);
    out.thresholds = lp_table_add(tables, "thresholds", "The chosen threshold", threshold_columns);
    out.reliability = lp_table_add(
        tables, "reliability", "Reliability of the confidence, in percent", reliability_columns);
    out.curves = lp_table_add(tables, "curves", "Precision against coverage", curve_columns);
    out.curves->is_raw = true;
    return out;
}

void lp_tabulate_calibration(const lp_records *records, const lp_calibration *calibration,
                             GPtrArray *tables)
{
    output out = add_tables(tables);
    g_autoptr(GPtrArray) sets = LP_PREDICTIONS_BY(records->predictions, outcome.set);
    for (guint i = 0; i < sets->len; i++) {
        g_autoptr(GPtrArray) matchers = LP_PREDICTIONS_BY(sets->pdata[i], matcher);
        for (guint k = 0; k < matchers->len; k++) {
            if (*lp_first_prediction(matchers->pdata[k])->training) {
                add_thresholds(matchers->pdata[k], calibration, out);
                add_reliability(matchers->pdata[k], out.reliability);
            }
            add_curve(matchers->pdata[k], out.curves);
        }
    }
}
