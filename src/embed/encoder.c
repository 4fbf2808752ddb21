#include "embed/encoder.h"

#include "base/limits.h"
#include "embed/tokenizer.h"
#include "embed/transformer.h"
#include "embed/vector_cache.h"

#include <math.h>
#include <pthread.h>
#include <stdatomic.h>
#include <string.h>

enum { BATCH_TOKENS = 8 * LP_PANEL, MAX_THREADS = 64 };

struct lp_encoder {
    char *folder, *name;
    lp_model_config config;
    size_t threads;
    lp_vector_cache *cache;
    atomic_size_t tokens_embedded;

    pthread_mutex_t loading; /* guards the rest, which is set once */
    lp_tokenizer *tokenizer;
    lp_transformer *transformer;
    lp_error load_error;
};

lp_encoder *lp_encoder_open(const char *folder, const lp_encoder_options *options, lp_error *err)
{
    lp_model_config config;
    if (!lp_model_config_read(folder, &config, err))
        return NULL;
    if (options && options->max_tokens)
        config.max_tokens = CLAMP(options->max_tokens, 2, config.max_tokens);
    lp_encoder *encoder = g_new0(lp_encoder, 1);
    encoder->folder = g_canonicalize_filename(folder, NULL);
    encoder->name = g_path_get_basename(encoder->folder);
    encoder->config = config;
    encoder->threads = options && options->threads ? options->threads : g_get_num_processors();
    encoder->cache = lp_vector_cache_new(config.dimensions, LP_MAX_VECTOR_CACHE_BYTES);
    pthread_mutex_init(&encoder->loading, NULL);
    return encoder;
}

void lp_encoder_free(lp_encoder *encoder)
{
    if (!encoder)
        return;
    lp_transformer_free(encoder->transformer);
    lp_tokenizer_free(encoder->tokenizer);
    lp_vector_cache_free(encoder->cache);
    pthread_mutex_destroy(&encoder->loading);
    g_free(encoder->name);
    g_free(encoder->folder);
    g_free(encoder);
}

const char *lp_encoder_name(const lp_encoder *encoder)
{
    return encoder->name;
}

size_t lp_encoder_dimensions(const lp_encoder *encoder)
{
    return encoder->config.dimensions;
}

size_t lp_encoder_tokens_embedded(lp_encoder *encoder)
{
    return encoder->tokens_embedded;
}

static bool load(lp_encoder *encoder, lp_error *err)
{
    pthread_mutex_lock(&encoder->loading);
    lp_error *kept = &encoder->load_error;
    if (!encoder->tokenizer && kept->code == LP_OK) {
        encoder->transformer =
            lp_transformer_load(encoder->folder, &encoder->config, lp_kernel_available(0), kept);
        if (encoder->transformer)
            encoder->tokenizer =
                lp_tokenizer_load(encoder->folder, encoder->config.vocabulary, kept);
    }
    pthread_mutex_unlock(&encoder->loading);
    return encoder->tokenizer || lp_fail(err, kept->code, "%s", kept->message);
}

/* Tokenized texts, cut into batches that threads take in turn. */
typedef struct {
    const lp_encoder *encoder;
    const int32_t *ids;
    const size_t *starts;  /* of each text in `ids`, and the end */
    const size_t *batches; /* the first text of each, and the end */
    size_t batch_count;
    atomic_size_t next_batch;
    float *vectors;
} work;

static void *run_batches(void *data)
{
    work *job = data;
    for (size_t i; (i = job->next_batch++) < job->batch_count;) {
        size_t first = job->batches[i];
        lp_transformer_run(job->encoder->transformer, job->ids, job->starts + first,
                           job->batches[i + 1] - first,
                           job->vectors + first * job->encoder->config.dimensions);
    }
    return NULL;
}

