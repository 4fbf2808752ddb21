/* The transformer's arithmetic, built once for each instruction set.
 *
 * Activations are stored one row per feature, with tokens side by side, so each vector lane is one
 * token. Lanes never mix, so a token's result does not depend on its batch. Weights are only ever
 * read one float at a time, so they are used as they lie in the mapped file, with no packing.
 *
 * A panel is rows of LP_PANEL tokens. Token counts are rounded up to whole vectors, so every row
 * needs LP_MAX_LANES floats of room past its last token. Sizes are multiples of LP_FEATURE_STEP. */
#ifndef LP_EMBED_KERNEL_H
#define LP_EMBED_KERNEL_H

#include <stdbool.h>
#include <stddef.h>

enum { LP_PANEL = 48, LP_MAX_LANES = 16, LP_FEATURE_STEP = 8 };

typedef struct {
    const float *weights; /* [outputs][inputs] */
    const float *bias;
    size_t inputs, outputs;
} lp_linear;

typedef struct {
    const float *scale, *bias;
    size_t width;
    float epsilon;
} lp_layer_norm;

/* One head's rows, at one text's first token. */
typedef struct {
    const float *query, *key, *value;
    float *context;
    size_t features, stride;
} lp_head;

typedef struct {
    const char *name;
    /* `in` is a panel; the rows of `out` are `out_stride` apart. */
    void (*linear)(const lp_linear *layer, const float *in, size_t tokens, bool gelu, float *out,
                   size_t out_stride);
    /* state = norm(state + addend), on panels. */
    void (*add_norm)(const lp_layer_norm *norm, float *state, const float *addend, size_t tokens);
    /* Overwrites the context of up to LP_MAX_LANES - 1 later tokens: take texts in order. */
    void (*attend)(const lp_head *head, size_t tokens);
} lp_kernel;

extern const lp_kernel lp_kernel_portable, lp_kernel_avx2, lp_kernel_avx512;

/* The kernels that this processor can run, fastest first, and then NULL. */
const lp_kernel *lp_kernel_available(size_t rank);

#endif
