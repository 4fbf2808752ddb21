#include "embed/vector_cache.h"

#include <pthread.h>
#include <string.h>

typedef struct {
    GList link;
    size_t bytes;
    char *text; /* after the vector, in the same block */
    float vector[];
} entry;

struct lp_vector_cache {
    pthread_mutex_t lock;
    GHashTable *by_text; /* owns the entries */
    GQueue by_use;       /* the latest first */
    size_t vector_bytes, bytes, max_bytes;
};

lp_vector_cache *lp_vector_cache_new(size_t dimensions, size_t max_bytes)
{
    lp_vector_cache *cache = g_new0(lp_vector_cache, 1);
    pthread_mutex_init(&cache->lock, NULL);
    cache->by_text = g_hash_table_new_full(g_str_hash, g_str_equal, NULL, g_free);
    cache->vector_bytes = dimensions * sizeof(float);
    cache->max_bytes = max_bytes;
    return cache;
}

void lp_vector_cache_free(lp_vector_cache *cache)
{
    if (!cache)
        return;
    g_hash_table_unref(cache->by_text);
    pthread_mutex_destroy(&cache->lock);
    g_free(cache);
}

bool lp_vector_cache_get(lp_vector_cache *cache, const char *text, float *vector)
{
    pthread_mutex_lock(&cache->lock);
    entry *found = g_hash_table_lookup(cache->by_text, text);
    if (found) {
        memcpy(vector, found->vector, cache->vector_bytes);
        g_queue_unlink(&cache->by_use, &found->link);
        g_queue_push_head_link(&cache->by_use, &found->link);
    }
    pthread_mutex_unlock(&cache->lock);
    return found != NULL;
}

void lp_vector_cache_put(lp_vector_cache *cache, const char *text, const float *vector)
{
    pthread_mutex_lock(&cache->lock);
    if (!g_hash_table_contains(cache->by_text, text)) {
        size_t bytes = sizeof(entry) + cache->vector_bytes + strlen(text) + 1;
        entry *added = g_malloc(bytes);
        *added = (entry){{.data = added}, bytes, (char *)added->vector + cache->vector_bytes};
        memcpy(added->vector, vector, cache->vector_bytes);
        g_stpcpy(added->text, text);
        g_hash_table_insert(cache->by_text, added->text, added);
        g_queue_push_head_link(&cache->by_use, &added->link);
        cache->bytes += bytes;
    }
    while (cache->bytes > cache->max_bytes) {
        entry *oldest = g_queue_pop_tail_link(&cache->by_use)->data;
        cache->bytes -= oldest->bytes;
        g_hash_table_remove(cache->by_text, oldest->text);
    }
    pthread_mutex_unlock(&cache->lock);
}
