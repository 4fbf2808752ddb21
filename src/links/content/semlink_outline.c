#include "links/content/semlink_outline.h"

#include "base/text.h"

#include <unicode/ubrk.h>

enum { MOST_TEXTS = 64, HEADING_BYTES = 160, BODY_BYTES = 20000 };
enum { KEYWORDS = 10, WINDOW = 5, ITERATIONS = 20 };
#define DAMPING 0.85F

/* These stand in for TextRank's filter by part of speech. */
static const char stop_words[] =
    "about after all also and any are been before being both but can could does each for from had "
    "has have how however into its just like may more most must need not now one only other our "
    "out "
    "same see shall should since some such than that the their them then there these they this "
    "those two use used uses using very want was way were what when where which while who will "
    "with would you your "
    "一个 一些 可以 可能 如果 我们 你们 他们 它们 这个 这些 这样 那么 因为 所以 但是 或者 以及 "
    "没有 不是 "
    "就是 需要 使用 进行 通过 已经 应该 其他 所有 一個 我們 這個 這些 因為 沒有 應該";

typedef struct {
    char *word;
    unsigned first; /* breaks ties */
    float degree, rank, next_rank;
} vertex;

static void vertex_free(void *data)
{
    g_free(((vertex *)data)->word);
    g_free(data);
}

/* The candidate words in order. ICU breaks Chinese by its dictionary. */
static GPtrArray *read_words(const char *text, GPtrArray *vertices)
{
    GPtrArray *sequence = g_ptr_array_new();
    g_autoptr(GHashTable) by_word = g_hash_table_new(g_str_hash, g_str_equal);
    UErrorCode status = U_ZERO_ERROR;
    UText *source = utext_openUTF8(NULL, text, -1, &status);
    UBreakIterator *breaks = ubrk_open(UBRK_WORD, "", NULL, 0, &status);
    ubrk_setUText(breaks, source, &status);
    for (int32_t start = 0, end; U_SUCCESS(status) && (end = ubrk_next(breaks)) != UBRK_DONE;
         start = end) {
        if (ubrk_getRuleStatus(breaks) < UBRK_WORD_LETTER || end - start < 3 ||
            g_utf8_strlen(text + start, end - start) < 2)
            continue;
        g_autofree char *word = g_utf8_strdown(text + start, end - start);
        vertex *known = g_hash_table_lookup(by_word, word);
        if (!known && !lp_text_has_word(stop_words, word)) {
            known = g_new(vertex, 1);
            *known = (vertex){.word = g_steal_pointer(&word), .first = vertices->len, .rank = 1};
            g_hash_table_insert(by_word, known->word, known);
            g_ptr_array_add(vertices, known);
        }
        if (known)
            g_ptr_array_add(sequence, known);
    }
    ubrk_close(breaks);
    utext_close(source);
    return sequence;
}

static void join(vertex *a, vertex *b)
{
    a->degree++;
    b->degree++;
}

static void pass_rank(vertex *a, vertex *b)
{
    a->next_rank += b->rank / b->degree;
    b->next_rank += a->rank / a->degree;
}

static void each_edge(const GPtrArray *sequence, void (*visit)(vertex *a, vertex *b))
{
    for (unsigned i = 0; i < sequence->len; i++)
        for (unsigned n = i + 1; n < MIN(i + WINDOW, sequence->len); n++)
            if (sequence->pdata[i] != sequence->pdata[n])
                visit(sequence->pdata[i], sequence->pdata[n]);
}

static int by_rank(const void *a, const void *b)
{
    const vertex *first = *(vertex *const *)a, *second = *(vertex *const *)b;
    if (first->rank != second->rank)
        return first->rank > second->rank ? -1 : 1;
    return first->first < second->first ? -1 : 1;
}

char *lp_textrank_keywords(const char *text)
{
    g_autoptr(GPtrArray) vertices = g_ptr_array_new_with_free_func(vertex_free);
    g_autoptr(GPtrArray) sequence = read_words(text, vertices);
    each_edge(sequence, join);
    for (int iteration = 0; iteration < ITERATIONS; iteration++) {
        each_edge(sequence, pass_rank);
        for (unsigned i = 0; i < vertices->len; i++) {
            vertex *each = vertices->pdata[i];
            each->rank = 1 - DAMPING + DAMPING * each->next_rank;
            each->next_rank = 0;
        }
    }
    g_ptr_array_sort(vertices, by_rank);
    GString *keywords = g_string_new(NULL);
    for (unsigned i = 0; i < MIN(vertices->len, KEYWORDS); i++)
        g_string_append_printf(keywords, "%s%s", i ? " " : "",
                               ((vertex *)vertices->pdata[i])->word);
    return g_string_free(keywords, false);
}

static void add_text(GPtrArray *texts, char *text)
{
    if (*text && !g_ptr_array_find_with_equal_func(texts, text, g_str_equal, NULL))
        g_ptr_array_add(texts, text);
    else
        g_free(text);
}

GStrv lp_outline_of(const lp_readable_text *reading, const char *title)
{
    GPtrArray *texts = g_ptr_array_new_null_terminated(1, NULL, true);
    g_autoptr(GString) body = g_string_new(NULL);
    add_text(texts, g_strdup(title));
    for (lp_node node = 1; node < reading->page->count; node++) {
        const lp_node_data *data = &reading->page->nodes[node];
        int level = lp_heading_level(data->tag);
        if (level >= 1 && level <= 3 && texts->len + 1 < MOST_TEXTS)
            add_text(texts, lp_readable_text_text(reading, node, HEADING_BYTES));
        if (data->kind != LP_TEXT || reading->spans[node].flags & LP_IN_CHROME ||
            body->len >= BODY_BYTES)
            continue;
        g_autofree char *text = lp_readable_text_text(reading, node, BODY_BYTES - body->len);
        g_string_append_c(g_string_append(body, text), ' ');
    }
    add_text(texts, lp_textrank_keywords(body->str));
    return (GStrv)g_ptr_array_free(texts, false);
}
