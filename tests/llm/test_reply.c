#include "llm/reply.h"
#include "support/support.h"

enum { UNREADABLE = -2 };

static const struct reply_case {
    const char *name, *reply;
    int choice;
    const char *reason;
} cases[] = {
    {"a bare number", "12", 12, ""},
    {"a reason on the next lines", " 3\r\nSame text.\nSame place.", 3, "Same text. Same place."},
    {"a label in bold", "**Answer:** 3. It is the link.", 3, "It is the link."},
    {"after thinking", "<think>1 or 12?</think>\n12", 12, ""},
    {"none", "None - it is gone", LP_NO_CHOICE, "it is gone"},
    {"a number that only contains one", "123", UNREADABLE, NULL},
    {"a decimal", "3.5", UNREADABLE, NULL},
    {"two choices", "1, 3", UNREADABLE, NULL},
    {"a number that is rejected", "Candidate 1 is wrong; take 3", UNREADABLE, NULL},
    {"a word that starts with none", "Nonetheless 3", UNREADABLE, NULL},
    {"nothing", "", UNREADABLE, NULL},
    {"bad UTF-8", "3\n\xff", UNREADABLE, NULL},
};

static void check_reply(void **state)
{
    const struct reply_case *c = *state;
    lp_question question = {.offered = (const int[]){1, 3, 12},
                            .offered_count = 3,
                            .allows_none = true,
                            .wants_reason = true};
    g_autoptr(lp_advice) advice = lp_reply_read(c->reply, &question);
    assert_int_equal(advice ? advice->choice : UNREADABLE, c->choice);
    if (advice)
        assert_string_equal(advice->reason, c->reason);
}

int main(void)
{
    struct CMUnitTest tests[G_N_ELEMENTS(cases)];
    for (size_t i = 0; i < G_N_ELEMENTS(cases); i++)
        tests[i] = (struct CMUnitTest){
            .name = cases[i].name, .test_func = check_reply, .initial_state = (void *)&cases[i]};
    return cmocka_run_group_tests(tests, NULL, NULL);
}
