/* Trains an lp_network by backpropagation with Adam (Kingma and Ba, 2015), a batch at a time. */
#ifndef LP_LAB_TRAIN_LINK_NETWORK_H
#define LP_LAB_TRAIN_LINK_NETWORK_H

#include "links/drift/model.h"

typedef struct lp_trainer lp_trainer;

/* Gives `network` random weights for layers of these `widths`: the input's first, and 0 last.
 * Borrows `network` and `random`. */
lp_trainer *lp_trainer_new(lp_network *network, const size_t *widths, float dropout, GRand *random);
void lp_trainer_free(lp_trainer *trainer);
G_DEFINE_AUTOPTR_CLEANUP_FUNC(lp_trainer, lp_trainer_free)

/* The outputs for `rows` inputs. The caller overwrites them with the loss's gradient, and then
 * calls lp_trainer_learn(). */
float *lp_trainer_forward(lp_trainer *trainer, const float *inputs, size_t rows);

/* Takes one step. Writes the gradient of the inputs unless `input_gradient` is NULL. */
void lp_trainer_learn(lp_trainer *trainer, float rate, float *input_gradient);

/* Call after each step. Keeps the output from falling where one of the first `inputs` rises. */
void lp_network_keep_rising(lp_network *network, size_t inputs);

/* The gradient of binary cross-entropy with respect to a logit. */
float lp_cross_entropy_gradient(float logit, bool is_good);

/* 0 to `count` - 1 in a random order. */
unsigned *lp_shuffled(unsigned count, GRand *random);

#endif
