/* A matcher's model file. The checksum is added here, or no change would get past it. */
#include "fuzz/fuzz.h"
#include "match/forest.h"

#include <math.h>

static char *with_checksum(const uint8_t *data, size_t size)
{
    g_autofree char *body = g_strdup_printf("%.*s", (int)size, (const char *)data);
    g_auto(GStrv) lines = g_strsplit(body, "\n", -1);
    g_autoptr(GChecksum) checksum = g_checksum_new(G_CHECKSUM_SHA256);
    for (char **line = lines; *line; line++)
        g_checksum_update(checksum, (const guchar *)g_strchomp(*line), -1);
    return g_strdup_printf("%s\nend %s\n", body, g_checksum_get_string(checksum));
}

static void score(const lp_forest *forest, float value)
{
    guint count = g_strv_length(forest->features);
    g_autofree float *features = g_new(float, count);
    for (guint i = 0; i < count; i++)
        features[i] = value;
    lp_forest_score(forest, features);
}

int LLVMFuzzerTestOneInput(const uint8_t *data, size_t size)
{
    lp_match_model_free(lp_match_model_read((const char *)data, size, NULL));
    g_autofree char *text = with_checksum(data, size);
    lp_error err = {0};
    g_autoptr(lp_match_model) model = lp_match_model_read(text, strlen(text), &err);
    if (!model) {
        g_assert(err.code != LP_OK && *err.message);
        return 0;
    }
    for (guint i = 0; i < model->forests->len; i++) {
        score(model->forests->pdata[i], NAN);
        score(model->forests->pdata[i], 0);
        score(model->forests->pdata[i], INFINITY);
    }
    g_string_free(lp_match_model_write(model), true);
    return 0;
}
