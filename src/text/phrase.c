#include "text/phrase.h"

#include "page/page.h"

#include <math.h>
#include <string.h>

enum { WORD_BUCKETS = 1 << 15, GRAM_BITS = 256 };

struct lp_lexicon {
    GHashTable *phrases;
    bool is_settled;
    uint8_t holders[WORD_BUCKETS]; /* how many phrases have a word, by its hash */
};

lp_lexicon *lp_lexicon_new(void)
{
    lp_lexicon *lexicon = g_new0(lp_lexicon, 1);
    lexicon->phrases = g_hash_table_new_full(g_str_hash, g_str_equal, NULL, g_free);
    return lexicon;
}

void lp_lexicon_free(lp_lexicon *lexicon)
{
    g_hash_table_unref(lexicon->phrases);
    g_free(lexicon);
}

void lp_lexicon_settle(lp_lexicon *lexicon)
{
    lexicon->is_settled = true;
}

static unsigned count_bits(uint64_t bits)
{
    return (unsigned)__builtin_popcountll(bits);
}

/* Keeps the set sorted. */
static void add_to_set(uint32_t *set, unsigned *count, uint32_t value)
{
    unsigned at = 0;
    while (at < *count && set[at] < value)
        at++;
    if (at < *count && set[at] == value)
        return;
    memmove(set + at + 1, set + at, ((*count)++ - at) * sizeof value);
    set[at] = value;
}

uint32_t lp_phrase_word_hash(const char *word, size_t length)
{
    uint32_t hash = 1;
    for (size_t i = 0; i < length; i++)
        hash = lp_hash_mix(hash, (guchar)word[i]);
    return hash;
}

static const lp_phrase *intern(lp_lexicon *lexicon, const char *text, size_t length)
{
    lp_phrase *phrase = g_hash_table_lookup(lexicon->phrases, text);
    if (phrase || length == 0)
        return phrase;
    unsigned words = 1;
    for (size_t i = 0; i < length; i++)
        words += text[i] == ' ';
    phrase = g_malloc0(sizeof *phrase + 2 * sizeof(uint32_t) * words + length + 1);
    uint32_t *senses = phrase->words + words;
    phrase->senses = senses;
    phrase->text = memcpy(senses + words, text, length + 1);
    for (unsigned i = 0, count = lp_senses_read(text, words, senses); i < count; i++)
        add_to_set(senses, &phrase->sense_count, senses[i]);
    phrase->length = (unsigned)length;
    uint32_t run = ' ';
    for (size_t i = 0, start = 0; i <= length; i++) {
        guchar byte = i < length ? (guchar)text[i] : ' ';
        run = (run << 8 | byte) & 0xFFFFFF;
        uint32_t bit = (run * 0x9E3779B1U) >> 24;
        phrase->grams[bit / 64] |= UINT64_C(1) << bit % 64;
        phrase->has_digit |= g_ascii_isdigit(byte);
        phrase->has_letter |= g_ascii_isalpha(byte) || byte >= 0x80;
        if (byte != ' ')
            continue;
        uint32_t word = lp_phrase_word_hash(text + start, i - start);
        add_to_set(phrase->words, &phrase->word_count, word);
        phrase->hash = lp_hash_mix(phrase->hash, word);
        start = i + 1;
    }
    for (size_t i = 0; i < G_N_ELEMENTS(phrase->grams); i++)
        phrase->gram_count += count_bits(phrase->grams[i]);
    for (unsigned i = 0; i < phrase->word_count && !lexicon->is_settled; i++) {
        uint8_t *holders = &lexicon->holders[phrase->words[i] % WORD_BUCKETS];
        *holders = (uint8_t)MIN(*holders + 1, UINT8_MAX);
    }
    g_hash_table_insert(lexicon->phrases, (char *)phrase->text, phrase);
    return phrase;
}

typedef enum { GAP, LOWER, UPPER, DIGIT, IDEOGRAPH, SYMBOL } letter_class;

static letter_class classify(gunichar letter)
{
    if (letter < 0x80)
        return g_ascii_islower(letter)   ? LOWER
               : g_ascii_isupper(letter) ? UPPER
               : g_ascii_isdigit(letter) ? DIGIT
               : g_ascii_isgraph(letter) ? SYMBOL
                                         : GAP;
    if (g_unichar_isalnum(letter) || g_unichar_ismark(letter))
        return g_unichar_iswide(letter) ? IDEOGRAPH : g_unichar_isupper(letter) ? UPPER : LOWER;
    bool is_mask = letter == g_utf8_get_char(LP_MASK);
    return g_unichar_isspace(letter) || g_unichar_iszerowidth(letter) || is_mask ? GAP : SYMBOL;
}

