#include "text/words.h"

#include "page/page.h"

#include <unicode/unorm2.h>
#include <unicode/utf16.h>

enum { SOFT_HYPHEN = 0xAD };

/* An ACCENT belongs to the character before it. */
typedef enum { GAP, ACCENT, LOWER, UPPER, DIGIT, IDEOGRAPH, SYMBOL } letter_class;

static bool is_accent(gunichar letter)
{
    bool ends_hangul_syllable = letter >= 0x1160 && letter <= 0x11FF;
    bool voices_narrow_kana = letter == 0xFF9E || letter == 0xFF9F;
    return g_unichar_ismark(letter) || letter == SOFT_HYPHEN || ends_hangul_syllable ||
           voices_narrow_kana;
}

/* Full-width Latin and half-width kana count as what they fold to. */
static bool stands_alone(gunichar letter)
{
    return letter >= 0xFF00 && letter <= 0xFF9F ? letter > 0xFF60 : g_unichar_iswide(letter);
}

static letter_class classify_beyond_ascii(gunichar letter)
{
    if (is_accent(letter))
        return ACCENT;
    if (g_unichar_isalnum(letter))
        return stands_alone(letter)        ? IDEOGRAPH
               : g_unichar_isdigit(letter) ? DIGIT
               : g_unichar_isupper(letter) ? UPPER
                                           : LOWER;
    bool is_mask = letter == g_utf8_get_char(LP_MASK);
    return g_unichar_isspace(letter) || g_unichar_iszerowidth(letter) || is_mask ? GAP : SYMBOL;
}

static inline letter_class classify(const char *at, lp_splitting splitting)
{
    letter_class class = (guchar)*at >= 0x80    ? classify_beyond_ascii(g_utf8_get_char(at))
                         : g_ascii_islower(*at) ? LOWER
                         : g_ascii_isupper(*at) ? UPPER
                         : g_ascii_isdigit(*at) ? DIGIT
                         : g_ascii_isgraph(*at) ? SYMBOL
                                                : GAP;
    return class == SYMBOL && splitting != LP_SPLIT_SYMBOLS ? GAP : class;
}

static bool is_boundary(letter_class last, letter_class next, lp_splitting splitting)
{
    return next == GAP || next == IDEOGRAPH || last == IDEOGRAPH ||
           (splitting == LP_SPLIT_CODE && next != last && !(last == UPPER && next == LOWER));
}

static void fold_beyond_ascii(lp_text_word *word)
{
    enum { LONGEST_FOLDING = 18, LONGEST_CHARACTER = 4 };
    UChar written[LP_MAX_PHRASE_BYTES + 1], folded[LONGEST_FOLDING * G_N_ELEMENTS(written)];
    int32_t count = 0;
    for (const char *at = word->start; at < word->end && count < LP_MAX_PHRASE_BYTES;
         at = g_utf8_next_char(at)) {
        gunichar letter = g_utf8_get_char(at);
        U16_APPEND_UNSAFE(written, count, letter);
    }
    UErrorCode status = U_ZERO_ERROR;
    const UNormalizer2 *folding = unorm2_getNFKCCasefoldInstance(&status);
    count = unorm2_normalize(folding, written, count, folded, G_N_ELEMENTS(folded), &status);
    g_assert(U_SUCCESS(status));
    for (int32_t i = 0; i < count && word->length + LONGEST_CHARACTER <= LP_MAX_PHRASE_BYTES;) {
        UChar32 letter = folded[i++];
        if (U16_IS_LEAD((uint32_t)letter))
            letter = U16_GET_SUPPLEMENTARY(letter, folded[i++]);
        if (letter != ' ') /* a few ligatures fold to several words */
            word->length +=
                (size_t)g_unichar_to_utf8((gunichar)letter, word->folded + word->length);
    }
}

static void fold(lp_text_word *word)
{
    size_t length = MIN((size_t)(word->end - word->start), LP_MAX_PHRASE_BYTES);
    guchar all = 0;
    for (size_t i = 0; i < length; i++) {
        char byte = word->start[i];
        all |= (guchar)byte;
        word->folded[i] = (char)(byte >= 'A' && byte <= 'Z' ? byte + 'a' - 'A' : byte);
    }
    word->length = all < 0x80 ? length : 0;
    if (all >= 0x80)
        fold_beyond_ascii(word);
    word->folded[word->length] = '\0';
}

lp_text_word lp_words_of(const char *text, size_t length, lp_splitting splitting)
{
    return (lp_text_word){
        .start = text, .end = text, .text_end = text + length, .splitting = splitting};
}

bool lp_word_next(lp_text_word *word)
{
    for (const char *at = word->end; at < word->text_end;) {
        letter_class last = classify(at, word->splitting);
        word->start = at;
        at = g_utf8_next_char(at);
        if (last == GAP || last == ACCENT)
            continue;
        for (; at < word->text_end; at = g_utf8_next_char(at)) {
            letter_class next = classify(at, word->splitting);
            if (next == ACCENT)
                continue;
            if (is_boundary(last, next, word->splitting))
                break;
            last = next;
        }
        word->end = at;
        fold(word);
        if (word->length)
            return true;
    }
    return false;
}
