#include "embed/encoder.h"
#include "embed/vector_cache.h"
#include "support/support.h"

#include <pthread.h>
#include <string.h>

enum { TEXTS = 60, DIMENSIONS = 384 };

static lp_encoder *open_english(lp_encoder_options options)
{
    lp_error err = {0};
    char *folder = lp_model_find(LP_MODEL_ENGLISH, &err);
    if (!folder) {
        print_message("%s\n", err.message);
        skip();
    }
    lp_encoder *encoder = lp_encoder_open(folder, &options, &err);
    g_free(folder);
    assert_string_equal(err.message, "");
    assert_int_equal(lp_encoder_dimensions(encoder), DIMENSIONS);
    return encoder;
}

typedef struct {
    lp_encoder *encoder;
    char *texts[TEXTS];
    float vectors[TEXTS][DIMENSIONS];
    size_t batch;
    bool failed;
} job;

static void *embed_in_batches(void *data)
{
    job *j = data;
    for (size_t i = 0; i < TEXTS; i += j->batch)
        j->failed |= !lp_encoder_embed(j->encoder, (const char *const *)j->texts + i,
                                       MIN(j->batch, TEXTS - i), j->vectors[i], NULL);
    return NULL;
}

static void batches_and_threads_change_no_bit(void **state G_GNUC_UNUSED)
{
    g_autoptr(lp_encoder) alone = open_english((lp_encoder_options){.threads = 1});
    g_autoptr(lp_encoder) shared = open_english((lp_encoder_options){.threads = 3});
    const char *words[] = {"save ", "order ", "42 ", "Größe ",
                           "登录",  "\xff",   "! ",  "unbeknownst "};
    g_autoptr(GRand) random = g_rand_new_with_seed(1);
    g_autofree job *jobs = g_new0(job, 4);
    for (size_t i = 0; i < TEXTS; i++) {
        GString *text = g_string_new(NULL);
        for (int n = g_rand_int_range(random, 0, i % 10 ? 6 : 40); n > 0; n--)
            g_string_append(text, words[g_rand_int_range(random, 0, G_N_ELEMENTS(words))]);
        jobs[0].texts[i] = g_string_free(text, false);
    }
    jobs[0].encoder = alone;
    jobs[0].batch = 1;
    embed_in_batches(&jobs[0]);

    pthread_t threads[4];
    for (size_t i = 1; i < 4; i++) {
        jobs[i].encoder = shared;
        jobs[i].batch = (size_t[]){0, 7, 25, TEXTS}[i];
        memcpy(jobs[i].texts, jobs[0].texts, sizeof jobs[0].texts);
        assert_int_equal(pthread_create(&threads[i], NULL, embed_in_batches, &jobs[i]), 0);
    }
    for (size_t i = 1; i < 4; i++) {
        pthread_join(threads[i], NULL);
        assert_false(jobs[i].failed);
        assert_memory_equal(jobs[i].vectors, jobs[0].vectors, sizeof jobs[0].vectors);
    }
    for (size_t i = 0; i < TEXTS; i++) {
        assert_float_equal(lp_vector_dot(jobs[0].vectors[i], jobs[0].vectors[i], DIMENSIONS), 1,
                           1e-5);
        g_free(jobs[0].texts[i]);
    }
}

static void a_text_goes_through_the_model_once(void **state G_GNUC_UNUSED)
{
    g_autoptr(lp_encoder) encoder = open_english((lp_encoder_options){0});
    float vectors[3][DIMENSIONS];
    assert_true(lp_encoder_embed(encoder, NULL, 0, NULL, NULL));
    assert_int_equal(lp_encoder_tokens_embedded(encoder), 0);
    for (int round = 0; round < 2; round++) {
        const char *texts[] = {"sign in", "log in", "sign in"};
        assert_true(lp_encoder_embed(encoder, texts, 3, vectors[0], NULL));
        assert_int_equal(lp_encoder_tokens_embedded(encoder), 8);
        assert_memory_equal(vectors[0], vectors[2], sizeof vectors[0]);
    }
}

static void long_texts_are_cut(void **state G_GNUC_UNUSED)
{
    g_autoptr(lp_encoder) encoder = open_english((lp_encoder_options){.max_tokens = 5});
    g_autofree char *endless = g_strnfill(10 << 20, '.');
    float vectors[2][DIMENSIONS];
    assert_true(lp_encoder_embed(encoder, (const char *[]){endless, "..."}, 2, vectors[0], NULL));
    assert_memory_equal(vectors[0], vectors[1], sizeof vectors[0]);
}

static void the_cache_drops_what_was_used_least_lately(void **state G_GNUC_UNUSED)
{
    float vector[1000] = {7};
    g_autoptr(lp_vector_cache) cache = lp_vector_cache_new(1000, sizeof vector * 5 / 2);
    lp_vector_cache_put(cache, "a", vector);
    vector[0] = 8;
    lp_vector_cache_put(cache, "b", vector);
    assert_true(lp_vector_cache_get(cache, "a", vector));
    assert_float_equal(vector[0], 7, 0);
    lp_vector_cache_put(cache, "c", vector);
    assert_false(lp_vector_cache_get(cache, "b", vector));
    assert_true(lp_vector_cache_get(cache, "a", vector));
    assert_true(lp_vector_cache_get(cache, "c", vector));
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(batches_and_threads_change_no_bit),
        cmocka_unit_test(a_text_goes_through_the_model_once),
        cmocka_unit_test(long_texts_are_cut),
        cmocka_unit_test(the_cache_drops_what_was_used_least_lately),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
