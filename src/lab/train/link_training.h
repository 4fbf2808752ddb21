/* Trains the models of `limpet links`. Both methods print how they did on sites left out. */
#ifndef LP_LAB_TRAIN_LINK_TRAINING_H
#define LP_LAB_TRAIN_LINK_TRAINING_H

#include "lab/train/link_corpus.h"
#include "links/drift/model.h"
#include "links/drift/semlink.h"

typedef struct {
    int epochs;
    double triplet_weight; /* SemLink's lambda 1 */
    gboolean verbose;      /* list the sites' own links that the default method doubts */
} lp_link_training;

/* `model` has its method set, and for SemLink its encoder, and gets the rest. */
bool lp_train_default_links(lp_link_corpus *corpus, lp_link_training settings, lp_link_model *model,
                            lp_error *err);
bool lp_train_semlink(lp_link_corpus *corpus, lp_encoder *encoder, lp_link_training settings,
                      lp_link_model *model, lp_error *err);

#endif
