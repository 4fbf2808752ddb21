/* A sentence encoder: texts in, unit vectors out. Any number of threads may share one.
 *
 * Opening reads a few small files. The tokenizer and weights load on the first text that is not in
 * the cache, so a run that embeds nothing pays nothing. A text's vector has the same bits whatever
 * the batch, the number of threads or the cache. Cost is linear in tokens, and a large batch is
 * much cheaper per text than many small ones. */
#ifndef LP_EMBED_ENCODER_H
#define LP_EMBED_ENCODER_H

#include "base/error.h"

/* The models that `limpet models fetch` knows. */
#define LP_MODEL_ENGLISH "all-MiniLM-L6-v2"
#define LP_MODEL_MULTILINGUAL "paraphrase-multilingual-MiniLM-L12-v2"
#define LP_MODEL_DISTILUSE "distiluse-base-multilingual-cased-v2"

/* The folder of a fetched model, in the user's cache folder. Any other `name` is taken as the path
 * of a sentence-transformers folder. Returns NULL with LP_E_INPUT, and a message that says how to
 * fetch it, where the model is not on disk. Release with g_free(). */
char *lp_model_find(const char *name, lp_error *err);

typedef struct lp_encoder lp_encoder;

/* All zeros is a good default. */
typedef struct {
    unsigned threads;    /* that one call may use; 0 for one per processor */
    unsigned max_tokens; /* cut each text to this many; 0 for the model's own limit */
} lp_encoder_options;

/* `options` may be NULL. */
lp_encoder *lp_encoder_open(const char *folder, const lp_encoder_options *options, lp_error *err);
void lp_encoder_free(lp_encoder *encoder);
G_DEFINE_AUTOPTR_CLEANUP_FUNC(lp_encoder, lp_encoder_free)

/* The last part of the folder's path, which for a fetched model is its name. */
const char *lp_encoder_name(const lp_encoder *encoder);
size_t lp_encoder_dimensions(const lp_encoder *encoder);

/* Writes `count` rows of lp_encoder_dimensions() floats. Texts are UTF-8, and may be empty or
 * repeat. Recent texts come from a cache of bounded size. Fails only where the model's files are
 * damaged. */
bool lp_encoder_embed(lp_encoder *encoder, const char *const *texts, size_t count, float *vectors,
                      lp_error *err);

/* How many tokens have gone through the model: 0 for as long as the weights are not loaded. */
size_t lp_encoder_tokens_embedded(lp_encoder *encoder);

/* The cosine of two unit vectors. */
float lp_vector_dot(const float *a, const float *b, size_t dimensions);

#endif
