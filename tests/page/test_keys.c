#include "support/support.h"

#include "page/keys.h"

enum { ROUNDS = 2000 };

static void words_and_names_stay(void **state G_GNUC_UNUSED)
{
    static const char *const texts[] = {
        "Donaudampfschifffahrtsgesellschaft",
        "getElementsByClassNameAndTagNameNow",
        "2027-01-15T10-30-00Z",
        "invoice-2027-000123-final",
        "order 4111 1111 1111 1112",
        "/reports/Q3_2026_summary_v2",
        "注文番号は12345です",
        "1700000000000000",
    };
    for (size_t i = 0; i < G_N_ELEMENTS(texts); i++) {
        g_autofree char *hidden = lp_keys_hide(texts[i]);
        assert_string_equal(hidden, texts[i]);
    }
}

static void a_locator_keeps_the_ids_that_builds_make(void **state G_GNUC_UNUSED)
{
    static const char *const kept[] = {"#a%s", "li.a%s", "[id=\"%s\"]", "getByTestId('%s')"};
    static const char *const hidden[] = {"a[href='/join/%s']", "getByText('%s')", "//p[.='%s']"};
    static const char key[] = "Tab_x3K9a-q7Zp1-b2Lm8";
    for (size_t i = 0; i < G_N_ELEMENTS(kept) + G_N_ELEMENTS(hidden); i++) {
        bool is_kept = i < G_N_ELEMENTS(kept);
        g_autoptr(GString) locator =
            g_string_new(is_kept ? kept[i] : hidden[i - G_N_ELEMENTS(kept)]);
        g_string_replace(locator, "%s", key, 1);
        g_autofree char *result = lp_keys_hide_in_locator(locator->str);
        assert_int_equal(strstr(result, key) != NULL, is_kept);
    }
}

static void attributes_keep_only_what_locators_name(void **state G_GNUC_UNUSED)
{
    static const struct {
        const char *name, *value, *pattern;
    } cases[] = {
        {"data-status", "partly_paid", "^partly_paid$"},
        {"onclick", "save(12, 'draft')", "^save\\(12, 'draft'\\)$"},
        {"data-code", "Zq5plant7", "^•••\\d{5}$"},
        {"data-props", "{\"pin\":\"plain words\"}", "^•••\\d{5}$"},
        {"title", "Room 4b7c, wing A2", "^Room 4b7c, wing A2$"},
        {"id", "row-550e8400-e29b-41d4-a716-446655440000-edit", "^row-•••\\d{5}-edit$"},
        {"class", "btn css-1x2y3z4 h8Kd02mXw7Lp4Rt9vB3nQ", "^btn css-1x2y3z4 •••\\d{5}$"},
    };
    for (size_t i = 0; i < G_N_ELEMENTS(cases); i++) {
        g_autofree char *hidden = lp_keys_hide_in_attribute(cases[i].name, cases[i].value);
        g_autofree char *again = lp_keys_hide_in_attribute(cases[i].name, hidden);
        assert_true(g_regex_match_simple(cases[i].pattern, hidden, 0, 0));
        assert_string_equal(again, hidden);
    }
}

static void cards_are_hidden_in_any_grouping(void **state G_GNUC_UNUSED)
{
    g_autofree char *hidden =
        lp_keys_hide("4111 1111 1111 1111, 5500-0000-0000-0004 or 3400 000000 00009.");
    assert_true(g_regex_match_simple("^•••\\d{5}, •••\\d{5} or •••\\d{5}\\.$", hidden, 0, 0));
}

static char *random_key(GRand *random)
{
    static const char *const alphabets[] = {"0123456789abcdef", G_CSET_A_2_Z "234567",
                                            G_CSET_A_2_Z G_CSET_a_2_z G_CSET_DIGITS,
                                            G_CSET_A_2_Z G_CSET_a_2_z G_CSET_DIGITS "-_"};
    const char *alphabet = alphabets[g_rand_int_range(random, 0, G_N_ELEMENTS(alphabets))];
    GString *key = g_string_new(NULL);
    for (int length = g_rand_int_range(random, 32, 65); length--;)
        g_string_append_c(key, alphabet[g_rand_int_range(random, 0, (int)strlen(alphabet))]);
    return g_string_free(key, false);
}

/* A key with hardly a digit can pass for words, so a few get through. */
static void random_keys_are_hidden_anywhere_in_a_page(void **state G_GNUC_UNUSED)
{
    static const char page[] =
        "limpet-page\t1\t/join/@\t0\t\nE\t1\ta\t0\t0\t0,0,0,0\tid\tgo\thref\t/a?@"
        "\ttitle\t{\"Authorization\":\"Bearer @\"}\nT\t2\tKey:\\n@.";
    g_autoptr(GRand) random = g_rand_new_with_seed(26);
    int leaks = 0;
    for (int round = 0; round < ROUNDS; round++) {
        g_autofree char *key = random_key(random);
        g_autoptr(GString) snapshot = g_string_new(page);
        g_string_replace(snapshot, "@", key, 0);
        g_autofree char *hidden = lp_keys_hide_in_snapshot(snapshot->str),
                        *again = lp_keys_hide_in_snapshot(hidden), *mask = lp_keys_hide(key);
        assert_string_equal(hidden, again);
        g_string_replace(snapshot, key, mask, 0);
        assert_string_equal(hidden, snapshot->str);
        leaks += strstr(hidden, key) != NULL;
    }
    print_message("%d of %d keys were not hidden\n", leaks, ROUNDS);
    assert_in_range(leaks, 0, ROUNDS / 100);
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(words_and_names_stay),
        cmocka_unit_test(a_locator_keeps_the_ids_that_builds_make),
        cmocka_unit_test(attributes_keep_only_what_locators_name),
        cmocka_unit_test(cards_are_hidden_in_any_grouping),
        cmocka_unit_test(random_keys_are_hidden_anywhere_in_a_page),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
