/* What `limpet train links` learns, and its file. Every score is the chance that a link is good. */
#ifndef LP_LINKS_DRIFT_MODEL_H
#define LP_LINKS_DRIFT_MODEL_H

#include "base/error.h"

#define LP_NETWORK_LAYERS 3
#define LP_NETWORK_WIDTH 1024

typedef struct {
    size_t inputs, outputs;
    float *values; /* [inputs + 1][outputs]; the last row is the bias */
} lp_dense;

/* Dense layers with ReLU between them. */
typedef struct {
    size_t depth;
    lp_dense layers[LP_NETWORK_LAYERS];
} lp_network;

void lp_network_apply(const lp_network *network, const float *input, float *output);
/* The sigmoid of its only output. */
float lp_network_score(const lp_network *network, const float *input);
void lp_network_clear(lp_network *network);

typedef enum {
    LP_METHOD_DEFAULT,
    LP_METHOD_SEMLINK,
    LP_METHOD_OVERLAP,
    LP_METHOD_LLM,
    LP_METHOD_NONE
} lp_link_method;

/* NULL is the default. */
bool lp_link_method_named(const char *name, lp_link_method *method, lp_error *err);

typedef struct {
    lp_link_method method;

    /* The default method. */
    lp_network by_words;
    GArray *rarities; /* of common words, sorted: a word's key, and 0 to 255 in its low byte */

    /* SemLink. */
    char *encoder;
    float threshold; /* drift is below it */
    lp_network projection, head;
} lp_link_model;

/* With no `path`, the model that is built in. */
lp_link_model *lp_link_model_load(lp_link_method method, const char *path, lp_error *err);
bool lp_link_model_save(const lp_link_model *model, const char *path, lp_error *err);
void lp_link_model_free(lp_link_model *model);
G_DEFINE_AUTOPTR_CLEANUP_FUNC(lp_link_model, lp_link_model_free)

/* What weighs the evidence of link_evidence.h. Its output is the chance that a link is wrong, and
 * its thresholds are on the rest. */
typedef struct {
    lp_network network;
    float suspect_below, drift_below;
} lp_link_verdicts;

lp_link_verdicts lp_link_verdicts_load(size_t features);

#endif
