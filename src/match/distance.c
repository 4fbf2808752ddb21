#include "match/distance.h"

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
