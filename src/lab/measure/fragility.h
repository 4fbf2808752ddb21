/* The fragility map of De Luca, Fasolino and Tramontana (2024), tables 6 and 7: which kinds of
 * locator break under which kinds of change.
 *
 * A trial is one test, which looks for some elements, under one change. It is obsolete if the test
 * could not pass with any locator. Otherwise a column is fragile in it if, for any of the elements,
 * its locator is missing, or its first match is not that element. */
#ifndef LP_LAB_MEASURE_FRAGILITY_H
#define LP_LAB_MEASURE_FRAGILITY_H

#include "page/page.h"

/* From best to worst. A trial's fate is its worst element's. */
typedef enum {
    LP_FATE_PASSED,
    LP_FATE_SEVERAL, /* the first match is right, and there are more */
    LP_FATE_NO_LOCATOR,
    LP_FATE_NOTHING,
    LP_FATE_WRONG,
    LP_FATE_OBSOLETE,
    LP_FATE_OBSOLETE_WRONG, /* the element is gone, and the locator finds another */
    LP_FATES
} lp_fate;

typedef struct {
    int of[LP_FATES];
} lp_fates;

typedef struct {
    char *change, *relation; /* "" where the labels give none */
    lp_fates tallies[];      /* by column */
} lp_fragility_row;

typedef struct {
    GPtrArray *columns; /* names: the strategies in order, then locators that were given */
    GPtrArray *rows;    /* lp_fragility_row, as first met */
} lp_fragility;

lp_fragility *lp_fragility_new(void);
void lp_fragility_free(lp_fragility *map);
G_DEFINE_AUTOPTR_CLEANUP_FUNC(lp_fragility, lp_fragility_free)

/* One locator for each strategy, NULL where it has none. The caller adds those of later columns. */
GPtrArray *lp_fragility_locators(const lp_page *page, lp_node element);

/* Worsens each column's fate by what its locator finds on the changed page, where the element is
 * any of the `right` ones. With none, it is gone. */
void lp_fragility_judge(const GPtrArray *locators, const lp_page *page, const lp_node *right,
                        size_t right_count, lp_fate *fates);

/* Counts a trial. No column may be added after the first. */
void lp_fragility_count(lp_fragility *map, const char *change, const char *relation,
                        const lp_fate *fates);

lp_fates lp_fragility_total(const lp_fragility *map, guint column);
int lp_fates_fragile(const lp_fates *tally);
int lp_fates_passed(const lp_fates *tally);
int lp_fates_obsolete(const lp_fates *tally);

/* Told how many of the steps are done. */
typedef void lp_fragility_progress(void *data, size_t done, size_t total);

/* From a folder of labelled changes; docs/locators-figures.md has its layout. `plain` reads the
 * pages that have no hooks. */
lp_fragility *lp_fragility_of_folder(lp_html_parser *parser, const char *folder, bool plain,
                                     lp_fragility_progress *progress, void *data, lp_error *err);

/* From the change model, applied to each of the `elements` in turn. `given`, if not NULL, has the
 * user's own locator for each. */
lp_fragility *lp_fragility_of_page(const lp_page *page, const GArray *elements, char **given,
                                   uint32_t seed, lp_fragility_progress *progress, void *data,
                                   lp_error *err);

#endif
