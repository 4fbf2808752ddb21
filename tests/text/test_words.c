#include "support/support.h"
#include "text/phrase.h"
#include "text/words.h"

#include <string.h>

static const struct split_case {
    const char *name, *text;
    lp_splitting splitting;
    const char *words;
} splits[] = {
    {"punctuation parts words", " Sign-in, NOW!", LP_SPLIT_TEXT, "sign|in|now"},
    {"text keeps its humps", "iPhone 15s", LP_SPLIT_TEXT, "iphone|15s"},
    {"code does not", "btnSave2_URL", LP_SPLIT_CODE, "btn|save|2|url"},
    {"composed accents", "Caf\u00E9s", LP_SPLIT_TEXT, "caf\u00E9s"},
    {"decomposed accents", "Cafe\u0301s", LP_SPLIT_TEXT, "caf\u00E9s"},
    {"an accent is no hump", "E\u0301TE\u0301", LP_SPLIT_CODE, "\u00E9t\u00E9"},
    {"decomposed kana", "\u30AB\u3099\u30B9", LP_SPLIT_TEXT, "\u30AC|\u30B9"},
    {"decomposed Hangul", "\u1112\u1161\u11AB\u1100\u1173\u11AF", LP_SPLIT_TEXT, "\uD55C|\uAE00"},
    {"narrow kana", "\uFF76\uFF9E\uFF7D", LP_SPLIT_TEXT, "\u30AC|\u30B9"},
    {"wide Latin", "ＯＫ", LP_SPLIT_TEXT, "ok"},
    {"case is folded, not lowered", "Straße ΟΔΌΣ οδός", LP_SPLIT_TEXT, "strasse|οδόσ|οδόσ"},
    {"a soft hyphen", "Waren\u00ADkorb", LP_SPLIT_TEXT, "warenkorb"},
    {"ideographs", "删除PDF文件𠮷", LP_SPLIT_TEXT, "删|除|pdf|文|件|𠮷"},
    {"symbols are no words", "× \u2764\uFE0F", LP_SPLIT_TEXT, ""},
    {"unless they are wanted", "× \u2764\uFE0F", LP_SPLIT_SYMBOLS, "×|\u2764"},
};

static void check_split(void **state)
{
    const struct split_case *c = *state;
    g_autoptr(GString) words = g_string_new(NULL);
    lp_text_word word = lp_words_of(c->text, strlen(c->text), c->splitting);
    while (lp_word_next(&word))
        g_string_append_printf(words, "%s%s", words->len ? "|" : "", word.folded);
    assert_string_equal(words->str, c->words);
}

static const struct long_case {
    const char *name, *letter;
} long_words[] = {
    {"ASCII", "a"}, {"Thai", "ก"}, {"the longest folding", "\uFDFA"}, {"astral", "𐐀"}};

static void check_long_word(void **state)
{
    const struct long_case *c = *state;
    g_autoptr(GString) text = g_string_new(NULL);
    for (int i = 0; i < 1000; i++)
        g_string_append(text, c->letter);
    lp_text_word word = lp_words_of(text->str, text->len, LP_SPLIT_TEXT);
    assert_true(lp_word_next(&word));
    assert_in_range(word.length, LP_MAX_PHRASE_BYTES - 4, LP_MAX_PHRASE_BYTES);
    assert_true(g_utf8_validate(word.folded, -1, NULL));
    assert_false(lp_word_next(&word));
}

static const struct sense_case {
    const char *name, *language, *a, *b;
    bool are_same;
} senses[] = {
    {"English by default", NULL, "Bookings", "booking", true},
    {"a region is ignored", "DE-at", "Bestellungen", "Bestellung", true},
    {"Russian", "ru", "заказы", "заказов", true},
    {"a language without a stemmer", "zh-CN", "orders", "order", true},
    {"a shared beginning is no stem", "en", "internal", "internet", false},
};

static void check_sense(void **state)
{
    const struct sense_case *c = *state;
    g_autoptr(lp_lexicon) lexicon = lp_lexicon_new_in(c->language);
    const lp_phrase *a = lp_lexicon_text(lexicon, c->a, strlen(c->a));
    const lp_phrase *b = lp_lexicon_text(lexicon, c->b, strlen(c->b));
    assert_float_equal(lp_phrase_senses_kept(a, b), c->are_same, 0);
}

static void a_caption_keeps_ideographs_together(void **state G_GNUC_UNUSED)
{
    g_autoptr(lp_lexicon) lexicon = lp_lexicon_new();
    const lp_phrase *phrase = lp_lexicon_text(lexicon, "새 문서!", strlen("새 문서!"));
    assert_string_equal(phrase->text, "새 문 서");
    assert_string_equal(phrase->caption, "새 문서");
}

static void a_gist_leaves_out_what_other_code_shares(void **state G_GNUC_UNUSED)
{
    g_autoptr(lp_lexicon) lexicon = lp_lexicon_new();
    lp_lexicon_code(lexicon, "icon icon-edit");
    lp_lexicon_code(lexicon, "icon icon-copy");
    const lp_phrase *code = lp_lexicon_code(lexicon, "icon icon-trash w-100");
    assert_string_equal(lp_lexicon_gist(lexicon, code)->text, "trash");
}

int main(void)
{
    const struct CMUnitTest tests[] = {cmocka_unit_test(a_caption_keeps_ideographs_together),
                                       cmocka_unit_test(a_gist_leaves_out_what_other_code_shares)};
    return TEST_ROWS(splits, check_split) + TEST_ROWS(long_words, check_long_word) +
           TEST_ROWS(senses, check_sense) + cmocka_run_group_tests(tests, NULL, NULL);
}
