/* Distances between strings, in characters. Their cost is the product of the lengths. */
#ifndef LP_TEXT_DISTANCE_H
#define LP_TEXT_DISTANCE_H

#include <glib.h>

/* Levenshtein's, with unit costs. */
size_t lp_edit_distance(const gunichar *a, size_t a_length, const gunichar *b, size_t b_length);

/* Ratcliff and Obershelp's ratio, as Python's difflib computes it: 1 if equal, or both empty. */
double lp_sequence_ratio(const char *old_text, const char *new_text);

#endif
