/* Real weights against what recipes/encoder/reference.py recorded from sentence-transformers. */
#include "base/file.h"
#include "base/text.h"
#include "embed/encoder.h"
#include "embed/tokenizer.h"
#include "embed/transformer.h"
#include "support/support.h"

#include <math.h>

static const struct model_case {
    const char *name;
} models[] = {{LP_MODEL_ENGLISH}, {LP_MODEL_MULTILINGUAL}, {LP_MODEL_DISTILUSE}};

static void check_vector(const lp_transformer *transformer, size_t dimensions, const GArray *ids,
                         const char *expected_base64)
{
    size_t bytes;
    g_autofree int16_t *expected = (void *)g_base64_decode(expected_base64, &bytes);
    assert_int_equal(bytes, dimensions * sizeof *expected);
    g_autofree float *vector = g_new(float, dimensions);
    lp_transformer_run(transformer, (void *)ids->data, (size_t[]){0, ids->len}, 1, vector);
    /* Far tighter than a cosine of 0.999. The reference is rounded to 1.5e-5. */
    for (size_t i = 0; i < dimensions; i++)
        assert_true(fabsf(vector[i] - (float)expected[i] / INT16_MAX) < 3e-5f);
}

static void check_model(void **state)
{
    const struct model_case *c = *state;
    lp_error err = {0};
    char *found = lp_model_find(c->name, &err);
    if (!found) {
        print_message("%s\n", err.message);
        skip();
    }
    g_autofree char *folder = found;
    lp_model_config config;
    assert_true(lp_model_config_read(folder, &config, &err));
    g_autoptr(lp_tokenizer) tokenizer = lp_tokenizer_load(folder, config.vocabulary, &err);
    assert_string_equal(err.message, "");
    g_autofree char *path = g_strdup_printf(TEST_ROOT "/embed/data/%s.jsonl", c->name);
    g_auto(GStrv) lines = lp_file_read_lines(path, &err);
    assert_true(g_strv_length(lines) > 20);

    for (char **line = lines; *line && **line; line++) {
        g_autoptr(json_object) row = lp_json_parse(*line, strlen(*line), &err);
        g_autoptr(GArray) ids = g_array_new(false, false, sizeof(int32_t));
        lp_tokenizer_encode(tokenizer, lp_json_string(row, "text"), config.max_tokens, ids);
        g_autoptr(json_object) actual = json_object_new_array();
        for (guint i = 0; i < ids->len; i++)
            json_object_array_add(actual, json_object_new_int(g_array_index(ids, int32_t, i)));
        assert_string_equal(lp_json_text(actual), lp_json_text(lp_json_member(row, "ids")));

        /* The other kernels run on the smallest model alone. */
        size_t kernels = c == models ? SIZE_MAX : 1;
        const char *expected = lp_json_string(row, "vector");
        for (size_t k = 0; expected && k < kernels && lp_kernel_available(k); k++) {
            g_autoptr(lp_transformer) transformer =
                lp_transformer_load(folder, &config, lp_kernel_available(k), &err);
            assert_string_equal(err.message, "");
            check_vector(transformer, config.dimensions, ids, expected);
        }
    }
}

int main(void)
{
    return TEST_ROWS(models, check_model);
}
