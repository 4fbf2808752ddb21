#include "meaning/captions.h"

#include "base/pattern.h"

#include <string.h>
#include <unicode/ucnv.h>

enum { MAX_SEARCHED_CHARACTERS = 1000 };

/* What languages print for a missing value. `null` is also a word, so it counts only where a
 * value would stand: at either end, or beside punctuation. */
static lp_pattern leaked_value = {
    .text = "(?<![A-Za-z])(?:NaN|undefined|nullnull)+(?![A-Za-z])"
            "|(?:^|[,:(#$]|€|：) ?(?:null|nil)(?![A-Za-z])|(?<![A-Za-z])null(?:$|[!,)%])"
            "|(?:^|[$:] ?)-?Infinity$|Invalid Date|<nil>|<no value>|\\[object \\w+\\]"
            "|<[\\w.]+ object at 0x|#<[A-Z][\\w:]+|\\.[A-Z]\\w+@[0-9a-f]{6,8}\\b"};

/* A whole text in the shape of a key, or a library's mark for a missing translation. */
static lp_pattern translation_key = {
    .text = "^[\\[(]*(?![A-Z]\\w*:\\w)(?:"
            "[A-Za-z][\\w-]+(?:(?:\\.|::?)[A-Za-z][\\w-]*)*(?:\\.|::?)[A-Za-z][\\w-]+"
            "|_*[A-Za-z][A-Za-z0-9]*(?:_+[A-Za-z0-9]+)+_*"
            ")[\\])]*$"
            "|^\\?\\?+[\\w.-]+\\?\\?+$|^⧼|^\\[missing "
            "|(?i:translation.missing|missing.translation)"};

/* These have the shape of a key with dots. */
static lp_pattern host_or_file = {
    .text =
        "(?i)^www\\.|^[\\w-]+\\.(?!ok$)[a-z]{2}$|\\.(?:com?\\.[a-z]{2}|com|org|net|edu|gov|io|dev"
        "|app|pdf|txt|csv|zip|png|jpe?g|gif|svg|html?|xml|json|docx?|xlsx?|gz|mp[34])$"};

static lp_pattern placeholder = {
    .text = "\\{\\{.*\\}\\}|\\{%.*%\\}|<%.*%>|[$#%]\\{[^}]*\\}|\\{[\\w.]*\\}|\\{\\w+, ?\\w+[,}]"
            "|(?<![\\d%])%(?:\\d+\\$|\\(\\w+\\))?(?:\\.\\d)?[sdf@](?![A-Za-z0-9])"
            "|%[A-Za-z_]{3,}%|(?<![\\w%])%[1-9]\\$|\\b__[A-Za-z]\\w*__"};

/* Markup that was escaped once too often or never rendered, and text forced through a narrow
 * character set. */
static lp_pattern spoilt_encoding = {
    .text = "&(?:[a-z]{2,6}|#\\d+|#x[0-9a-fA-F]+);|\\\\u[0-9a-fA-F]{4}|</[a-z]+>|<br ?/?>"
            "|\\*\\*[^*]+\\*\\*|\\[[^]]+\\]\\([^ )]+\\)"
            "|\\xef\\xbf\\xbd|^[? ]*\\?\\?[? ]*$"};

/* The byte that Windows-1252 or Latin-1 shows as `c`, or 0. */
static unsigned char western_byte(gunichar c)
{
    static const gunichar from_0x80[] = {
        0x20AC, 0x81,   0x201A, 0x0192, 0x201E, 0x2026, 0x2020, 0x2021, 0x02C6, 0x2030, 0x0160,
        0x2039, 0x0152, 0x8D,   0x017D, 0x8F,   0x90,   0x2018, 0x2019, 0x201C, 0x201D, 0x2022,
        0x2013, 0x2014, 0x02DC, 0x2122, 0x0161, 0x203A, 0x0153, 0x9D,   0x017E, 0x0178};
    for (size_t i = 0; i < G_N_ELEMENTS(from_0x80); i++)
        if (from_0x80[i] == c)
            return (unsigned char)(0x80 + i);
    return c <= 0xFF ? (unsigned char)c : 0;
}

/* Whether some run of characters is the UTF-8 of one character, read as Windows-1252. Sound text
 * has such runs by chance, as in "groß“" and "ZRUŠÍŠ"; but they decode to rare letters, while pairs
 * that start with Â to Å, Î to Ñ or × to Ù give the common ones of Latin, Greek, Cyrillic, Hebrew
 * and Arabic. */
static bool has_western_mojibake(const char *text)
{
    for (const char *at = text; *at; at = g_utf8_next_char(at)) {
        char bytes[5] = {0};
        const char *next = at;
        for (size_t i = 0; i < 4 && *next; i++, next = g_utf8_next_char(next))
            bytes[i] = (char)western_byte(g_utf8_get_char(next));
        gunichar meant = g_utf8_get_char_validated(bytes, -1);
        bool is_common = (meant >= 0xA0 && meant < 0x180) || (meant >= 0x390 && meant < 0x480) ||
                         (meant >= 0x5D0 && meant < 0x680);
        bool is_long = meant >= 0x800 && meant <= 0x10FFFF;
        if (is_common || (is_long && g_unichar_isprint(meant) && !strstr(bytes, "\xa0\xbb")))
            return true;
    }
    return false;
}

/* Whether the whole text is the UTF-8 of Cyrillic or East Asian text, read in `charset`. The last
 * character may have lost a byte. Shorter texts can be so by chance. */
static bool was_misread_as(const char *text, const char *charset)
{
    enum { LEAST_BYTES = 6, MOST_LOST_BYTES = 3 };
    char bytes[4 * MAX_SEARCHED_CHARACTERS + 1];
    UErrorCode status = U_ZERO_ERROR;
    int32_t length = ucnv_convert(charset, "UTF-8", bytes, sizeof bytes, text, -1, &status);
    if (U_FAILURE(status))
        return false;
    const char *end;
    g_utf8_validate(bytes, length, &end);
    ptrdiff_t meant_bytes = 0;
    for (const char *at = bytes; at < end; at = g_utf8_next_char(at)) {
        gunichar c = g_utf8_get_char(at);
        if ((c >= 0x410 && c < 0x460) || (c >= 0x3000 && c < 0xD7A4))
            meant_bytes += g_utf8_next_char(at) - at;
    }
    return meant_bytes >= LEAST_BYTES && bytes + length - end <= MOST_LOST_BYTES;
}

static bool has_mojibake(const char *text)
{
    return !g_str_is_ascii(text) &&
           (has_western_mojibake(text) || was_misread_as(text, "windows-1251") ||
            was_misread_as(text, "GBK") || was_misread_as(text, "Shift_JIS"));
}

bool lp_text_is_broken(const char *text)
{
    if (!g_utf8_validate(text, -1, NULL))
        return true;
    g_autofree char *start =
        g_utf8_substring(text, 0, MIN(g_utf8_strlen(text, -1), MAX_SEARCHED_CHARACTERS));
    g_strstrip(start);
    return lp_pattern_finds(&leaked_value, start) || lp_pattern_finds(&placeholder, start) ||
           (lp_pattern_finds(&translation_key, start) && !lp_pattern_finds(&host_or_file, start)) ||
           lp_pattern_finds(&spoilt_encoding, start) || has_mojibake(start);
}
