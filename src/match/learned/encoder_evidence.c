#include "match/learned/encoder_evidence.h"

#include <math.h>

enum { EMBEDDED_BYTES = 64 };
enum { COSINE, COSINE_LEAD, SPELLING, WORDS };

const char *const lp_meaning_names[] = {"cosine", "cosine_lead", "name", "old_name_words"};
const int lp_meaning_directions[] = {1, 1, 0, 0};

bool lp_meaning_applies(const lp_ranking *ranking, int finalist)
{
    return ranking->rows[finalist][LP_F_name] < 1;
}

bool lp_meaning_is_wanted(const lp_ranking *ranking, int best, float log_odds)
{
    return lp_meaning_applies(ranking, best) && log_odds > -1 && log_odds < 2.2F;
}

static char *opening_of(const char *text)
{
    const char *end;
    g_utf8_validate(text, (gssize)strnlen(text, EMBEDDED_BYTES), &end);
    return g_strndup(text, (size_t)(end - text));
}

bool lp_meaning_read(lp_encoder *encoder, const lp_ranking *ranking, const char *name,
                     const char *const *finalist_names, lp_meaning *meaning, lp_error *err)
{
    g_autoptr(GPtrArray) texts = g_ptr_array_new_with_free_func(g_free);
    g_ptr_array_add(texts, opening_of(name));
    for (int i = 0; i < ranking->count; i++)
        if (lp_meaning_applies(ranking, i))
            g_ptr_array_add(texts, opening_of(finalist_names[i]));
    size_t width = lp_encoder_dimensions(encoder), next = 1;
    g_autofree float *vectors = g_new(float, (width * texts->len));
    if (!lp_encoder_embed(encoder, (const char *const *)texts->pdata, texts->len, vectors, err))
        return false;
    for (int i = 0; i < ranking->count; i++) {
        float *row = meaning->rows[i];
        row[SPELLING] = ranking->rows[i][LP_F_name];
        row[WORDS] = ranking->rows[i][LP_F_old_name_words];
        row[COSINE] = lp_meaning_applies(ranking, i)
                          ? lp_vector_dot(vectors, vectors + width * next++, width)
                          : row[SPELLING];
    }
    for (int i = 0; i < ranking->count; i++) {
        float other = 0.2F; /* what unrelated captions score */
        for (int k = 0; k < ranking->count; k++)
            other = k == i ? other : fmaxf(other, meaning->rows[k][COSINE]);
        meaning->rows[i][COSINE_LEAD] = meaning->rows[i][COSINE] - other;
    }
    return true;
}

void lp_meaning_amend(const lp_forest *amender, const lp_ranking *ranking,
                      const lp_meaning *meaning, float *log_odds)
{
    for (int i = 0; i < ranking->count; i++)
        if (lp_meaning_applies(ranking, i))
            log_odds[i] += lp_forest_score(amender, meaning->rows[i]);
}
