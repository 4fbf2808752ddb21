/* What an evaluation measured, before any statistics: each matcher's answer to each case, and each
 * timed run. They are saved with the tables, so that runs can be joined and analysed again. */
#ifndef LP_LAB_MEASURE_RECORDS_H
#define LP_LAB_MEASURE_RECORDS_H

#include "lab/data/outcome.h"
#include "lab/measure/table.h"
#include "match/stopwatch.h"

/* How a trained matcher's model stands to the site of a case. */
#define LP_OUT_OF_FOLD "out of fold" /* the site was in training, and this model left it out */
#define LP_HELD_OUT "held out"       /* the site was in no fold */
#define LP_GIVEN_MODEL "given model" /* it may have learned the site */
#define LP_BUILT_IN "built-in model" /* the same */

/* Strings are interned. */
typedef struct {
    lp_case_outcome outcome;
    const char *matcher;
    const char *training; /* one of the above, or "" */
    const char *verdict, *text, *answer, *reason;
    int number; /* of the case in its pair, from 1 */
    double confidence;
} lp_prediction;

typedef struct {
    const char *set, *matcher, *protocol; /* interned */
    int cases;
    double wall_seconds;
    lp_stopwatch watch;
} lp_timing;

extern const char *const lp_part_names[LP_T_COUNT];

typedef struct {
    GPtrArray *predictions, *timings;
} lp_records;

lp_records *lp_records_new(void);
void lp_records_free(lp_records *records);
G_DEFINE_AUTOPTR_CLEANUP_FUNC(lp_records, lp_records_free)

/* Adds the tables "cases" and "runs". */
void lp_records_tabulate(const lp_records *records, GPtrArray *tables);

/* Adds the records of a JSON file that has those tables. Fails on a case that it has already. */
bool lp_records_read(lp_records *records, const char *path, lp_error *err);

/* Splits records by their interned field at `offset`, into arrays that borrow them. The arrays are
 * in the order of their first members. */
GPtrArray *lp_records_split(const GPtrArray *items, size_t offset);
#define LP_PREDICTIONS_BY(items, field) lp_records_split(items, offsetof(lp_prediction, field))

/* The same for every matcher's prediction on one case. */
char *lp_prediction_case(const lp_prediction *prediction);

/* Of a group from lp_records_split. */
static inline const lp_prediction *lp_first_prediction(const GPtrArray *group)
{
    return group->pdata[0];
}

#endif
