#include "base/limits.h"
#include "recall/trail.h"
#include "support/support.h"

#include <string.h>

static void look(lp_trail *trail, int time, const char *route, const char *requests)
{
    g_autofree char *text = g_strdup_printf(
        "{\"born\":0,\"time\":%d,\"route\":\"%s\",\"requests\":[%s]}", time, route, requests);
    g_autoptr(json_object) head = lp_json_parse(text, strlen(text), NULL);
    lp_trail_note_look(trail, head);
}

static bool has_effect(const lp_step *step, const char *words)
{
    g_autoptr(GList) effects = g_hash_table_get_values(step->effects);
    return g_list_find_custom(effects, words, (GCompareFunc)strcmp);
}

static lp_step *click(lp_trail *trail, const char *key)
{
    lp_trail_start_find(trail, key);
    return lp_trail_note_action(trail, key, true);
}

static void a_request_belongs_to_the_action_before_its_start(void **state G_GNUC_UNUSED)
{
    g_autoptr(lp_trail) trail = lp_trail_new(NULL);
    look(trail, 100, "/orders", "");
    const lp_step *save = click(trail, "save");
    look(trail, 200, "/orders", "");
    const lp_step *open = click(trail, "open");
    look(trail, 9000, "/orders/17#/notes?q=ann",
         "[150,\"/api/orders/17\",300],[8000,\"/api/poll\",8100]");
    assert_true(has_effect(save, "a request to /api/orders/*"));
    assert_true(has_effect(open, "a move to /orders/*/notes"));
    assert_int_equal(g_hash_table_size(save->effects) + g_hash_table_size(open->effects), 2);
    g_autofree char *text = lp_trail_write(trail, trail);
    assert_null(strstr(text, "orders"));
}

static void a_step_keeps_every_screen_on_which_it_was_passed(void **state G_GNUC_UNUSED)
{
    g_autoptr(lp_trail) trail = lp_trail_new(NULL);
    const lp_step *step = NULL;
    for (int pass = 0; pass < 40; pass++) {
        g_autofree char *page = g_strdup_printf("page-%d", pass),
                        *screen = g_strdup_printf("screen-%d", MIN(pass, 9));
        lp_trail_note_navigation(trail);
        step = lp_trail_note_hit(trail, "save", page, screen);
    }
    assert_int_equal(step->screens->len, 9 + LP_MAX_HIT_STATES);
    assert_string_equal(step->screens->pdata[8], "screen-8");
    assert_string_equal(step->states->pdata[step->states->len - 1], "page-39");
}

static void a_step_says_how_its_waits_ended(void **state G_GNUC_UNUSED)
{
    static const struct {
        const char *looks;
        unsigned endings;
    } waits[] = {{"h", LP_ENDED_IN_HIT},
                 {"mmh", LP_ENDED_IN_HIT | LP_ALSO_MISSED},
                 {"m", LP_ENDED_IN_MISS | LP_ALSO_MISSED},
                 {"hm", LP_ENDED_IN_HIT | LP_ENDED_IN_MISS | LP_ALSO_MISSED}};
    for (size_t i = 0; i < G_N_ELEMENTS(waits); i++) {
        g_autoptr(lp_trail) trail = lp_trail_new(NULL);
        for (const char *next = waits[i].looks; *next; next++) {
            lp_trail_start_find(trail, "toast");
            if (*next == 'm')
                lp_trail_note_miss(trail, "toast");
        }
        lp_trail_end(trail);
        assert_int_equal(((lp_step *)lp_trail_steps(trail)->pdata[0])->endings, waits[i].endings);
    }
}

static void any_walk_is_read_back_as_it_was_written(void **state G_GNUC_UNUSED)
{
    g_autoptr(GRand) random = g_rand_new_with_seed(1);
    for (int round = 0; round < 200; round++) {
        g_autoptr(lp_trail) trail = lp_trail_new(NULL), none = lp_trail_new("[[7],{}]");
        for (int time = 1; time < 60; time++) {
            char key[] = {(char)g_rand_int_range(random, 'a', 'f'), '\0'};
            g_autofree char *request =
                g_strdup_printf("[%d,\"/%s\",%d]", 90 * time, key, 99 * time);
            int move = g_rand_int_range(random, 0, 6);
            if (move == 0)
                click(trail, key);
            else if (move == 1)
                lp_trail_note_hit(trail, key, key, "screen");
            else if (move == 2)
                lp_trail_note_miss(trail, key);
            else if (move == 3)
                lp_trail_note_navigation(trail);
            else
                look(trail, 100 * time, key, request);
        }
        lp_trail_end(trail);
        g_autofree char *text = lp_trail_write(trail, none);
        g_autoptr(lp_trail) read = lp_trail_new(text);
        g_autofree char *again = lp_trail_write(read, none);
        assert_string_equal(again, text);
    }
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(a_request_belongs_to_the_action_before_its_start),
        cmocka_unit_test(a_step_keeps_every_screen_on_which_it_was_passed),
        cmocka_unit_test(a_step_says_how_its_waits_ended),
        cmocka_unit_test(any_walk_is_read_back_as_it_was_written)};
    return cmocka_run_group_tests(tests, NULL, NULL);
}
