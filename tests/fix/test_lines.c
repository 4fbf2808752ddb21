/* What the lines that a run's finds came from tell. In every row "#a" was healed to "#b". */
#include "base/limits.h"
#include "fix/marked_source.h"
#include "store/suite_files.h"

#define OLD "page.locator('#a')"
#define NEW "page.locator(«'#a'→'#b'»)"
#define TWICE(a, b) "def test_a(page):\n  " a ".click()\n  " b ".click()\n"

static const struct line_case {
    const char *name, *path, *text;
    int healed, works, refused; /* lines, or 0 */
    bool is_edited;
    const char *refusal;
} cases[] = {
    // clang-format off
    {"one of two in a test", "a.py", TWICE(OLD, NEW), 3, .works = 2},
    {"the other was refused", "a.py", TWICE(NEW, OLD), 2, .refused = 3},
    {"a file that was edited", "a.py", TWICE(OLD, OLD), 3, 2, .refusal = "still works", .is_edited = true},
    {"one line did both", "a.py", TWICE(OLD, OLD), 3, 3, .refusal = "still works"},
    {"a line that no use explains", "a.py", TWICE(OLD, OLD) "def go(it):\n  it.click()\n", 3, 5, .refusal = "still works"},
    {"one variable serves both", "a.py", "it = " OLD "\n" TWICE("it", "it"), 4, 3, .refusal = "still works"},
    {"one constant serves both", "a.py", "IT = '#a'\n" TWICE("page.locator(IT)", "page.locator(IT)"), 4, 3, .refusal = "still works"},
    {"fields of a page object", "a.py",
     "class P:\n  def __init__(self, page):\n    self.up = " OLD "\n    self.down = " NEW "\n"
     "  def go(self):\n    self.up.click()\n    expect(\n      self.down\n    ).to_be_visible()\ndef test_a(page):\n  P(page).go()\n", 9, .works = 6},
    {"a statement of several lines", "a.ts",
     "test('test_a', async ({ page }) => {\n  await " OLD ".click();\n  await " NEW "\n    .click();\n});\n", 4, .works = 2},
    {"a receiver that cannot be followed", "a.py",
     "def test_a(app):\n  app.view.locator(«'#a'→'#b'»).click()\n  row.locator('#a').click()\n", .healed = 2},
    {"nor in a file that was edited", "a.py", "def test_a(app):\n  app.view.locator('#a').click()\n", 2,
     .refusal = "starts from the page", .is_edited = true},
    {"nor among two on the line", "a.py", "def test_a(app):\n  a.locator('#a').drag_to(b.locator('#a'))\n", 2, .refusal = "starts from the page"},
    // clang-format on
};

static GPtrArray *places_at(const struct line_case *c, int line)
{
    g_autofree char *text = one_side(c->text, "\\1");
    g_autofree char *digest = lp_place_digest(text, strlen(text) - c->is_edited);
    GPtrArray *places = lp_places_new();
    if (line)
        lp_places_add(&places, &(lp_place){(char *)c->path, line, digest});
    return places;
}

static lp_finding *add_finding(GPtrArray *findings, const struct line_case *c,
                               const char *suggestion, int line)
{
    lp_finding *finding = fix_heal(PW, "locator('#a')", PW, suggestion);
    lp_tests_add(finding->tests, &(lp_test){"test_a", "", 0, LP_PASSED});
    finding->places = places_at(c, line);
    finding->working_places = places_at(c, c->works);
    finding->works_elsewhere = c->works;
    if (c->works)
        lp_tests_add(finding->working_tests, finding->tests->pdata[0]);
    g_ptr_array_add(findings, finding);
    return finding;
}

static void check_lines(void **state)
{
    const struct line_case *c = *state;
    g_autoptr(GPtrArray) findings = new_findings();
    add_finding(findings, c, "locator('#b')", c->healed);
    if (c->refused)
        add_finding(findings, c, "", c->refused)->kind = LP_REFUSED;
    expect_fix(findings, NULL, c->path, c->text, c->refusal);

    /* The fix has made the lines stale, and what it rightly left is still no refusal. */
    g_autofree char *after = one_side(c->text, "\\2");
    g_autoptr(lp_fix) again = plan_text(findings, NULL, c->path, after);
    if (c->works || c->refused)
        assert_int_equal(*first_refusal(again) != '\0', c->refusal != NULL);
}

static void a_set_is_whole_or_unknown(void **state G_GNUC_UNUSED)
{
    g_autoptr(GPtrArray) findings = new_findings();
    add_finding(findings, cases, "", 2);
    add_finding(findings, cases, "", 3);
    add_finding(findings, cases, "", 2);
    g_autoptr(GPtrArray) joined = lp_findings_group(findings);
    GPtrArray **places = &((lp_finding *)joined->pdata[0])->places;
    assert_int_equal((*places)->len, 2);
    for (int line = 1; line <= LP_MAX_PLACES; line++)
        lp_places_add(places, &(lp_place){"b.py", line, ""});
    assert_null(*places);

    /* As an older store has it. */
    g_ptr_array_add(findings, fix_heal(PW, "locator('#a')", PW, ""));
    g_autoptr(GPtrArray) with_old = lp_findings_group(findings);
    assert_null(((lp_finding *)with_old->pdata[0])->places);
}

static void a_file_counts_only_as_it_was_at_the_start(void **state G_GNUC_UNUSED)
{
    g_autoptr(test_folder) folder = test_folder_new();
    g_autofree char *early = test_file(folder, "a.py", "a");
    lp_suite_files *files = lp_suite_files_new();
    g_usleep(G_USEC_PER_SEC / 20); /* files are dated by a coarser clock */
    g_autofree char *late = test_file(folder, "b.py", "b"), *digest = lp_place_digest("a", 1);
    GPtrArray *places = lp_places_new();
    lp_suite_files_note(files, early, 1, &places);
    const lp_place *place = places->pdata[0];
    assert_false(g_path_is_absolute(place->file));
    assert_true(g_file_test(place->file, G_FILE_TEST_IS_REGULAR));
    assert_string_equal(place->digest, digest);
    lp_suite_files_note(files, late, 1, &places);
    assert_null(places);
    lp_suite_files_free(files);
}

int main(void)
{
    const struct CMUnitTest tests[] = {cmocka_unit_test(a_set_is_whole_or_unknown),
                                       cmocka_unit_test(a_file_counts_only_as_it_was_at_the_start)};
    return TEST_ROWS(cases, check_lines) + cmocka_run_group_tests(tests, NULL, NULL);
}
