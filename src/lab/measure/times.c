#include "base/text.h"
#include "lab/measure/analysis.h"

#include <math.h>

static double processor_seconds(const lp_timing *timing)
{
    double sum = 0;
    for (int part = 0; part < LP_T_COUNT; part++)
        sum += timing->watch.seconds[part];
    return sum;
}

static GPtrArray *repeats_of(const lp_records *records, const char *set, const char *matcher,
                             const char *protocol)
{
    GPtrArray *repeats = g_ptr_array_new();
    for (guint i = 0; i < records->timings->len; i++) {
        lp_timing *at = records->timings->pdata[i];
        if (at->set == set && at->matcher == matcher && lp_text_equal(at->protocol, protocol))
            g_ptr_array_add(repeats, at);
    }
    return repeats;
}

lp_pace lp_pace_of(const lp_records *records, const char *set, const char *matcher,
                   const char *protocol)
{
    g_autoptr(GPtrArray) repeats = repeats_of(records, set, matcher, protocol);
    double count = repeats->len, sum = 0, squares = 0, wall = 0;
    for (guint i = 0; i < repeats->len; i++) {
        const lp_timing *at = repeats->pdata[i];
        double ms = 1000 * lp_share(processor_seconds(at), at->cases);
        sum += ms;
        squares += ms * ms;
        wall += 1000 * lp_share(at->wall_seconds, at->cases);
    }
    double mean = lp_share(sum, count);
    return (lp_pace){mean, sqrt(lp_share(fmax(squares - mean * sum, 0), count - 1)),
                     lp_share(wall, count)};
}

static void add_profile(const GPtrArray *repeats, lp_table *table)
{
    double total = 0;
    for (guint i = 0; i < repeats->len; i++)
        total += processor_seconds(repeats->pdata[i]);
    for (int part = 0; part < LP_T_COUNT; part++) {
        double seconds = 0;
        for (guint i = 0; i < repeats->len; i++)
            seconds += ((const lp_timing *)repeats->pdata[i])->watch.seconds[part];
        LP_TABLE_NUMBERS(table, lp_share(seconds, total));
    }
}

void lp_tabulate_times(const lp_records *records, GPtrArray *tables)
{
#define NAMES LP_COLUMN(set, WORD), LP_COLUMN(matcher, WORD), LP_COLUMN(protocol, WORD)
    static const lp_column time_columns[] = {NAMES,
                                             LP_COLUMN(cases, COUNT),
                                             LP_COLUMN(repeats, COUNT),
                                             {"ms", "processor", LP_AMOUNT},
                                             LP_COLUMN(deviation, AMOUNT),
                                             {"wall_ms", "wall", LP_AMOUNT},
                                             {0}};
    static const lp_column profile_columns[] = {NAMES,
                                                LP_COLUMN(load, SHARE),
                                                LP_COLUMN(open, SHARE),
                                                LP_COLUMN(prepare, SHARE),
                                                LP_COLUMN(shortlist, SHARE),
                                                LP_COLUMN(features, SHARE),
                                                LP_COLUMN(encode, SHARE),
                                                LP_COLUMN(score, SHARE),
                                                LP_COLUMN(release, SHARE),
                                                {0}};
    lp_table *times = lp_table_add(tables, "times", "Milliseconds a query", time_columns);
    lp_table *profile =
        lp_table_add(tables, "profile", "Processor time by part, in percent", profile_columns);
    for (guint i = 0; i < records->timings->len; i++) {
        const lp_timing *at = records->timings->pdata[i];
        g_autoptr(GPtrArray) repeats = repeats_of(records, at->set, at->matcher, at->protocol);
        if (repeats->pdata[0] != at)
            continue;
        lp_pace pace = lp_pace_of(records, at->set, at->matcher, at->protocol);
        LP_TABLE_WORDS(times, at->set, at->matcher, at->protocol);
        LP_TABLE_NUMBERS(times, at->cases, repeats->len, pace.mean, pace.deviation, pace.wall);
        LP_TABLE_WORDS(profile, at->set, at->matcher, at->protocol);
        add_profile(repeats, profile);
    }
}