static void run_on_threads(work *job)
{
    pthread_t helpers[MAX_THREADS];
    size_t wanted = MIN(MIN(job->encoder->threads, job->batch_count), (size_t)MAX_THREADS) - 1;
    size_t started = 0;
    while (started < wanted && pthread_create(&helpers[started], NULL, run_batches, job) == 0)
        started++;
    run_batches(job);
    while (started)
        pthread_join(helpers[--started], NULL);
}

static float *embed_fresh(lp_encoder *encoder, const GPtrArray *texts)
{
    size_t count = texts->len;
    g_autoptr(GArray) ids = g_array_new(false, false, sizeof(int32_t));
    g_autofree size_t *starts = g_new0(size_t, count + 1);
    for (size_t i = 0; i < count; i++) {
        lp_tokenizer_encode(encoder->tokenizer, texts->pdata[i], encoder->config.max_tokens, ids);
        starts[i + 1] = ids->len;
    }
    encoder->tokens_embedded += ids->len;

    /* A small job is shared too, down to a panel for each thread. */
    size_t share = (ids->len / encoder->threads / LP_PANEL + 1) * LP_PANEL;
    size_t batch_tokens = MIN(share, (size_t)BATCH_TOKENS), batch_count = 0;
    g_autofree size_t *batches = g_new0(size_t, count + 1);
    for (size_t i = 1; i <= count; i++)
        if (i == count || starts[i + 1] - starts[batches[batch_count]] > batch_tokens)
            batches[++batch_count] = i;

    float *vectors = g_new(float, count * encoder->config.dimensions);
    work job = {encoder, (void *)ids->data, starts, batches, batch_count, 0, vectors};
    run_on_threads(&job);
    return vectors;
}

bool lp_encoder_embed(lp_encoder *encoder, const char *const *texts, size_t count, float *vectors,
                      lp_error *err)
{
    size_t dimensions = encoder->config.dimensions;
    g_autoptr(GPtrArray) missing = g_ptr_array_new();
    g_autoptr(GHashTable) number_of_text = g_hash_table_new(g_str_hash, g_str_equal);
    g_autofree size_t *numbers = g_new0(size_t, count); /* in `missing`, from 1 */
    for (size_t i = 0; i < count; i++) {
        if (lp_vector_cache_get(encoder->cache, texts[i], vectors + i * dimensions))
            continue;
        numbers[i] = GPOINTER_TO_SIZE(g_hash_table_lookup(number_of_text, texts[i]));
        if (!numbers[i]) {
            g_ptr_array_add(missing, (void *)texts[i]);
            numbers[i] = missing->len;
            g_hash_table_insert(number_of_text, (void *)texts[i], GSIZE_TO_POINTER(numbers[i]));
        }
    }
    if (missing->len == 0)
        return true;
    if (!load(encoder, err))
        return false;

    g_autofree float *fresh = embed_fresh(encoder, missing);
    for (size_t i = 0; i < count; i++) {
        if (!numbers[i])
            continue;
        const float *vector = fresh + (numbers[i] - 1) * dimensions;
        if (!isfinite(lp_vector_dot(vector, vector, dimensions)))
            return lp_fail(err, LP_E_INPUT, "%s: the weights are damaged", encoder->folder);
        memcpy(vectors + i * dimensions, vector, dimensions * sizeof *vector);
        lp_vector_cache_put(encoder->cache, texts[i], vector);
    }
    return true;
}

float lp_vector_dot(const float *a, const float *b, size_t dimensions)
{
    /* Separate sums let the compiler use vectors. */
    float sums[8] = {0}, total = 0;
    size_t i = 0;
    for (; i + G_N_ELEMENTS(sums) <= dimensions; i += G_N_ELEMENTS(sums))
        for (size_t lane = 0; lane < G_N_ELEMENTS(sums); lane++)
            sums[lane] += a[i + lane] * b[i + lane];
    for (; i < dimensions; i++)
        total += a[i] * b[i];
    for (size_t lane = 0; lane < G_N_ELEMENTS(sums); lane++)
        total += sums[lane];
    return total;
}
