#include "text/hashed_words.h"

#include <string.h>

/* Cutting words short joins most of their forms, in any language with suffixes. */
enum { STEM_LETTERS = 6, LONGEST_WORD = 48 };

#define HASH_START 2166136261U

typedef struct {
    void (*take)(lp_word word, void *data);
    void *data;
} sink;

static uint32_t mix(uint32_t hash, uint32_t value)
{
    return (hash ^ value) * 16777619U;
}

static lp_word finish(uint32_t hash)
{
    return lp_word_key((hash ^ hash >> 15) * 2654435761U);
}

lp_word lp_word_hash(const char *bytes, size_t length)
{
    uint32_t hash = HASH_START;
    for (size_t i = 0; i < length; i++)
        hash = mix(hash, (unsigned char)bytes[i]);
    return finish(hash);
}

lp_word lp_word_pair(lp_word first, lp_word second)
{
    return finish(mix(mix(HASH_START, first >> 8), second >> 8));
}

static gunichar base_letter(gunichar c)
{
    gunichar parts[G_UNICHAR_MAX_DECOMPOSITION_LENGTH];
    g_unichar_fully_decompose(c, true, parts, G_N_ELEMENTS(parts));
    return g_unichar_tolower(parts[0]);
}

static inline gunichar fold(gunichar c)
{
    return c >= 0x80 ? base_letter(c) : c >= 'A' && c <= 'Z' ? c + 32 : c;
}

static lp_word hash_letters(const gunichar *letters, size_t count)
{
    uint32_t hash = HASH_START;
    for (size_t i = 0; i < count; i++)
        hash = mix(hash, fold(letters[i]));
    return finish(hash);
}

static inline bool ends_with(const gunichar *letters, size_t count, const char *suffix)
{
    size_t length = strlen(suffix);
    if (count < length + 3)
        return false;
    for (size_t i = 1; i <= length; i++)
        if (fold(letters[count - i]) != (gunichar)suffix[length - i])
            return false;
    return true;
}

static lp_word stem(const gunichar *letters, size_t count)
{
    if (ends_with(letters, count, "ies"))
        count -= 3;
    else if (ends_with(letters, count, "s") && !ends_with(letters, count, "ss"))
        count--;
    size_t suffix = ends_with(letters, count, "ing") ? 3 : ends_with(letters, count, "ed") ? 2 : 0;
    count -= suffix;
    if (ends_with(letters, count, "e") || ends_with(letters, count, "y") ||
        (count > 3 && letters[count - 1] == letters[count - 2]))
        count--;
    return hash_letters(letters, MIN(count, STEM_LETTERS)) | (suffix ? LP_WORD_INFLECTED : 0);
}

static bool is_digit(gunichar c)
{
    return c >= '0' && c <= '9';
}

static bool is_lower(gunichar c)
{
    return c >= 'a' && c <= 'z';
}

static bool is_upper(gunichar c)
{
    return c >= 'A' && c <= 'Z';
}

static void take_part(const sink *out, const gunichar *letters, size_t count)
{
    size_t digits = 0, dots = 0;
    for (size_t i = 0; i < count; i++) {
        digits += is_digit(letters[i]);
        dots += letters[i] == '.';
    }
    lp_word flags = digits + dots == count ? LP_WORD_NUMBER : count > 4 ? LP_WORD_OPAQUE : 0;
    size_t name = 0;
    while (name < count && !is_digit(letters[name]))
        name++;
    if (name >= 3 && digits && digits <= 4 && name + digits == count) { /* "HTTP2" is "HTTP/2" */
        out->take(stem(letters, name), out->data);
        out->take(hash_letters(letters + name, digits) | LP_WORD_NUMBER, out->data);
        out->take(hash_letters(letters, count) | LP_WORD_WHOLE, out->data);
    } else if (digits)
        out->take(hash_letters(letters, count) | flags | (dots ? LP_WORD_WHOLE : 0), out->data);
    else if (count)
        out->take(stem(letters, count), out->data);
}

