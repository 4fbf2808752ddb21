/* The models that an evaluation was given, and the one among them that never saw a site. */
#ifndef LP_LAB_MEASURE_FOLDS_H
#define LP_LAB_MEASURE_FOLDS_H

#include "match/forest.h"

typedef struct {
    char *path, *text;
    size_t length;
    lp_match_model *model;
} lp_saved_model;

/* The lp_saved_model of each path, or of each *.model in it if it is a folder. `paths` may be NULL.
 */
GPtrArray *lp_folds_load(char **paths, lp_error *err);

/* The matcher's model that leaves the site out; else one trained on all sites; else any; else NULL.
 * `training` gets how it stands to the site, as records.h words it. */
const lp_saved_model *lp_folds_pick(const GPtrArray *files, const char *matcher, const char *site,
                                    const char **training);

#endif
