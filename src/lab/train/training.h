/* Trains a matcher on labelled pairs. Sites are dealt into folds, and every figure, setting and
 * threshold comes from predictions on sites that the predicting model never saw. */
#ifndef LP_LAB_TRAIN_TRAINING_H
#define LP_LAB_TRAIN_TRAINING_H

#include "lab/data/outcome.h"
#include "lab/data/selection.h"
#include "lab/data/wordings.h"
#include "match/method.h"

typedef struct {
    const GArray *sources; /* lp_pair_source */
    lp_html_parser *parser;
    lp_encoder *encoder;         /* for REPATH */
    const lp_wordings *wordings; /* for the default matcher */
    uint32_t seed;
    int fold_count;
    int variants; /* for each site of a data set */
    int searches; /* how many settings to try */
    lp_aim aim;
    char **uncounted; /* the names of data sets that set no threshold, or NULL */
    void (*progress)(void *data, const char *step, size_t done, size_t total);
    void *progress_data;
} lp_training;

typedef struct {
    GPtrArray *models; /* one for each fold, without its sites, and last the one on all */
    GArray *outcomes;  /* lp_case_outcome, each from the model of its fold */
    GString *notes;    /* lines on what the search tried */
} lp_trained;

void lp_trained_free(lp_trained *trained);
G_DEFINE_AUTOPTR_CLEANUP_FUNC(lp_trained, lp_trained_free)

lp_trained *lp_train_default(const lp_training *training, lp_error *err);
lp_trained *lp_train_repath(const lp_training *training, lp_error *err);

/* For those two. */

lp_trained *lp_trained_new(void);

/* What one pair may add, so that no site outweighs the others by its size. */
typedef struct {
    int fold;
    double site_share; /* of the pairs that its site has in its data set */
    uint32_t seed;
} lp_portion;

typedef bool lp_pair_visitor(void *data, const lp_pair *pair, lp_portion portion, lp_error *err);

/* Visits every pair. Adds an empty model for each fold, and one more, to `trained`. */
bool lp_training_visit(const lp_training *training, const char *matcher, lp_trained *trained,
                       lp_pair_visitor *visit, void *data, lp_error *err);

/* The threshold for one model, from the outcomes on whole pages that lie outside its fold. */
double lp_training_threshold(const lp_training *training, const lp_match_model *model,
                             const GArray *outcomes);

/* Accepts each outcome by the threshold of the last forest in its fold's model. */
void lp_trained_accept(const lp_trained *trained, GArray *outcomes);

#endif
