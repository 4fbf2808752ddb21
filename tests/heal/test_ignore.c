#include "heal/ignore.h"
#include "support/support.h"

static void bytes_that_are_not_utf8_are_matched(void **state G_GNUC_UNUSED)
{
    assert_true(lp_is_ignored((const char *[]){"*caf?", NULL}, "#caf\xE9"));
    assert_true(lp_is_ignored((const char *[]){"*a?\xE9", NULL}, "#caf\xE9"));
    assert_false(lp_is_ignored((const char *[]){"*te?", NULL}, "#caf\xE9"));
}

int main(void)
{
    const struct CMUnitTest tests[] = {cmocka_unit_test(bytes_that_are_not_utf8_are_matched)};
    return cmocka_run_group_tests(tests, NULL, NULL);
}
