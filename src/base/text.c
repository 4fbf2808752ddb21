#include "base/text.h"

#include <unicode/ucnv.h>

const char *lp_text_marked_charset(const char *bytes, size_t length)
{
    UErrorCode status = U_ZERO_ERROR;
    const char *name = ucnv_detectUnicodeSignature(bytes, (int32_t)MIN(length, 4), NULL, &status);
    return lp_text_has_word("UTF-8 UTF-16LE UTF-16BE", name) ? name : NULL;
}

GString *lp_text_decode(const char *bytes, size_t length, const char *charset, lp_error *err)
{
    size_t capacity = 4 * length + 1;
    g_assert(capacity <= INT32_MAX);
    GString *text = g_string_sized_new(capacity);
    UErrorCode status = U_ZERO_ERROR;
    int32_t written = ucnv_convert("UTF-8", charset, text->str, (int32_t)capacity, bytes,
                                   (int32_t)length, &status);
    if (U_FAILURE(status)) {
        g_string_free(text, true);
        lp_fail(err, LP_E_UNSUPPORTED, "unknown charset '%s'", charset);
        return NULL;
    }
    g_string_set_size(text, (size_t)written);
    return g_str_has_prefix(text->str, "\xEF\xBB\xBF") ? g_string_erase(text, 0, 3) : text;
}

char *lp_text_squeeze(const char *text)
{
    char *result = g_malloc(strlen(text) + 1);
    char *out = result;
    bool space_due = false;
    while (*text) {
        bool ascii = (unsigned char)*text < 0x80;
        const char *next = ascii ? text + 1 : g_utf8_next_char(text);
        if (ascii ? g_ascii_isspace(*text) : g_unichar_isspace(g_utf8_get_char(text))) {
            space_due = out != result;
            text = next;
            continue;
        }
        if (space_due)
            *out++ = ' ';
        space_due = false;
        while (text < next && *text)
            *out++ = *text++;
    }
    *out = '\0';
    return result;
}

char *lp_text_printable(const char *text, size_t max_characters)
{
    g_autofree char *valid = g_utf8_make_valid(text, -1);
    GString *line = g_string_new(NULL);
    size_t count = 0;
    for (const char *at = valid; *at; at = g_utf8_next_char(at)) {
        if (count++ == max_characters) {
            g_string_append(line, "…");
            break;
        }
        gunichar c = g_utf8_get_char(at);
        bool reorders = (c >= 0x202A && c <= 0x202E) || (c >= 0x2066 && c <= 0x2069);
        g_string_append_unichar(line, g_unichar_iscntrl(c) || reorders ? ' ' : c);
    }
    return g_string_free(line, false);
}

bool lp_text_has_word(const char *words, const char *word)
{
    if (!words || !word || !*word)
        return false;
    size_t length = strlen(word);
    for (const char *at = words; (at = strstr(at, word)); at++)
        if ((at == words || g_ascii_isspace(at[-1])) &&
            (!at[length] || g_ascii_isspace(at[length])))
            return true;
    return false;
}
