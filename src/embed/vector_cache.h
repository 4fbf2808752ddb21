/* Vectors by their text, within a number of bytes. Those used least lately go first. Any thread may
 * call any function. */
#ifndef LP_EMBED_VECTOR_CACHE_H
#define LP_EMBED_VECTOR_CACHE_H

#include "base/error.h"

typedef struct lp_vector_cache lp_vector_cache;

lp_vector_cache *lp_vector_cache_new(size_t dimensions, size_t max_bytes);
void lp_vector_cache_free(lp_vector_cache *cache);
G_DEFINE_AUTOPTR_CLEANUP_FUNC(lp_vector_cache, lp_vector_cache_free)

/* Both copy. */
bool lp_vector_cache_get(lp_vector_cache *cache, const char *text, float *vector);
void lp_vector_cache_put(lp_vector_cache *cache, const char *text, const float *vector);

#endif
