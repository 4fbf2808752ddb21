/* Distances between strings, in characters. Their cost is the product of the lengths. */
#ifndef LP_DISTANCE_H
#define LP_DISTANCE_H

#include <glib.h>

/* Levenshtein's, with unit costs. */
size_t lp_edit_distance(const gunichar *a, size_t a_length, const gunichar *b, size_t b_length);

#endif
