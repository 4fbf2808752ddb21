#include "support/support.h"
#include "text/distance.h"

/* The ratios are difflib's. */
static const struct distance_case {
    const char *name, *a, *b;
    size_t edits;
    double ratio;
} distances[] = {
    {"empty", "", "", 0, 1},
    {"the earliest block wins", "tide", "diet", 3, 0.25},
    {"so order matters", "diet", "tide", 3, 0.5},
    {"two blocks", "sign in", "log in", 3, 0.61538},
    {"characters, not bytes", "北京市", "北京", 1, 0.8},
};

static void check_distance(void **state)
{
    const struct distance_case *c = *state;
    glong a_length, b_length;
    g_autofree gunichar *a = g_utf8_to_ucs4_fast(c->a, -1, &a_length);
    g_autofree gunichar *b = g_utf8_to_ucs4_fast(c->b, -1, &b_length);
    assert_int_equal(lp_edit_distance(a, (size_t)a_length, b, (size_t)b_length), c->edits);
    assert_float_equal(lp_sequence_ratio(c->a, c->b), c->ratio, 1e-5);
}

int main(void)
{
    return TEST_ROWS(distances, check_distance);
}
