/* Any bytes as a text, through the tokenizers of the fetched models. */
#include "embed/tokenizer.h"

#include "embed/config.h"
#include "embed/encoder.h"
#include "fuzz/fuzz.h"

enum { MAX_TOKENS = 64 };

static struct {
    const char *name;
    lp_model_config config;
    lp_tokenizer *tokenizer;
} models[] = {{.name = LP_MODEL_ENGLISH}, {.name = LP_MODEL_MULTILINGUAL}};

int LLVMFuzzerTestOneInput(const uint8_t *data, size_t size)
{
    g_autofree char *text = g_strndup((const char *)data, size);
    for (size_t i = 0; i < G_N_ELEMENTS(models); i++) {
        if (!models[i].tokenizer) {
            lp_error err = {0};
            g_autofree char *folder = lp_model_find(models[i].name, &err);
            if (folder && lp_model_config_read(folder, &models[i].config, &err))
                models[i].tokenizer = lp_tokenizer_load(folder, models[i].config.vocabulary, &err);
            g_assert_cmpstr(err.message, ==, "");
        }
        g_autoptr(GArray) ids = g_array_new(false, false, sizeof(int32_t));
        lp_tokenizer_encode(models[i].tokenizer, text, MAX_TOKENS, ids);
        g_assert(ids->len >= 2 && ids->len <= MAX_TOKENS);
        for (guint k = 0; k < ids->len; k++)
            g_assert((size_t)g_array_index(ids, int32_t, k) < models[i].config.vocabulary);
    }
    return 0;
}