static size_t fold(const char *text, size_t length, bool is_code, bool keeps_symbols, char *out)
{
    size_t used = 0;
    letter_class last = GAP;
    for (const char *at = text; at < text + length && used < LP_MAX_PHRASE_BYTES;
         at = g_utf8_next_char(at)) {
        gunichar letter = (guchar)*at < 0x80 ? (guchar)*at : g_utf8_get_char(at);
        letter_class class = classify(letter);
        if (class == GAP || (class == SYMBOL && !keeps_symbols)) {
            last = GAP;
            continue;
        }
        if (used && (last == GAP || class == IDEOGRAPH || last == IDEOGRAPH ||
                     (is_code && class != last && !(last == UPPER && class == LOWER))))
            out[used++] = ' ';
        if (letter < 0x80)
            out[used++] = (char)(class == UPPER ? letter + 'a' - 'A' : letter);
        else
            used += (size_t)g_unichar_to_utf8(g_unichar_tolower(letter), out + used);
        last = class;
    }
    out[used] = '\0';
    return used;
}

const lp_phrase *lp_lexicon_text(lp_lexicon *lexicon, const char *text, size_t length)
{
    char folded[LP_MAX_PHRASE_BYTES + 8];
    length = MIN(length, 4 * LP_MAX_PHRASE_BYTES);
    size_t used = fold(text, length, false, false, folded);
    if (used == 0)
        used = fold(text, length, false, true, folded);
    return used ? intern(lexicon, folded, used) : NULL;
}

const lp_phrase *lp_lexicon_code(lp_lexicon *lexicon, const char *code)
{
    char folded[LP_MAX_PHRASE_BYTES + 8];
    size_t used =
        code ? fold(code, strnlen(code, 4 * LP_MAX_PHRASE_BYTES), true, false, folded) : 0;
    return used ? intern(lexicon, folded, used) : NULL;
}

float lp_phrase_spelling(const lp_phrase *a, const lp_phrase *b)
{
    if (!a || !b)
        return NAN;
    if (a == b)
        return 1;
    unsigned shared = 0;
    for (size_t i = 0; i < G_N_ELEMENTS(a->grams); i++)
        shared += count_bits(a->grams[i] & b->grams[i]);
    float by_chance = (float)(a->gram_count * b->gram_count) / GRAM_BITS;
    float dice =
        ((float)shared - by_chance) / ((float)(a->gram_count + b->gram_count) / 2 - by_chance);
    return CLAMP(dice, 0, 0.97F);
}

float lp_phrase_senses_kept(const lp_phrase *a, const lp_phrase *b)
{
    if (!a || !b || a == b || a->sense_count == 0)
        return a && b ? (float)(a == b) : NAN;
    unsigned shared = 0;
    for (unsigned i = 0, k = 0; i < a->sense_count && k < b->sense_count;) {
        uint32_t left = a->senses[i], right = b->senses[k];
        shared += left == right;
        i += left <= right;
        k += right <= left;
    }
    return (float)shared / (float)a->sense_count;
}

static bool has_word(const lp_phrase *phrase, uint32_t word)
{
    for (unsigned i = 0; phrase && i < phrase->word_count && phrase->words[i] <= word; i++)
        if (phrase->words[i] == word)
            return true;
    return false;
}

float lp_phrase_kept_by(const lp_lexicon *lexicon, const lp_phrase *a,
                        const lp_phrase *const *others, size_t count)
{
    if (!a)
        return NAN;
    float kept = 0, total = 0;
    for (unsigned i = 0; i < a->word_count; i++) {
        float weight = 1 / (8.0F + (float)lexicon->holders[a->words[i] % WORD_BUCKETS]);
        bool is_kept = false;
        for (size_t k = 0; k < count && !is_kept; k++)
            is_kept = has_word(others[k], a->words[i]);
        kept += is_kept ? weight : 0;
        total += weight;
    }
    return kept / total;
}

float lp_phrase_kept(const lp_lexicon *lexicon, const lp_phrase *a, const lp_phrase *b)
{
    return b ? lp_phrase_kept_by(lexicon, a, &b, 1) : NAN;
}

float lp_phrase_own_kept(const lp_phrase *a, const lp_phrase *fellow, const lp_phrase *b)
{
    float own = 0, kept = 0;
    for (unsigned i = 0; a && b && i < a->word_count; i++) {
        bool is_own = !has_word(fellow, a->words[i]);
        own += is_own;
        kept += is_own && has_word(b, a->words[i]);
    }
    return own > 0 ? kept / own : NAN;
}

bool lp_phrase_holds(const lp_phrase *whole, const lp_phrase *part)
{
    if (!whole || !part)
        return false;
    for (const char *at = whole->text; (at = strstr(at, part->text)); at++)
        if ((at == whole->text || at[-1] == ' ') && (!at[part->length] || at[part->length] == ' '))
            return true;
    return false;
}
