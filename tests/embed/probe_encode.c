/* probe_encode tokens|vectors|time MODEL [THREADS]: reads one JSON string a line, and prints each
 * one's token ids or vector, or the wall and processor seconds to embed them all. */
#include "base/file.h"
#include "base/text.h"
#include "embed/config.h"
#include "embed/encoder.h"
#include "embed/tokenizer.h"

#include <stdio.h>

static bool print_tokens(const char *folder, GPtrArray *texts, lp_error *err)
{
    lp_model_config config;
    if (!lp_model_config_read(folder, &config, err))
        return false;
    g_autoptr(lp_tokenizer) tokenizer = lp_tokenizer_load(folder, config.vocabulary, err);
    for (guint i = 0; tokenizer && i < texts->len; i++) {
        g_autoptr(GArray) ids = g_array_new(false, false, sizeof(int32_t));
        lp_tokenizer_encode(tokenizer, texts->pdata[i], config.max_tokens, ids);
        for (guint k = 0; k < ids->len; k++)
            printf("%d%c", g_array_index(ids, int32_t, k), k + 1 < ids->len ? ' ' : '\n');
    }
    return tokenizer != NULL;
}

static bool embed(const char *folder, GPtrArray *texts, unsigned threads, bool timed, lp_error *err)
{
    g_autoptr(lp_encoder) encoder =
        lp_encoder_open(folder, &(lp_encoder_options){.threads = threads}, err);
    if (!encoder)
        return false;
    size_t dimensions = lp_encoder_dimensions(encoder);
    g_autofree float *vectors = g_new(float, (texts->len + 1) * dimensions);
    if (timed && !lp_encoder_embed(encoder, (const char *[]){"warm up"}, 1, vectors, err))
        return false;
    int64_t start_us = g_get_monotonic_time();
    clock_t start_clock = clock();
    if (!lp_encoder_embed(encoder, (const char *const *)texts->pdata, texts->len, vectors, err))
        return false;
    if (timed)
        printf("%f %f\n", (double)(g_get_monotonic_time() - start_us) / 1e6,
               (double)(clock() - start_clock) / CLOCKS_PER_SEC);
    for (size_t i = 0; !timed && i < texts->len * dimensions; i++)
        printf("%.9g%c", vectors[i], (i + 1) % dimensions ? ' ' : '\n');
    return true;
}

int main(int argc, char **argv)
{
    g_assert(argc >= 3);
    lp_error err = {0};
    g_auto(GStrv) lines = lp_file_read_lines("/dev/stdin", &err);
    g_autoptr(GPtrArray) texts = g_ptr_array_new_with_free_func(g_free);
    for (char **line = lines; line && *line && **line; line++) {
        g_autoptr(json_object) text = lp_json_parse(*line, strlen(*line), NULL);
        g_ptr_array_add(texts, g_strdup(lp_json_as_string(text)));
    }
    unsigned threads = argc > 3 ? (unsigned)g_ascii_strtoull(argv[3], NULL, 10) : 0;
    g_autofree char *folder = lines ? lp_model_find(argv[2], &err) : NULL;
    if (folder && (lp_text_equal(argv[1], "tokens")
                       ? print_tokens(folder, texts, &err)
                       : embed(folder, texts, threads, lp_text_equal(argv[1], "time"), &err)))
        return 0;
    fprintf(stderr, "%s\n", err.message);
    return 2;
}
