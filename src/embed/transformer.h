/* BERT and DistilBERT with mean pooling: token ids in, unit vectors out. Immutable once loaded. */
#ifndef LP_EMBED_TRANSFORMER_H
#define LP_EMBED_TRANSFORMER_H

#include "embed/config.h"
#include "embed/kernel.h"

typedef struct lp_transformer lp_transformer;

/* Maps the weights and checks their shapes. Reads none of them yet. */
lp_transformer *lp_transformer_load(const char *folder, const lp_model_config *config,
                                    const lp_kernel *kernel, lp_error *err);
void lp_transformer_free(lp_transformer *transformer);
G_DEFINE_AUTOPTR_CLEANUP_FUNC(lp_transformer, lp_transformer_free)

/* Text i is ids[starts[i]] up to ids[starts[i + 1]]: from 1 to max_tokens ids of the vocabulary.
 * Texts are packed without padding. Memory is linear in tokens; a few hundred fit the caches. */
void lp_transformer_run(const lp_transformer *transformer, const int32_t *ids, const size_t *starts,
                        size_t count, float *vectors);

#endif
