#include "text/phrase.h"

#include "text/words.h"

#include <math.h>
#include <string.h>

enum { WORD_BUCKETS = 1 << 15, GRAM_BITS = 256, MAX_READ_BYTES = 4 * LP_MAX_PHRASE_BYTES };
enum { LEAST_NAME_BYTES = 3, MAX_GIST_WORDS = 3 };

struct lp_lexicon {
    GHashTable *phrases;
    lp_stemmer *stemmer;
    bool is_settled;
    uint8_t holders[WORD_BUCKETS]; /* how many phrases have a word, by its hash */
};

lp_lexicon *lp_lexicon_new(void)
{
    return lp_lexicon_new_in(NULL);
}

lp_lexicon *lp_lexicon_new_in(const char *language)
{
    lp_lexicon *lexicon = g_new0(lp_lexicon, 1);
    lexicon->stemmer = lp_stemmer_new(language);
    lexicon->phrases = g_hash_table_new_full(g_str_hash, g_str_equal, NULL, g_free);
    return lexicon;
}

void lp_lexicon_free(lp_lexicon *lexicon)
{
    g_hash_table_unref(lexicon->phrases);
    lp_stemmer_free(lexicon->stemmer);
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

/* A phrase's `text` and `caption`, while they are put together. */
typedef struct {
    char text[2 * LP_MAX_PHRASE_BYTES + 2], caption[2 * LP_MAX_PHRASE_BYTES + 2];
    size_t length, caption_length;
    unsigned word_count;
} wording;

static void read_wording(const char *text, size_t length, lp_splitting splitting, wording *out)
{
    out->length = out->caption_length = out->word_count = 0;
    lp_text_word word = lp_words_of(text, MIN(length, MAX_READ_BYTES), splitting);
    for (const char *last_end = NULL; out->length < LP_MAX_PHRASE_BYTES && lp_word_next(&word);
         last_end = word.end) {
        if (out->word_count++) {
            out->text[out->length++] = ' ';
            if (word.start != last_end || splitting == LP_SPLIT_CODE)
                out->caption[out->caption_length++] = ' ';
        }
        memcpy(out->text + out->length, word.folded, word.length);
        memcpy(out->caption + out->caption_length, word.folded, word.length);
        out->length += word.length;
        out->caption_length += word.length;
    }
    out->text[out->length] = out->caption[out->caption_length] = '\0';
}

static const lp_phrase *intern(lp_lexicon *lexicon, const wording *read)
{
    const char *text = read->text;
    size_t length = read->length;
    lp_phrase *phrase = g_hash_table_lookup(lexicon->phrases, text);
    if (phrase || length == 0)
        return phrase;
    size_t caption_size = read->caption_length == length ? 0 : read->caption_length + 1;
    phrase = g_malloc0(sizeof *phrase + 2 * sizeof(uint32_t) * read->word_count + length + 1 +
                       caption_size);
    uint32_t *senses = phrase->words + read->word_count;
    char *strings = (char *)(senses + read->word_count);
    phrase->senses = senses;
    phrase->caption = phrase->text = memcpy(strings, text, length + 1);
    if (caption_size)
        phrase->caption = memcpy(strings + length + 1, read->caption, caption_size);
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
        add_to_set(senses, &phrase->sense_count,
                   lp_stemmer_sense(lexicon->stemmer, text + start, i - start, word));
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

const lp_phrase *lp_lexicon_text(lp_lexicon *lexicon, const char *text, size_t length)
{
    wording read;
    read_wording(text, length, LP_SPLIT_TEXT, &read);
    if (read.length == 0)
        read_wording(text, length, LP_SPLIT_SYMBOLS, &read);
    return intern(lexicon, &read);
}

const lp_phrase *lp_lexicon_code(lp_lexicon *lexicon, const char *code)
{
    if (!code)
        return NULL;
    wording read;
    read_wording(code, strnlen(code, MAX_READ_BYTES), LP_SPLIT_CODE, &read);
    return intern(lexicon, &read);
}

static unsigned holders_of(const lp_lexicon *lexicon, const lp_text_word *word)
{
    return lexicon->holders[lp_phrase_word_hash(word->folded, word->length) % WORD_BUCKETS];
}

static bool could_be_name(const lp_text_word *word)
{
    return word->length >= LEAST_NAME_BYTES && !g_ascii_isdigit(*word->folded);
}

const lp_phrase *lp_lexicon_gist(lp_lexicon *lexicon, const lp_phrase *code)
{
    if (!code)
        return NULL;
    unsigned fewest = UINT8_MAX, count = 0;
    lp_text_word word = lp_words_of(code->text, code->length, LP_SPLIT_TEXT);
    while (lp_word_next(&word))
        if (could_be_name(&word))
            fewest = MIN(fewest, holders_of(lexicon, &word));
    g_autoptr(GString) gist = g_string_new(NULL);
    word = lp_words_of(code->text, code->length, LP_SPLIT_TEXT);
    while (count < MAX_GIST_WORDS && lp_word_next(&word)) {
        if (could_be_name(&word) && holders_of(lexicon, &word) <= 2 * fewest &&
            !strstr(gist->str, word.folded)) {
            g_string_append_printf(gist, "%s ", word.folded);
            count++;
        }
    }
    return lp_lexicon_text(lexicon, gist->str, gist->len);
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
