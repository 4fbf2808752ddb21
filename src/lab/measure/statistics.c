#include "lab/measure/statistics.h"

#include <math.h>
#include <stdlib.h>

/* SplitMix64, since a table takes hundreds of millions of draws and GRand is several times slower.
 */
static guint draw_below(uint64_t *state, guint limit)
{
    uint64_t bits = *state += 0x9e3779b97f4a7c15;
    bits = (bits ^ bits >> 30) * 0xbf58476d1ce4e5b9;
    bits = (bits ^ bits >> 27) * 0x94d049bb133111eb;
    return (guint)((bits >> 32) * limit >> 32);
}

static int compare_numbers(const void *left, const void *right)
{
    const double *a = left, *b = right;
    return (*a > *b) - (*a < *b);
}

static double quantile(const double *sorted, int count, double share)
{
    double place = share * (count - 1);
    int below = (int)place, above = MIN(below + 1, count - 1);
    return sorted[below] + (place - below) * (sorted[above] - sorted[below]);
}

lp_interval lp_bootstrap(const GArray *clusters, lp_resampling resampling)
{
    if (clusters->len < 2)
        return (lp_interval){NAN, NAN};
    g_autofree double *means = g_new(double, (size_t)resampling.draws);
    uint64_t state = resampling.seed;
    for (int i = 0; i < resampling.draws; i++) {
        lp_cluster total = {0};
        for (guint k = 0; k < clusters->len; k++) {
            lp_cluster drawn =
                g_array_index(clusters, lp_cluster, draw_below(&state, clusters->len));
            total.sum += drawn.sum;
            total.count += drawn.count;
        }
        means[i] = total.sum / total.count;
    }
    qsort(means, (size_t)resampling.draws, sizeof *means, compare_numbers);
    return (lp_interval){quantile(means, resampling.draws, 0.025),
                         quantile(means, resampling.draws, 0.975)};
}

double lp_mcnemar(int only_first, int only_second)
{
    int count = only_first + only_second;
    double tail = 0;
    for (int k = 0; k <= MIN(only_first, only_second); k++)
        tail += exp(lgamma(count + 1) - lgamma(k + 1) - lgamma(count - k + 1) - count * G_LN2);
    return fmin(2 * tail, 1);
}

double lp_holm(const double *family, size_t count, size_t index)
{
    double adjusted = 0;
    for (size_t i = 0; i < count; i++) {
        double not_smaller = 0;
        for (size_t k = 0; k < count; k++)
            not_smaller += family[k] >= family[i];
        if (family[i] <= family[index])
            adjusted = fmax(adjusted, not_smaller * family[i]);
    }
    return fmin(adjusted, 1);
}
