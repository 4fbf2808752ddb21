/* The default matcher's evidence on labelled cases, kept so that many models can learn from it. */
#ifndef LP_LAB_TRAIN_SAMPLES_H
#define LP_LAB_TRAIN_SAMPLES_H

#include "lab/train/training.h"
#include "match/features/shortlist.h"

typedef struct {
    lp_case_outcome outcome; /* without rank and score */
    int fold;
    float weight; /* 0 for a case that is only measured */
    lp_evidence evidence;
    int places[LP_SHORTLIST]; /* of each candidate among the answers, or -1 */
    uint32_t objections;      /* a bit for each candidate that a rule refuses */
} lp_sample;

/* lp_sample of each pair: as it is, reversed, with single answers deleted, and in variants. */
GPtrArray *lp_samples_gather(const lp_training *training, lp_trained *trained, lp_error *err);

#endif
