#include "support/support.h"
#include "text/distance.h"
#include "text/wording_change.h"

static const struct change_case {
    const char *name, *before, *after;
    lp_text_change want;
} changes[] = {
    {"case and punctuation", "Sign in", "SIGN IN »", LP_SAME_WORDS},
    {"a synonym", "Team Settings", "Team Preferences", LP_REWORDED},
    {"a joined word", "Log in", "Login", LP_REWORDED},
    {"a wider reach", "Delete", "Delete all", LP_QUALIFIED},
    {"a person", "Bob", "Cy", LP_NAME_CHANGED},
    {"a user name", "Remove alice", "Remove bob", LP_NAME_CHANGED},
    {"a person dropped", "Delete Bob", "Delete", LP_NAME_CHANGED},
    {"a decimal point", "$1.00", "$100", LP_NUMBER_CHANGED},
    {"a currency", "Pay $5", "Pay €5", LP_NUMBER_CHANGED},
    {"digits of another script", "صفحة ٢", "صفحة ٣", LP_NUMBER_CHANGED},
    {"a prefix", "Follow", "Unfollow", LP_SENSE_CHANGED},
    {"an opposite", "Accept cookies", "Decline cookies", LP_SENSE_CHANGED},
    {"in and up", "Sign in", "Sign up", LP_SENSE_CHANGED},
    {"a negation", "Allow", "Don’t allow", LP_SENSE_CHANGED},
    {"German", "Speichern", "Löschen", LP_SENSE_CHANGED},
    {"Chinese", "订阅", "不订阅", LP_SENSE_CHANGED},
};

static void check_change(void **state)
{
    const struct change_case *c = *state;
    assert_int_equal(lp_wording_change(c->before, c->after), c->want);
}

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
    return TEST_ROWS(changes, check_change) + TEST_ROWS(distances, check_distance);
}
