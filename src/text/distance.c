#include "text/distance.h"

#include <stdbool.h>
#include <string.h>

size_t lp_edit_distance(const gunichar *a, size_t a_length, const gunichar *b, size_t b_length)
{
    for (; a_length && b_length && *a == *b; a_length--, b_length--)
        a++, b++;
    for (; a_length && b_length && a[a_length - 1] == b[b_length - 1]; b_length--)
        a_length--;
    g_autofree size_t *row = g_new(size_t, b_length + 1);
    for (size_t j = 0; j <= b_length; j++)
        row[j] = j;
    for (size_t i = 0; i < a_length; i++) {
        size_t diagonal = row[0]++;
        for (size_t j = 1; j <= b_length; j++) {
            size_t replaced = diagonal + (a[i] != b[j - 1]);
            diagonal = row[j];
            row[j] = MIN(replaced, MIN(row[j], row[j - 1]) + 1);
        }
    }
    return row[b_length];
}

typedef struct {
    const gunichar *a, *b;
    const bool *is_popular; /* by place in b */
    glong *lengths;         /* scratch, one more than b has letters */
} sequences;

static glong count_matched(const sequences *in, glong a_start, glong a_end, glong b_start,
                           glong b_end)
{
    if (a_start >= a_end || b_start >= b_end)
        return 0;
    glong best = 0, i_best = a_start, j_best = b_start;
    memset(in->lengths + b_start, 0, (size_t)(b_end - b_start + 1) * sizeof *in->lengths);
    for (glong i = a_start; i < a_end; i++) {
        glong diagonal = 0;
        for (glong j = b_start; j < b_end; j++) {
            glong length = in->a[i] == in->b[j] && !in->is_popular[j] ? diagonal + 1 : 0;
            diagonal = in->lengths[j];
            in->lengths[j] = length;
            if (length > best) {
                best = length;
                i_best = i + 1 - length;
                j_best = j + 1 - length;
            }
        }
    }
    for (; i_best > a_start && j_best > b_start && in->a[i_best - 1] == in->b[j_best - 1]; best++)
        i_best--, j_best--;
    while (i_best + best < a_end && j_best + best < b_end &&
           in->a[i_best + best] == in->b[j_best + best])
        best++;
    if (best == 0)
        return 0;
    return best + count_matched(in, a_start, i_best, b_start, j_best) +
           count_matched(in, i_best + best, a_end, j_best + best, b_end);
}

double lp_sequence_ratio(const char *old_text, const char *new_text)
{
    glong a_length, b_length;
    g_autofree gunichar *a = g_utf8_to_ucs4_fast(old_text, -1, &a_length);
    g_autofree gunichar *b = g_utf8_to_ucs4_fast(new_text, -1, &b_length);
    if (a_length + b_length == 0)
        return 1;
    /* In a long text, difflib starts no block at a letter that makes up over 1% of it. */
    g_autofree bool *is_popular = g_new0(bool, (size_t)b_length + 1);
    for (glong j = 0; b_length >= 200 && j < b_length; j++) {
        glong count = 0;
        for (glong k = 0; k < b_length && !is_popular[j]; k++)
            is_popular[j] = (count += b[k] == b[j]) > b_length / 100 + 1;
    }
    g_autofree glong *lengths = g_new(glong, (size_t)b_length + 1);
    glong matched =
        count_matched(&(sequences){a, b, is_popular, lengths}, 0, a_length, 0, b_length);
    return 2.0 * (double)matched / (double)(a_length + b_length);
}
