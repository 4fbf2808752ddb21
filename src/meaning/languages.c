/* Naive Bayes over the caption model's pieces. A short text seldom shows which language it is in,
 * so this asks only whether any one language explains both texts.
 *
 * recipes/captions/train_languages.py writes the table and scores pairs alike, and must agree. */
#include "meaning/captions.h"

#include "meaning/pieces.h"
#include "meaning/words.h"

#include <glib.h>
#include <math.h>
#include <string.h>

enum { FORMAT = 1, LANGUAGES = 22, ENGLISH = 0, COST_BITS = 4, MOST_COST = 15 };
#define NATS_PER_COST 0.5
#define ENGLISH_PRIOR 0.5 /* applications fall back to it; the others share the rest */

typedef struct {
    char magic[8];
    uint32_t format;
    uint32_t piece_count, text_bytes; /* of the caption model whose pieces these are */
    float threshold;                  /* of the log likelihood ratio */
    /* How much less likely a piece is in each language than in its likeliest; low bits first. */
    uint8_t costs[][LANGUAGES / 2];
} language_table;

extern const char lp_caption_languages[];
extern const size_t lp_caption_languages_size;

static const language_table *table_for(const lp_caption_model *model)
{
    const language_table *table = (const void *)lp_caption_languages;
    const lp_caption_header *header = model->header;
    if (lp_caption_languages_size != sizeof *table + header->piece_count * sizeof *table->costs ||
        memcmp(table->magic, "limpetCL", sizeof table->magic) != 0 || table->format != FORMAT ||
        table->piece_count != header->piece_count || table->text_bytes != header->text_bytes)
        g_error("models/caption_languages.bin does not fit models/captions.bin; "
                "see docs/captions.md");
    return table;
}

/* Japanese writes one word in kanji or in either kana. */
static GUnicodeScript script_of(const char *at)
{
    gunichar c = g_utf8_get_char(at);
    GUnicodeScript script =
        g_unichar_isalpha(c) ? g_unichar_get_script(c) : G_UNICODE_SCRIPT_COMMON;
    bool is_kana = script == G_UNICODE_SCRIPT_HIRAGANA || script == G_UNICODE_SCRIPT_KATAKANA;
    return is_kana ? G_UNICODE_SCRIPT_HAN : script;
}

static bool has_script(const char *words, GUnicodeScript script)
{
    for (const char *at = words; *at; at = g_utf8_next_char(at))
        if (script_of(at) == script)
            return true;
    return false;
}

/* Whether `a` has letters of some script, and `b` has none of those scripts. */
static bool has_only_other_scripts(const char *a, const char *b)
{
    GUnicodeScript last = G_UNICODE_SCRIPT_COMMON;
    for (const char *at = a; *at; at = g_utf8_next_char(at)) {
        GUnicodeScript script = script_of(at);
        if (script == G_UNICODE_SCRIPT_COMMON || script == last)
            continue;
        if (has_script(b, script))
            return false;
        last = script;
    }
    return last != G_UNICODE_SCRIPT_COMMON;
}

/* Up to a factor that all languages share. */
static double likelihood(const language_table *table, const lp_pieces *pieces, unsigned language)
{
    int cost = 0;
    for (size_t i = 0; i < pieces->count; i++)
        cost += table->costs[pieces->ids[i]][language / 2] >> language % 2 * COST_BITS & MOST_COST;
    return exp(-NATS_PER_COST * cost);
}

/* Of a language for each text, against one language for both. */
static double log_ratio(const language_table *table, const lp_pieces *a, const lp_pieces *b)
{
    double first = 0, second = 0, both = 0;
    for (unsigned language = 0; language < LANGUAGES; language++) {
        double of_a = likelihood(table, a, language), of_b = likelihood(table, b, language);
        double prior = language == ENGLISH ? ENGLISH_PRIOR : (1 - ENGLISH_PRIOR) / (LANGUAGES - 1);
        first += prior * of_a;
        second += prior * of_b;
        both += prior * of_a * of_b;
    }
    return log(first * second / both);
}

bool lp_captions_differ_in_language(const char *a, const char *b)
{
    if (!lp_caption_is_readable(a) || !lp_caption_is_readable(b))
        return false;
    g_autofree char *a_words = lp_caption_words(a), *b_words = lp_caption_words(b);
    if (has_only_other_scripts(a_words, b_words) && has_only_other_scripts(b_words, a_words))
        return true;

    lp_caption_model model = lp_caption_model_built_in();
    const language_table *table = table_for(&model);
    lp_pieces first = {0}, second = {0};
    return lp_pieces_append(&first, &model, a_words) &&
           lp_pieces_append(&second, &model, b_words) &&
           log_ratio(table, &first, &second) > table->threshold;
}
