/* A safetensors file, mapped into memory. Opening reads only its header. */
#ifndef LP_EMBED_SAFETENSORS_H
#define LP_EMBED_SAFETENSORS_H

#include "base/error.h"

typedef struct lp_tensors lp_tensors;

lp_tensors *lp_tensors_open(const char *path, lp_error *err);
void lp_tensors_free(lp_tensors *tensors);
G_DEFINE_AUTOPTR_CLEANUP_FUNC(lp_tensors, lp_tensors_free)

/* The floats of a tensor with exactly this shape, borrowed. `rows` is 0 for a vector. */
const float *lp_tensors_get(const lp_tensors *tensors, const char *name, size_t rows,
                            size_t columns, lp_error *err);

#endif
