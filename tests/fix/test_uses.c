/* Which of several uses of one locator may change. In every row "#next" was healed to "#more". */
#include "fix/marked_source.h"

#define FIND "find(By.CSS_SELECTOR, '#next')"
#define FIXED "find(By.CSS_SELECTOR, '#more')"
#define TWO_TESTS(a, b) "def test_a():\n    " a "\n\n@mark(\n  1\n)\ndef test_b():\n    " b "\n"
#define PAGES(a, b)                                                                                \
    "class A:\n    NEXT = (By.CSS_SELECTOR, '" a                                                   \
    "')\n    def go(self):\n        find(*self.NEXT)\n"                                            \
    "class B:\n    NEXT = (By.CSS_SELECTOR, '" b                                                   \
    "')\n    def go(self):\n        find(*self.NEXT)\n"

typedef enum {
    ALONE,
    WORKS_IN_A,
    RECORDED_IN_A,
    GONE_IN_A,
    OTHER_HEAL_IN_A,
    FAILED_IN_A,
    FAILED,
    CONFIRMED_THEN_FAILED,
    ACTION_FAILED,
    CONTRADICTED
} story;

static const struct use_case {
    const char *name, *path;
    story story;
    const char *test_a, *test_b; /* NULL where tests are not known; test B was healed */
    const char *text;            /* as it must end up */
    const char *refusal;
} cases[] = {
    {"only the healed test's use changes", "a.py", WORKS_IN_A, "a.py::test_a", "a.py::test_b[x-1]",
     TWO_TESTS(FIND, FIXED), NULL},
    {"a shared constant is refused", "a.py", WORKS_IN_A, "test_a", "test_b",
     "NEXT = (By.CSS_SELECTOR, '#next')\n" TWO_TESTS("find(*NEXT)", "find(*NEXT)"),
     "still works elsewhere"},
    {"a shared helper is refused", "a.py", WORKS_IN_A, "test_a", "test_b",
     "def go():\n    " FIND "\ndef far():\n    go()\n" TWO_TESTS("far()", "go()"),
     "still works elsewhere"},
    {"each page object has its own", "a.py", WORKS_IN_A, "test_a", "test_b",
     PAGES("#next", "#more") TWO_TESTS("A().go()", "B().go()"), NULL},
    {"through a fixture", "a.py", WORKS_IN_A, "test_a", "test_b",
     PAGES("#next", "#more") "@fixture\ndef page():\n    return B()\n" TWO_TESTS("A().go()",
                                                                                 "page.go()"),
     NULL},
    {"one test uses both pages", "a.py", WORKS_IN_A, "test_b", "test_b",
     TWO_TESTS("pass", FIND "; " FIND), "still works elsewhere"},
    {"a working test that cannot be followed", "a.py", WORKS_IN_A, "test_a", "test_b",
     "def go():\n    " FIND "\n" TWO_TESTS("globals()['go']()", "go()"), "still works elsewhere"},
    {"no test names", "a.py", WORKS_IN_A, NULL, NULL, TWO_TESTS(FIND, FIND), "no test names"},
    {"no test names and no doubt", "a.py", ALONE, NULL, NULL, TWO_TESTS(FIXED, FIXED), NULL},
    {"a test that did not run keeps its use", "a.py", ALONE, NULL, "test_b", TWO_TESTS(FIND, FIXED),
     NULL},
    {"or shares it, on another page", "a.py", RECORDED_IN_A, "test_a", "test_b",
     "def go():\n    " FIND "\n" TWO_TESTS("go()", "go()"), "run the whole suite"},
    {"a recording of a deleted test", "a.py", RECORDED_IN_A, "test_gone", "test_b",
     "def go():\n    " FIXED "\n" TWO_TESTS("pass", "go()"), NULL},
    {"set-up", "a.py", ALONE, NULL, "a.py::B::test_b",
     "class A(T):\n    def setUp(self):\n        " FIND "\n    def test_b(self):\n        pass\n"
     "class B(T):\n    def setUp(self):\n        " FIXED "\n    def test_b(self):\n        pass\n",
     NULL},
    {"steps that are found by pattern", "a.py", ALONE, NULL, "Pay for the order",
     "@when('I go on')\ndef step():\n    " FIXED "\n" TWO_TESTS(FIND, "pass"), NULL},
    {"a failed test keeps its use", "a.py", FAILED_IN_A, "test_a", "test_b", TWO_TESTS(FIND, FIXED),
     NULL},
    {"only failed tests", "a.py", FAILED, NULL, "test_b", TWO_TESTS("pass", FIND),
     "test that failed"},
    {"a confirmed heal in a test that failed later", "a.py", CONFIRMED_THEN_FAILED, NULL, "test_b",
     TWO_TESTS(FIND, FIXED), NULL},
    {"a heal whose action failed", "a.py", ACTION_FAILED, NULL, "test_b", TWO_TESTS("pass", FIND),
     "action failed"},
    {"a contradicted heal in a passing test", "a.py", CONTRADICTED, NULL, "test_b",
     TWO_TESTS("pass", FIND), "something else"},
    {"gone from another page", "a.py", GONE_IN_A, "test_a", "test_b",
     "def go():\n    " FIND "\n" TWO_TESTS("go()", "go()"), "not healed"},
    {"two replacements for one use", "a.py", OTHER_HEAL_IN_A, "test_a", "test_b",
     "def go():\n    " FIND "\n" TWO_TESTS("go()", "go()"), "another replacement"},
    {"Java", "T.java", WORKS_IN_A, "T.a", "T#b()",
     "class A {\n  @FindBy(id = \"next\")\n  E next;\n}\nclass B {\n  @FindBy(id = \"more\")\n  E "
     "next;\n}\n"
     "class T {\n  @Test\n  void a() {\n    new A().next.click();\n  }\n  @Test void b()\n  {\n    "
     "new B().next.click();\n  }\n}\n",
     NULL},
    {"JavaScript", "a.js", WORKS_IN_A, "pages first", "pages second",
     "describe('pages', () => {\n  it('first', async () => {\n    By.css('#next');\n  });\n  "
     "it('second', async () => {\n    By.css('#more');\n  });\n});\n",
     NULL},
    {"Robot", "a.robot", WORKS_IN_A, "Suite.First", "Suite.Second",
     "First\n    Go A\nSecond\n    go b\nGo A\n    Click Element    css:#next\nGo B\n    Click "
     "Element    css:#more\n",
     NULL},
};

