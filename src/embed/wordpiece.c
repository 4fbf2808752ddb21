#include "embed/wordpiece.h"

#include <unicode/uchar.h>

enum { MAX_WORD_CHARACTERS = 100 };

/* The reference's tables of categories end at Unicode 8. */
static bool is_in(gunichar c, uint32_t categories)
{
    if (!(U_GET_GC_MASK((UChar32)c) & categories))
        return false;
    UVersionInfo age;
    u_charAge((UChar32)c, age);
    return age[0] <= 8;
}

static bool is_dropped(gunichar c)
{
    return c == 0xFFFD || (c != '\t' && c != '\n' && c != '\r' &&
                           is_in(c, U_GC_CC_MASK | U_GC_CF_MASK | U_GC_CO_MASK));
}

static bool is_punctuation(gunichar c)
{
    return c < 0x80 ? g_ascii_ispunct((char)c) : is_in(c, U_GC_P_MASK);
}

static bool is_ideograph(gunichar c)
{
    static const gunichar ranges[][2] = {{0x3400, 0x4DBF},   {0x4E00, 0x9FFF},   {0xF900, 0xFAFF},
                                         {0x20000, 0x2A6DF}, {0x2A700, 0x2B81F}, {0x2B920, 0x2CEAF},
                                         {0x2F800, 0x2FA1F}};
    for (size_t i = 0; i < G_N_ELEMENTS(ranges) && c >= ranges[i][0]; i++)
        if (c <= ranges[i][1])
            return true;
    return false;
}

static char *clean(const lp_wordpiece *rules, const char *text)
{
    GString *out = g_string_new(NULL);
    for (; *text; text = g_utf8_next_char(text)) {
        gunichar c = g_utf8_get_char(text);
        if (is_dropped(c))
            continue;
        bool alone = rules->split_ideographs && is_ideograph(c);
        if (alone)
            g_string_append_c(out, ' ');
        g_string_append_unichar(out, u_isUWhiteSpace((UChar32)c) ? ' ' : c);
        if (alone)
            g_string_append_c(out, ' ');
    }
    if (!rules->strip_accents || g_str_is_ascii(out->str))
        return g_string_free(out, false);
    char *decomposed = g_utf8_normalize(out->str, -1, G_NORMALIZE_NFD);
    g_string_free(out, true);
    return decomposed;
}

/* Takes the longest piece again and again. Empties `word`. */
static void split_word(const lp_vocabulary *vocabulary, GString *word, GArray *ids)
{
    guint before = ids->len;
    const char *start = word->str, *end = word->str + word->len;
    bool stuck = g_utf8_strlen(start, -1) > MAX_WORD_CHARACTERS;
    while (!stuck && start < end) {
        const char *prefix = start == word->str ? "" : "##", *cut = end;
        const lp_piece *piece = NULL;
        while (cut > start &&
               !(piece = lp_vocabulary_find(vocabulary, prefix, start, (size_t)(cut - start))))
            cut = g_utf8_prev_char(cut);
        stuck = !piece;
        if (piece)
            g_array_append_val(ids, piece->id);
        start = cut;
    }
    if (stuck)
        g_array_append_val(g_array_set_size(ids, before), vocabulary->unknown);
    g_string_truncate(word, 0);
}

void lp_wordpiece_encode(const lp_wordpiece *rules, const lp_vocabulary *vocabulary,
                         const char *text, GArray *ids, size_t limit)
{
    g_autofree char *cleaned = clean(rules, text);
    g_autoptr(GString) word = g_string_new(NULL);
    for (const char *at = cleaned; *at && ids->len < limit; at = g_utf8_next_char(at)) {
        gunichar c = g_utf8_get_char(at);
        if (rules->strip_accents && is_in(c, U_GC_MN_MASK))
            continue;
        if (rules->lowercase)
            c = (gunichar)u_tolower((UChar32)c);
        bool alone = is_punctuation(c);
        if (alone || c == ' ')
            split_word(vocabulary, word, ids);
        if (c != ' ')
            g_string_append_unichar(word, c);
        if (alone)
            split_word(vocabulary, word, ids);
    }
    split_word(vocabulary, word, ids);
}
