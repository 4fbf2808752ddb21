#include "meaning/words.h"

#include <glib.h>
#include <string.h>

enum { MAX_TEXT_BYTES = 2048 };
enum { DOT_ABOVE = 0x307, TEXT_STYLE = 0xFE0E, EMOJI_STYLE = 0xFE0F };

bool lp_caption_is_readable(const char *text)
{
    return strnlen(text, MAX_TEXT_BYTES + 1) <= MAX_TEXT_BYTES && g_utf8_validate(text, -1, NULL);
}

/* Folding a Turkish İ leaves a dot above. */
static bool is_ignored(gunichar c)
{
    return g_unichar_type(c) == G_UNICODE_FORMAT || c == DOT_ABOVE || c == TEXT_STYLE ||
           c == EMOJI_STYLE;
}

/* The length of "(&s)", or of the ampersand in "&save"; otherwise 0. */
static size_t mnemonic_length(const char *at)
{
    if (at[0] == '(' && (at[1] == '&' || at[1] == '_') && g_ascii_isalnum(at[2]) && at[3] == ')')
        return 4;
    return at[0] == '&' && g_unichar_isalpha(g_utf8_get_char(at + 1));
}

static char *fold_words(const char *text, bool keep_numbers)
{
    g_autofree char *normal = g_utf8_normalize(text, -1, G_NORMALIZE_NFKC);
    g_autofree char *folded = g_utf8_casefold(normal, -1);
    GString *out = g_string_new(NULL);
    enum { GAP, LETTER, DIGIT } last = GAP, kind;
    for (const char *at = folded; *at;) {
        size_t mnemonic = mnemonic_length(at);
        gunichar c = g_utf8_get_char(at);
        at = mnemonic ? at + mnemonic : g_utf8_next_char(at);
        if (mnemonic || is_ignored(c))
            continue;
        if (g_unichar_isalpha(c) || g_unichar_ismark(c) || c == '&')
            kind = LETTER;
        else
            kind = keep_numbers && g_unichar_isdigit(c) ? DIGIT : GAP;
        if (kind != GAP && kind != last && out->len)
            g_string_append_c(out, ' ');
        if (kind == LETTER)
            g_string_append_unichar(out, c);
        else if (kind == DIGIT && last != DIGIT)
            g_string_append_c(out, '0');
        last = kind;
    }
    return g_string_free(out, FALSE);
}

char *lp_caption_words(const char *text)
{
    return fold_words(text, true);
}

/* At the B of "saveButton" and of "PDFButton", but not at the L of "URLs". */
static bool starts_hump(const char *at)
{
    return g_ascii_isupper(at[0]) &&
           (g_ascii_islower(at[-1]) ||
            (g_ascii_isupper(at[-1]) && g_ascii_islower(at[1]) && g_ascii_islower(at[2])));
}

char *lp_identifier_words(const char *name)
{
    g_autoptr(GString) spaced = g_string_new(NULL);
    for (const char *at = name; *at; at++) {
        if (at > name && starts_hump(at))
            g_string_append_c(spaced, ' ');
        g_string_append_c(spaced, *at);
    }
    return fold_words(spaced->str, false);
}

static bool is_symbol(const char *at)
{
    gunichar c = g_utf8_get_char(at);
    GUnicodeType type = g_unichar_type(c);
    bool is_minus = type == G_UNICODE_DASH_PUNCTUATION &&
                    !g_unichar_isalpha(g_utf8_get_char(g_utf8_next_char(at)));
    return is_minus || c == '#' || c == '%' || type == G_UNICODE_MATH_SYMBOL ||
           type == G_UNICODE_CURRENCY_SYMBOL || type == G_UNICODE_OTHER_SYMBOL ||
           type == G_UNICODE_OTHER_NUMBER || type == G_UNICODE_PRIVATE_USE;
}

char *lp_caption_symbols(const char *text)
{
    g_autofree char *normal = g_utf8_normalize(text, -1, G_NORMALIZE_NFKC);
    GString *out = g_string_new(NULL);
    for (const char *at = normal; *at; at = g_utf8_next_char(at))
        if (is_symbol(at))
            g_string_append_unichar(out, g_utf8_get_char(at));
    return g_string_free(out, FALSE);
}
