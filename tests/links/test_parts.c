#include "lab/train/link_network.h"
#include "links/content/page_summary.h"
#include "links/content/semlink_outline.h"
#include "links/markup/html_skim.h"
#include "support/support.h"
#include "text/url.h"

#include <math.h>
#include <string.h>

static const struct word_case {
    const char *name, *link, *page;
    bool found;
} words[] = {
    {"plurals and endings", "Installing libraries", "install the library", true},
    {"case and accents", "CAFÉ", "cafe", true},
    {"the parts of an identifier", "element id", "getElementById", true},
    {"a whole identifier", "pg_dump", "dump the pg", false},
    {"a version joined to a name", "HTTP/2", "the HTTP2 protocol", true},
    {"a section's number", "5.14", "5.1 and 14", false},
    {"Chinese", "绿茶", "如何冲泡绿茶", true},
    {"Chinese out of order", "茶绿", "如何冲泡绿茶", false},
};

static void check_words(void **state)
{
    const struct word_case *row = *state;
    lp_stems link, page;
    lp_stems_set(&link, row->link);
    lp_stems_set(&page, row->page);
    bool found = link.count > 0;
    for (unsigned i = 0; i < link.count; i++)
        found &= lp_stems_has(&page, link.words[i]);
    assert_int_equal(found, row->found);
}

static const struct keyword_case {
    const char *name, *text, *first;
} keywords[] = {
    {"the best joined word", "Warm the pot for tea. Tea needs water, and milk spoils tea.", "tea "},
    {"Chinese is broken into words", "北京市政务服务，网上办事服务，登录服务，查询进度，服务热线",
     "服务 "},
};

static void check_keywords(void **state)
{
    const struct keyword_case *row = *state;
    g_autofree char *found = lp_textrank_keywords(row->text);
    assert_true(g_str_has_prefix(found, row->first));
}

static void a_network_learns_exclusive_or(void **state G_GNUC_UNUSED)
{
    const float inputs[] = {0, 0, 0, 1, 1, 0, 1, 1};
    const bool wanted[] = {false, true, true, false};
    g_autoptr(GRand) random = g_rand_new_with_seed(1);
    lp_network network = {0};
    g_autoptr(lp_trainer) trainer = lp_trainer_new(&network, (size_t[]){2, 13, 9, 1, 0}, 0, random);
    for (int step = 0; step < 300; step++) {
        float *logits = lp_trainer_forward(trainer, inputs, 4);
        for (size_t i = 0; i < 4; i++)
            logits[i] = lp_cross_entropy_gradient(logits[i], wanted[i]);
        lp_trainer_learn(trainer, 0.02F, NULL);
    }
    for (size_t i = 0; i < 4; i++)
        assert_true(fabsf(lp_network_score(&network, inputs + 2 * i) - (float)wanted[i]) < 0.05F);
    lp_network_clear(&network);
}

static void support_never_lowers_a_score(void **state G_GNUC_UNUSED)
{
    g_autoptr(GRand) random = g_rand_new_with_seed(1);
    lp_network network = {0};
    lp_trainer_free(lp_trainer_new(&network, (size_t[]){3, 12, 6, 1, 0}, 0, random));
    lp_network_keep_rising(&network, 2);
    int rises = 0;
    for (int round = 0; round < 200; round++) {
        float inputs[3];
        for (size_t i = 0; i < 3; i++)
            inputs[i] = (float)g_rand_double_range(random, -2, 2);
        float before = lp_network_score(&network, inputs);
        inputs[round % 2] += 0.5F;
        assert_true(lp_network_score(&network, inputs) >= before);
        rises += lp_network_score(&network, inputs) > before;
    }
    assert_true(rises > 0);
    lp_network_clear(&network);
}

static GString *random_text(GRand *random)
{
    static const char *const pieces[] = {
        "[",     "]",   "(",  ")", "![",       "](",   "# ",   "\n",   "\n\n",    "\r\n",
        " ",     "`",   "*",  "_", "<",        ">",    "- ",   "|",    "http://", "h/",
        "../",   "%2e", "%",  "#", "?",        "@",    ":",    "\\",   "é",       "绿茶",
        "&amp;", "a",   "{#", "}", "<a id=x>", "</a>", "<h1>", "---\n"};
    GString *text = g_string_new(NULL);
    for (int count = g_rand_int_range(random, 0, 30); count > 0; count--)
        g_string_append(text, pieces[g_rand_int_range(random, 0, G_N_ELEMENTS(pieces))]);
    return text;
}

static void any_text_resolves_and_summarises(void **state G_GNUC_UNUSED)
{
    g_autoptr(GRand) random = g_rand_new_with_seed(1);
    for (int round = 0; round < 1500; round++) {
        g_autoptr(GString) text = random_text(random);
        g_autofree char *url = lp_url_resolve("http://h/a/b", text->str);
        if (url && lp_url_is_web(url)) {
            g_autofree char *again = lp_url_resolve(NULL, url);
            assert_true(again && g_str_is_ascii(url));
            g_autofree char *path = g_strndup(lp_url_path(url), strcspn(lp_url_path(url), "?#"));
            assert_null(strstr(path, "/../"));
        }
        g_autoptr(GString) html = lp_markup_to_html(
            text->str, text->len, round % 2 ? LP_MDX : LP_MARKDOWN, (lp_markup_dialect){0}, NULL);
        assert_true(g_utf8_validate(html->str, (gssize)html->len, NULL));
        g_autoptr(lp_page) page = lp_html_skim(html->str, html->len, NULL, NULL);
        g_auto(lp_readable_text) reading = lp_readable_text_of(page);
        g_autoptr(lp_page_summary) summary =
            lp_page_summary_new(&reading, LP_KEEP_OPENINGS | LP_KEEP_FINGERPRINT);
        g_autoptr(GBytes) packed = lp_page_summary_pack(summary);
        g_autoptr(lp_page_summary) unpacked = lp_page_summary_unpack(packed);
        assert_string_equal(unpacked->heading, summary->heading);
        assert_int_equal(unpacked->terms->len, summary->terms->len);
        g_autoptr(GBytes) damaged =
            g_bytes_new(g_bytes_get_data(packed, NULL), g_bytes_get_size(packed) / 2);
        lp_page_summary_free(lp_page_summary_unpack(damaged));
    }
}

int main(void)
{
    const struct CMUnitTest tests[] = {cmocka_unit_test(a_network_learns_exclusive_or),
                                       cmocka_unit_test(support_never_lowers_a_score),
                                       cmocka_unit_test(any_text_resolves_and_summarises)};
    return TEST_ROWS(words, check_words) + TEST_ROWS(keywords, check_keywords) +
           cmocka_run_group_tests(tests, NULL, NULL);
}
