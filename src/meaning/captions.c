#include "meaning/captions.h"

#include "base/text.h"
#include "meaning/network.h"
#include "meaning/words.h"

#include <math.h>

static bool symbols_conflict(const char *a, const char *b)
{
    g_autofree char *first = lp_caption_symbols(a), *second = lp_caption_symbols(b);
    return *first && *second && !lp_text_equal(first, second);
}

/* For texts such as "×" and "»", where the punctuation is all that there is. */
static bool are_same_characters(const char *a, const char *b)
{
    g_autofree char *first = g_utf8_normalize(a, -1, G_NORMALIZE_NFKC);
    g_autofree char *second = g_utf8_normalize(b, -1, G_NORMALIZE_NFKC);
    return lp_text_equal(g_strstrip(first), g_strstrip(second));
}

static bool have_same_unknowns(const lp_pieces *a, const lp_pieces *b)
{
    return a->unknown_count == b->unknown_count &&
           memcmp(a->unknown, b->unknown, a->unknown_count * sizeof *a->unknown) == 0;
}

static float sameness(const char *a, const char *b, bool are_identifiers)
{
    if (lp_text_equal(a, b))
        return 1;
    if (!lp_caption_is_readable(a) || !lp_caption_is_readable(b) || symbols_conflict(a, b))
        return 0;
    char *(*words_of)(const char *) = are_identifiers ? lp_identifier_words : lp_caption_words;
    g_autofree char *a_words = words_of(a), *b_words = words_of(b);
    if (!*a_words || !*b_words)
        return are_same_characters(a, b);
    if (lp_text_equal(a_words, b_words))
        return 1;

    lp_caption_model model = lp_caption_model_built_in();
    lp_pieces first = {.count = are_identifiers, .ids = {LP_PIECE_IDENTIFIER}}, second = first;
    if (!lp_pieces_append(&first, &model, a_words) || !lp_pieces_append(&second, &model, b_words) ||
        !have_same_unknowns(&first, &second))
        return 0;
    return 1 / (1 + expf(-lp_caption_log_odds(&model, &first, &second)));
}

float lp_captions_sameness(const char *a, const char *b)
{
    return sameness(a, b, false);
}

float lp_identifiers_sameness(const char *a, const char *b)
{
    return sameness(a, b, true);
}