static bool starts_hump(const gunichar *letters, size_t i, size_t count)
{
    return is_upper(letters[i]) &&
           (is_lower(letters[i - 1]) ||
            (is_upper(letters[i - 1]) && i + 2 < count && is_lower(letters[i + 1])));
}

static void take_word(const sink *out, const gunichar *letters, size_t count)
{
    for (; count > 0 && *letters == '_'; count--) /* C's "_Name" is "Name" to its readers */
        letters++;
    size_t start = 0;
    bool underscored = false;
    for (size_t i = 0; i < count; i++) {
        underscored |= letters[i] == '_';
        if (letters[i] == '_' || (i > start && starts_hump(letters, i, count))) {
            take_part(out, letters + start, i - start);
            start = i + (letters[i] == '_');
        }
    }
    take_part(out, letters + start, count - start);
    if (start > 0 && !underscored) /* "JavaScript" is also written "javascript" */
        out->take(stem(letters, count) | LP_WORD_WHOLE, out->data);
    if (start > 0 && count > 2)
        out->take(hash_letters(letters, count) | LP_WORD_WHOLE, out->data);
}

static bool is_unspaced(gunichar c)
{
    return (c >= 0x3040 && c <= 0x9FFF && c != 0x30FB) || (c >= 0xAC00 && c <= 0xD7AF) ||
           (c >= 0x0E01 && c <= 0x0E4E) || (c >= 0x20000 && c <= 0x2FA1F);
}

void lp_words_each(const char *text, size_t length, void (*take)(lp_word word, void *data),
                   void *data)
{
    const sink out = {take, data};
    gunichar letters[LONGEST_WORD], previous = 0;
    size_t count = 0, run = 0;
    for (const char *at = text, *end = text + length;; at = g_utf8_next_char(at)) {
        gunichar c = at >= end                   ? 0
                     : (unsigned char)*at < 0x80 ? (gunichar)*at
                                                 : g_utf8_get_char(at);
        bool unspaced = c >= 0x80 && is_unspaced(c);
        bool in_word = c >= 0x80 ? !unspaced && g_unichar_isalnum(c)
                                 : is_lower(c) || is_upper(c) || is_digit(c) || c == '_' ||
                                       (c == '.' && count && is_digit(letters[count - 1]) &&
                                        at + 1 < end && is_digit((gunichar)at[1]));
        if (!in_word && count && !(c >= 0x80 && (c == 0xAD || g_unichar_ismark(c)))) {
            take_word(&out, letters, count);
            count = 0;
        }
        if (in_word && count < LONGEST_WORD)
            letters[count++] = c;
        if (unspaced ? run > 0 : run == 1)
            take(finish(mix(mix(HASH_START, previous), unspaced ? c : 0)) | LP_WORD_UNSPACED, data);
        previous = c;
        run = unspaced ? run + 1 : 0;
        if (at >= end)
            return;
    }
}

static void append_word(lp_word word, void *data)
{
    lp_stems *phrase = data;
    if (phrase->count < LP_MOST_STEMS)
        phrase->words[phrase->count++] = word;
}

void lp_stems_add(lp_stems *phrase, const char *text, size_t length)
{
    lp_words_each(text, length, append_word, phrase);
}

void lp_stems_set(lp_stems *phrase, const char *text)
{
    phrase->count = 0;
    if (text)
        lp_stems_add(phrase, text, strlen(text));
}

bool lp_stems_has(const lp_stems *phrase, lp_word word)
{
    for (unsigned i = 0; i < phrase->count; i++)
        if (lp_word_key(phrase->words[i] ^ word) == 0)
            return true;
    return false;
}

static void digest_word(lp_word word, void *data)
{
    lp_word *digest = data;
    if (!(word & LP_WORD_NUMBER))
        *digest = lp_word_pair(*digest, word);
}

lp_word lp_text_digest(const char *text, size_t length)
{
    lp_word digest = 0;
    lp_words_each(text, length, digest_word, &digest);
    return digest;
}

int lp_hash_order(const void *a, const void *b)
{
    uint32_t first = *(const uint32_t *)a, second = *(const uint32_t *)b;
    return (first > second) - (first < second);
}
