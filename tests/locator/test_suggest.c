#include "support/support.h"

#include "locator/locator.h"
#include "locator/suggest.h"

static void every_element_gets_a_locator(void **state G_GNUC_UNUSED)
{
    g_autoptr(lp_page) page = test_page("<ul id=ember12><li><a href=\"it's\">a</a><li><a>b</a></ul>"
                                        "<svg><clipPath/><g/><g/></svg><o:p></o:p>");
    LP_EACH_ELEMENT (page, LP_ROOT, element) {
        for (lp_syntax syntax = LP_SYNTAX_CSS; syntax <= LP_SYNTAX_XPATH; syntax++) {
            g_autofree char *text = lp_suggest(page, LP_ROOT, &element, 1, syntax);
            assert_non_null(text);
            assert_null(g_strrstr(text, "ember"));
        }
    }
}

int main(void)
{
    const struct CMUnitTest tests[] = {cmocka_unit_test(every_element_gets_a_locator)};
    return cmocka_run_group_tests(tests, NULL, NULL);
}