static void add_test(GPtrArray *tests, const char *name, lp_result result)
{
    if (name)
        lp_tests_add(tests, &(lp_test){(char *)name, "", 0, result});
}

static lp_fix *plan(const struct use_case *c, const char *text)
{
    g_autoptr(GPtrArray) findings = g_ptr_array_new_with_free_func((GDestroyNotify)lp_finding_free);
    lp_finding *heal = fix_heal("css selector", "#next", "css selector", "#more");
    g_ptr_array_add(findings, heal);
    heal->failed = c->story == FAILED || c->story == CONFIRMED_THEN_FAILED;
    heal->outcome = c->story == CONFIRMED_THEN_FAILED ? LP_CONFIRMED
                    : c->story == ACTION_FAILED       ? LP_ACTION_FAILED
                    : c->story == CONTRADICTED        ? LP_CONTRADICTED
                                                      : LP_UNCONFIRMED;
    heal->works_elsewhere = c->story == WORKS_IN_A;
    add_test(heal->tests, c->test_b, heal->failed ? LP_FAILED : LP_PASSED);
    if (c->story == GONE_IN_A || c->story == OTHER_HEAL_IN_A) {
        lp_finding *other = fix_heal("css selector", "#next", "css selector", "#other");
        other->kind = c->story == GONE_IN_A ? LP_REFUSED : LP_HEALED;
        add_test(other->tests, c->test_a, LP_PASSED);
        g_ptr_array_add(findings, other);
    } else {
        add_test(c->story == FAILED_IN_A ? heal->tests : heal->working_tests, c->test_a,
                 c->story == FAILED_IN_A ? LP_FAILED : LP_PASSED);
    }
    return plan_text(findings, NULL, c->path, text);
}

static void check_use(void **state)
{
    const struct use_case *c = *state;
    g_autoptr(GString) before = g_string_new(c->text);
    g_string_replace(before, "more", "next", 0);
    g_autoptr(lp_fix) fix = plan(c, before->str);
    g_autoptr(GString) after = lp_patch_result(((lp_source *)fix->sources->pdata[0])->patch);
    assert_string_equal(after->str, c->text);
    if (c->refusal ? !strstr(first_refusal(fix), c->refusal) : *first_refusal(fix))
        fail_msg("the refusal is: %s", first_refusal(fix));

    /* The store still has the heal after a fix, and what was left must then stay too. */
    g_autoptr(lp_fix) again = plan(c, c->text);
    assert_int_equal(again->patches->len, 0);
    assert_string_equal(first_refusal(again), first_refusal(fix));
}

int main(void)
{
    return TEST_ROWS(cases, check_use);
}
