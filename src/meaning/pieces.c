#include "meaning/pieces.h"

#include <glib.h>
#include <string.h>

#define WORD_START "▁"
enum { MAX_PIECE_CHARACTERS = 16 };

static uint32_t find_piece(const lp_caption_model *model, const char *text, size_t length)
{
    uint32_t low = LP_RESERVED_PIECES, high = model->header->piece_count;
    while (low < high) {
        uint32_t middle = low + (high - low) / 2;
        size_t other = model->starts[middle + 1] - model->starts[middle];
        int order = memcmp(text, model->text + model->starts[middle], MIN(length, other));
        if (order == 0 && length == other)
            return middle;
        if (order < 0 || (order == 0 && length < other))
            high = middle;
        else
            low = middle + 1;
    }
    return LP_PIECE_UNKNOWN;
}

/* The cheapest way to reach a byte of the word. */
typedef struct {
    size_t cost, start, count;
    uint32_t id;
} step;

/* Viterbi's search. */
static bool append_word(lp_pieces *pieces, const lp_caption_model *model, const char *word)
{
    size_t length = strlen(word);
    g_autofree step *best = g_new0(step, length + 1);
    for (const char *from = word; *from; from = g_utf8_next_char(from)) {
        size_t start = (size_t)(from - word);
        const char *to = from;
        for (int characters = 1; *to && characters <= MAX_PIECE_CHARACTERS; characters++) {
            to = g_utf8_next_char(to);
            uint32_t id = find_piece(model, from, (size_t)(to - from));
            size_t cost = best[start].cost + model->costs[id];
            step *end = &best[to - word];
            if ((id != LP_PIECE_UNKNOWN || characters == 1) && (!end->count || cost < end->cost))
                *end = (step){cost, start, best[start].count + 1, id};
        }
    }
    if (pieces->count + best[length].count > LP_MAX_PIECES)
        return false;
    for (const step *at = &best[length]; at > best; at = &best[at->start]) {
        pieces->ids[pieces->count + at->count - 1] = at->id;
        if (at->id == LP_PIECE_UNKNOWN)
            pieces->unknown[pieces->unknown_count++] = g_utf8_get_char(word + at->start);
    }
    pieces->count += best[length].count;
    return true;
}

bool lp_pieces_append(lp_pieces *pieces, const lp_caption_model *model, const char *words)
{
    for (const char *at = words; *at;) {
        size_t length = strcspn(at, " ");
        g_autofree char *word = g_strdup_printf(WORD_START "%.*s", (int)length, at);
        if (!append_word(pieces, model, word))
            return false;
        at += length + (at[length] == ' ');
    }
    return true;
}
