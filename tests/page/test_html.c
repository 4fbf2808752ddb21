#include "support/support.h"

#include "fuzz/page_laws.h"
#include "page/snapshot.h"

#include <signal.h>
#include <string.h>
#include <unistd.h>

static lp_html_parser *parser;

#define BYTES(literal) literal, sizeof(literal) - 1

static const struct saved_case {
    const char *name, *bytes;
    size_t length;
    const char *text, *xpath; /* of #a */
} saved[] = {
    {"UTF-8 without a declaration", BYTES("<p id=a>Grüße"), "Grüße", "/html[1]/body[1]/p[1]"},
    {"byte order mark", BYTES("\xEF\xBB\xBF<title>t</title><p id=a>é"), "é", NULL},
    {"UTF-16", BYTES("\xFF\xFE<\0p\0 \0i\0d\0=\0a\0>\0\xE9\0"), "é", NULL},
    {"latin1 means windows-1252", BYTES("<meta charset=ISO-8859-1><p id=a>\x80\xE9"), "€é", NULL},
    {"http-equiv",
     BYTES("<META HTTP-EQUIV=Content-Type CONTENT='text/html; charset=gb2312'><p id=a>\xD6\xD0"),
     "中", NULL},
    {"a charset in a comment is ignored", BYTES("<!-- <meta charset=koi8-r> --><p id=a>é"), "é",
     NULL},
    {"an unknown charset is ignored", BYTES("<meta charset=nonesuch><p id=a>é"), "é", NULL},
    {"upper case and CRLF", BYTES("<DIV>\r\n</DIV><DIV><My-Tag ID=a>x\r\ny</MY-TAG>"), "x y",
     "/html[1]/body[1]/div[2]/my-tag[1]"},
    {"implied tbody", BYTES("<table><tr><td>1<td id=a>2"), "2",
     "/html[1]/body[1]/table[1]/tbody[1]/tr[1]/td[2]"},
    {"blocks part words, and inline tags do not",
     BYTES("<div id=a><p>a<b>b</b></p>c<script>d</script><template>e</template></div>"), "ab c",
     NULL},
    {"text that ends a form", BYTES("<form id=a><b>a</b> &amp;\r\nb</FORM>c"), "a & b", NULL},
    {"SVG keeps its case", BYTES("<svg><clippath id=a>"), "",
     "/html[1]/body[1]/*[local-name()='svg'][1]/*[local-name()='clipPath'][1]"},
};

static void check_saved(void **state)
{
    const struct saved_case *c = *state;
    g_autoptr(lp_page) page = lp_html_parse(parser, c->bytes, c->length, NULL, NULL);
    assert_non_null(page);
    g_autofree char *text = lp_page_text(page, test_element(page, "a"), 100);
    g_autofree char *xpath = lp_page_xpath(page, test_element(page, "a"));
    assert_string_equal(text, c->text);
    if (c->xpath)
        assert_string_equal(xpath, c->xpath);
}

static const struct hostile_case {
    const char *name, *piece;
    int repeats;
    lp_code want;
} hostile[] = {
    {"CDATA in a table aborts the parser", "<table><svg><desc><![CDATA[x]]>y", 1, LP_E_INPUT},
    {"deep nesting", "<div>", 1000, LP_E_LIMIT},
    {"nesting that hangs the parser", "<div>", 200000, LP_E_LIMIT},
};

static void check_hostile(void **state)
{
    const struct hostile_case *c = *state;
    g_autoptr(GString) html = g_string_new(NULL);
    for (int i = 0; i < c->repeats; i++)
        g_string_append(html, c->piece);
    lp_error err = {0};
    assert_null(lp_html_parse(parser, html->str, html->len, NULL, &err));
    assert_int_equal(err.code, c->want);

    g_autoptr(lp_page) next = lp_html_parse(parser, BYTES("<p>"), NULL, NULL);
    assert_non_null(next);
}

static void snapshots_of_random_markup_round_trip(void **state G_GNUC_UNUSED)
{
    static const char *const pieces[] = {
        "<div>", "</div>", "<p title='\t\\n\n'>", "<!--c-->", "\\", "\t", "é\n", "<a href>",
        "<br>",  "t"};
    g_autoptr(GRand) random = g_rand_new_with_seed(1);
    for (int round = 0; round < 200; round++) {
        g_autoptr(GString) html = g_string_new(NULL);
        for (int i = 0; i < 30; i++)
            g_string_append(html, pieces[g_rand_int_range(random, 0, G_N_ELEMENTS(pieces))]);
        g_autoptr(lp_page) page = test_page(html->str);
        g_autoptr(GString) written = lp_snapshot_write(page);
        g_autoptr(lp_page) read = lp_snapshot_read(written->str, written->len, NULL);
        assert_int_equal(read->count, page->count);
        for (lp_node node = 0; node < page->count; node++) {
            assert_string_equal(read->nodes[node].text, page->nodes[node].text);
            assert_int_equal(read->nodes[node].end, page->nodes[node].end);
            assert_int_equal(g_strcmp0(lp_page_attribute(read, node, "title"),
                                       lp_page_attribute(page, node, "title")),
                             0);
        }
        written->str[g_rand_int_range(random, 0, (int)written->len)] ^= 0x11;
        lp_error err = {0};
        g_autoptr(lp_page) damaged = lp_snapshot_read(written->str, written->len, &err);
        assert_null(page_broken_law(damaged, &err));
    }
}

static void a_killed_parser_is_replaced(void **state G_GNUC_UNUSED)
{
    g_autofree char *path = g_strdup_printf("/proc/self/task/%d/children", getpid()), *own = NULL;
    lp_html_parser *lone = lp_html_parser_new(1, NULL);
    if (!g_file_get_contents(path, &own, NULL, NULL)) {
        lp_html_parser_free(lone);
        skip();
    }
    const char *newest = strrchr(g_strchomp(own), ' ');
    pid_t supervisor = (pid_t)strtol(newest ? newest : own, NULL, 10);
    g_autoptr(lp_page) before = lp_html_parse(lone, BYTES("<p>"), NULL, NULL);
    g_autofree char *below = g_strdup_printf("/proc/%d/task/%d/children", supervisor, supervisor),
                    *worker = NULL;
    assert_true(g_file_get_contents(below, &worker, NULL, NULL) && *worker);
    kill((pid_t)strtol(worker, NULL, 10), SIGKILL);
    g_autoptr(lp_page) after = lp_html_parse(lone, BYTES("<p>"), NULL, NULL);
    assert_true(before && after);
    lp_html_parser_free(lone);
}

int main(void)
{
    parser = lp_html_parser_new(1, NULL);
    const struct CMUnitTest tests[] = {cmocka_unit_test(a_killed_parser_is_replaced),
                                       cmocka_unit_test(snapshots_of_random_markup_round_trip)};
    int failures = TEST_ROWS(saved, check_saved) + TEST_ROWS(hostile, check_hostile) +
                   cmocka_run_group_tests(tests, NULL, NULL);
    lp_html_parser_free(parser);
    return failures;
}
