#include "embed/unigram.h"

#include <string.h>
#include <unicode/ubrk.h>
#include <unicode/uchar.h>
#include <unicode/utext.h>

#define UNKNOWN_PENALTY 10.0
enum { MAX_WHOLE_GRAPHEME_BYTES = 5 };

bool lp_unigram_read(lp_unigram *rules, const char *base64, lp_error *err)
{
    size_t length;
    rules->data = (void *)g_base64_decode(base64, &length);
    size_t unit = sizeof *rules->data;
    if (length <= 2 * unit || rules->data[0] < unit || rules->data[0] >= length - unit ||
        ((const char *)rules->data)[length - 1])
        return lp_fail(err, LP_E_SYNTAX, "the normaliser's table is damaged");
    rules->units = rules->data + 1;
    rules->unit_count = rules->data[0] / unit;
    rules->replacements = (const char *)rules->units + rules->data[0];
    rules->replacement_bytes = length - unit - rules->data[0];
    return true;
}

static size_t child_offset(uint32_t unit)
{
    return (size_t)(unit >> 10) << ((unit & 0x200) >> 6);
}

/* The replacement for the shortest prefix that has one, or NULL. */
static const char *replacement(const lp_unigram *rules, const char *text, size_t length)
{
    size_t node = child_offset(rules->units[0]);
    for (size_t i = 0; i < length; i++) {
        unsigned char byte = (unsigned char)text[i];
        node ^= byte;
        if (node >= rules->unit_count || (rules->units[node] & 0x800000FF) != byte)
            return NULL;
        bool has_value = rules->units[node] & 0x100;
        node ^= child_offset(rules->units[node]);
        if (has_value && node < rules->unit_count) {
            size_t offset = rules->units[node] & INT32_MAX;
            if (offset >= rules->replacement_bytes ||
                strnlen(rules->replacements + offset, UINT8_MAX) == UINT8_MAX ||
                !g_utf8_validate(rules->replacements + offset, -1, NULL))
                return NULL;
            return rules->replacements + offset;
        }
    }
    return NULL;
}

static void append_characters(const lp_unigram *rules, const char *text, size_t length,
                              GString *out)
{
    for (const char *at = text; at < text + length; at = g_utf8_next_char(at)) {
        ptrdiff_t bytes = g_utf8_next_char(at) - at;
        const char *other = replacement(rules, at, (size_t)bytes);
        g_string_append_len(out, other ? other : at, other ? -1 : bytes);
    }
}

static GString *normalise(const lp_unigram *rules, const char *text)
{
    GString *out = g_string_new(NULL);
    if (g_str_is_ascii(text)) {
        append_characters(rules, text, strlen(text), out);
        return out;
    }
    UErrorCode status = U_ZERO_ERROR;
    UText *source = utext_openUTF8(NULL, text, -1, &status);
    UBreakIterator *graphemes = ubrk_open(UBRK_CHARACTER, "", NULL, 0, &status);
    g_assert(U_SUCCESS(status));
    ubrk_setUText(graphemes, source, &status);
    for (int32_t start = 0, end; (end = ubrk_next(graphemes)) != UBRK_DONE; start = end) {
        size_t length = (size_t)(end - start);
        const char *whole =
            length <= MAX_WHOLE_GRAPHEME_BYTES ? replacement(rules, text + start, length) : NULL;
        if (whole)
            g_string_append(out, whole);
        else
            append_characters(rules, text + start, length, out);
    }
    ubrk_close(graphemes);
    utext_close(source);
    return out;
}

/* The best way to reach a byte of the word. */
typedef struct {
    double score;
    size_t start;
    int32_t id;
    bool reached;
} step;

static void offer(step *best, size_t start, size_t end, lp_piece piece)
{
    double score = best[start].score + piece.score;
    if (!best[end].reached || score > best[end].score)
        best[end] = (step){score, start, piece.id, true};
}

/* Viterbi's search for the pieces with the highest total score. Empties `word`. */
static void split_word(const lp_vocabulary *vocabulary, GString *word, GArray *ids)
{
    g_autofree step *best = g_new0(step, word->len + 1);
    lp_piece unknown = {vocabulary->unknown, vocabulary->lowest_score - UNKNOWN_PENALTY};
    for (const char *from = word->str; *from; from = g_utf8_next_char(from)) {
        size_t start = (size_t)(from - word->str);
        for (const char *to = from; *to && (size_t)(to - from) <= vocabulary->longest_bytes;) {
            bool first = to == from;
            to = g_utf8_next_char(to);
            const lp_piece *piece = lp_vocabulary_find(vocabulary, "", from, (size_t)(to - from));
            if (piece || first)
                offer(best, start, (size_t)(to - word->str), piece ? *piece : unknown);
        }
    }
    guint before = ids->len;
    for (size_t end = word->len; end > 0; end = best[end].start) {
        size_t start = best[end].start;
        bool merged = start > 0 && best[end].id == unknown.id && best[start].id == unknown.id;
        if (!merged)
            g_array_insert_val(ids, before, best[end].id);
    }
    g_string_truncate(word, 0);
}

void lp_unigram_encode(const lp_unigram *rules, const lp_vocabulary *vocabulary, const char *text,
                       GArray *ids, size_t limit)
{
    g_autoptr(GString) normal = normalise(rules, text);
    g_autoptr(GString) word = g_string_new(NULL);
    for (const char *at = normal->str; *at && ids->len < limit; at = g_utf8_next_char(at)) {
        gunichar c = g_utf8_get_char(at);
        bool is_space = u_isUWhiteSpace((UChar32)c), is_mark = c == g_utf8_get_char(LP_WORD_START);
        if (is_space || is_mark)
            split_word(vocabulary, word, ids);
        if (is_space)
            continue;
        if (word->len == 0 && !is_mark)
            g_string_append(word, LP_WORD_START);
        g_string_append_unichar(word, c);
    }
    split_word(vocabulary, word, ids);
}
