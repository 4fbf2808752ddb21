/* What the small JSON files of a sentence-transformers folder say about its model. */
#ifndef LP_EMBED_CONFIG_H
#define LP_EMBED_CONFIG_H

#include "base/json.h"

typedef struct {
    bool distilled; /* DistilBERT, and otherwise BERT */
    size_t layers, width, heads, inner_width;
    size_t vocabulary, positions, token_types;
    size_t max_tokens; /* with the start and end tokens */
    float epsilon;
    bool has_dense;    /* a tanh layer after pooling, in 2_Dense/ */
    size_t dimensions; /* of the result */
} lp_model_config;

/* Refuses, with LP_E_UNSUPPORTED, any model for which limpet would compute other vectors than
 * sentence-transformers does. */
bool lp_model_config_read(const char *folder, lp_model_config *config, lp_error *err);

json_object *lp_model_read_json(const char *folder, const char *name, lp_error *err);

#endif
