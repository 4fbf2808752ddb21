/* A trained model: forests of boosted trees, as text.
 *
 *   limpet-model 1 MATCHER
 *   left-out SITE...                     the sites that it was kept from
 *   forest NAME THRESHOLD FEATURE...
 *   tree 3<0.5 0.12 7?2 -0.3 0.04        in preorder; a bare number is a leaf
 *   end SHA256                           of all that comes before this line
 *
 * "3<0.5" goes left if feature 3 is below 0.5. With "?", a NaN goes left too. */
#ifndef LP_MATCH_FOREST_H
#define LP_MATCH_FOREST_H

#include "base/error.h"

typedef struct {
    int feature; /* -1 in a leaf */
    bool missing_goes_left;
    float value;
    unsigned right; /* the left child is the next node */
} lp_split;

typedef struct {
    char *name;
    GStrv features;
    float threshold; /* for the matcher to accept by */
    GArray *splits;  /* lp_split */
    GArray *roots;   /* unsigned */
} lp_forest;

lp_forest *lp_forest_new(const char *name, const char *const *features, size_t feature_count);
void lp_forest_free(lp_forest *forest);
G_DEFINE_AUTOPTR_CLEANUP_FUNC(lp_forest, lp_forest_free)

/* The sum of one leaf from each tree. */
float lp_forest_score(const lp_forest *forest, const float *features);

typedef struct {
    char *matcher;
    GStrv left_out;
    GPtrArray *forests; /* owns them */
} lp_match_model;

lp_match_model *lp_match_model_new(const char *matcher);
lp_match_model *lp_match_model_read(const char *text, size_t length, lp_error *err);
GString *lp_match_model_write(const lp_match_model *model);
void lp_match_model_free(lp_match_model *model);
G_DEFINE_AUTOPTR_CLEANUP_FUNC(lp_match_model, lp_match_model_free)

/* Whether the forest at `index` has this name and exactly these features. */
bool lp_match_model_check(const lp_match_model *model, unsigned index, const char *name,
                          const char *const *features, size_t feature_count, lp_error *err);

#endif
