#include "base/file.h"
#include "base/limits.h"
#include "base/text.h"
#include "lab/mutate/mutate.h"
#include "page/snapshot.h"
#include "support/support.h"

static lp_page *shop(void)
{
    size_t length;
    g_autofree char *html =
        lp_file_read(TEST_ROOT "/lab/mutate/shop.html", LP_MAX_PAGE_BYTES, &length, NULL);
    return test_page(html);
}

static lp_mutation *change(const lp_page *page, uint32_t seed, lp_change_kind kind,
                           lp_relation relation, const char *id)
{
    g_autoptr(lp_mutator) mutator = lp_mutator_new(page, seed, NULL);
    assert_true(
        lp_mutator_apply(mutator, kind, relation, id ? test_element(page, id) : LP_NO_NODE));
    return lp_mutator_result(mutator, NULL);
}

static bool differ(const lp_page *a, const lp_page *b)
{
    g_autoptr(GString) first = lp_snapshot_write(a);
    g_autoptr(GString) second = lp_snapshot_write(b);
    return !g_string_equal(first, second);
}

static void every_cell_of_the_paper_s_model_changes_its_subject(void **state G_GNUC_UNUSED)
{
    g_autoptr(lp_page) page = shop();
    for (lp_change_kind kind = 0; kind < LP_PAPER_CHANGE_KINDS; kind++) {
        for (lp_relation relation = 0; relation < LP_RELATIONS; relation++) {
            g_autoptr(lp_mutation) mutation = change(page, 1, kind, relation, NULL);
            assert_true(differ(page, mutation->page));
            assert_int_equal(mutation->changes->len, 1);
            lp_change made = g_array_index(mutation->changes, lp_change, 0);
            lp_node parent = page->nodes[made.target].parent;
            const bool related[] = {
                made.subject == made.target,
                made.subject == parent,
                made.subject != parent && lp_page_contains(page, made.subject, parent),
                made.subject != made.target && page->nodes[made.subject].parent == parent,
                lp_page_contains(page, made.subject, parent),
            };
            assert_true(related[relation]);
            assert_int_equal(mutation->labels[made.subject] == LP_NO_NODE,
                             kind == LP_CHANGE_TAG_REMOVAL);
        }
    }
}

static const struct label_case {
    const char *name, *target;
    const char *watched, *text; /* NULL for gone */
    lp_change_kind kind;
    bool doubtful;
} label_cases[] = {
    {"a deleted button is gone", "accept", "accept", NULL, LP_CHANGE_DELETE, false},
    {"its opposite is not the button", "accept", "accept", NULL, LP_CHANGE_OPPOSITE, false},
    {"an icon is still the button", "accept", "accept", "", LP_CHANGE_ICON, false},
    {"a link with a duplicate is in doubt", "help-again", "help-again", NULL, LP_CHANGE_DELETE,
     true},
    {"a replaced row takes its link", "edit-bob", "edit-bob", NULL, LP_CHANGE_REPLACE_ROW, false},
    {"a deleted row takes its link", "edit-bob", "edit-bob", NULL, LP_CHANGE_DELETE_ROW, false},
    {"the next row stays", "edit-ada", "row-2", "Bob $25 Edit", LP_CHANGE_DELETE_ROW, false},
    {"a row is not its copy", "edit-bob", "row-2", "Bob $25 Edit", LP_CHANGE_INSERT_ROW, false},
    {"rows are followed", "edit-bob", "row-3", "李明 $31 Edit", LP_CHANGE_REORDER_ROWS, false},
    {"a twin out of its row is in doubt", "edit-bob", "edit-bob", "Edit",
     LP_CHANGE_MOVE_TO_TEMPLATE, true},
    {"data is not reworded", "row-1", "row-2", "Bob $25 Edit", LP_CHANGE_REWORD, false},
};

static void check_label(void **state)
{
    const struct label_case *c = *state;
    g_autoptr(lp_page) page = shop();
    lp_node watched = test_element(page, c->watched);
    for (uint32_t seed = 0; seed < 10; seed++) {
        g_autoptr(lp_mutation) mutation = change(page, seed, c->kind, LP_RELATION_SELF, c->target);
        assert_true(differ(page, mutation->page));
        assert_int_equal(mutation->doubtful[watched], c->doubtful);
        assert_int_equal(mutation->labels[watched] == LP_NO_NODE, !c->text);
        if (c->text) {
            g_autofree char *text = lp_page_text(mutation->page, mutation->labels[watched], 99);
            assert_string_equal(text, c->text);
        }
    }
}

static void a_new_record_keeps_the_row_s_own_words(void **state G_GNUC_UNUSED)
{
    g_autoptr(lp_page) page = shop();
    g_autoptr(lp_mutation) mutation =
        change(page, 1, LP_CHANGE_REPLACE_ROW, LP_RELATION_SELF, "edit-bob");
    g_autoptr(GString) snapshot = lp_snapshot_write(mutation->page);
    assert_false(g_regex_match_simple("bob|\\$25", snapshot->str, G_REGEX_CASELESS, 0));
    g_autofree char *text = lp_page_text(mutation->page, test_element(page, "row-2"), 99);
    assert_true(g_regex_match_simple("^[A-Z][a-z]+ \\$\\d\\d Edit$", text, 0, 0));
}

static void new_ids_keep_labels_tied_to_fields(void **state G_GNUC_UNUSED)
{
    g_autoptr(lp_page) page = shop();
    g_autoptr(lp_mutation) mutation = change(page, 1, LP_CHANGE_IDS, LP_RELATION_TEMPLATE, "town");
    lp_node field = mutation->labels[test_element(page, "town")];
    const char *id = lp_page_attribute(mutation->page, field, "id");
    assert_string_not_equal(id, "town");
    assert_string_equal(id, lp_page_attribute(mutation->page, field - 3, "for"));
}

static void neighbours_close_the_gap(void **state G_GNUC_UNUSED)
{
    const char *snapshot = "limpet-page\t1\t\t0\n"
                           "E\t1\thtml\t0\t0\t0,0,800,60\n"
                           "E\t2\tbody\t0\t0\t0,0,800,60\n"
                           "E\t3\tdiv\t0\t0\t0,0,800,30\tid\tbar\n"
                           "E\t4\tbutton\t0\t0\t0,0,50,30\tid\tleft\n"
                           "E\t4\tbutton\t0\t0\t50,0,70,30\tid\tright\n"
                           "E\t3\tinput\t0\t0\t0,30,200,30\tid\tbelow\n";
    g_autoptr(lp_page) page = lp_snapshot_read(snapshot, strlen(snapshot), NULL);
    lp_node right = test_element(page, "right"), below = test_element(page, "below");
    g_autoptr(lp_mutation) one = change(page, 1, LP_CHANGE_DELETE, LP_RELATION_SELF, "left");
    assert_float_equal(one->page->nodes[one->labels[right]].rect.x, 0, 0);
    assert_float_equal(one->page->nodes[one->labels[below]].rect.y, 30, 0);
    g_autoptr(lp_mutation) bar = change(page, 1, LP_CHANGE_DELETE, LP_RELATION_PARENT, "left");
    assert_float_equal(bar->page->nodes[bar->labels[below]].rect.y, 0, 0);
    g_autoptr(lp_mutation) more =
        change(page, 1, LP_CHANGE_TAG_INSERTION, LP_RELATION_SELF, "left");
    assert_float_equal(more->page->nodes[more->labels[right]].rect.x, 100, 0);
}

static lp_mutation *release(const lp_page *page, uint32_t seed)
{
    g_autoptr(lp_mutator) mutator = lp_mutator_new(page, seed, NULL);
    lp_mutator_release(mutator, seed % 11 / 10.0);
    return lp_mutator_result(mutator, NULL);
}

/* Hooks are never edited or copied, so they are a second opinion on every label. */
static void releases_repeat_and_agree_with_hooks(void **state G_GNUC_UNUSED)
{
    g_autoptr(lp_page) plain = shop();
    g_autoptr(GString) text = lp_snapshot_write(plain);
    g_auto(GStrv) lines = g_strsplit(text->str, "\n", -1);
    g_string_truncate(text, 0);
    for (int i = 0; lines[i] && *lines[i]; i++)
        g_string_append_printf(text, *lines[i] == 'E' ? "%s\tx-test-hook-%d\t\n" : "%s\n", lines[i],
                               i);
    g_autoptr(lp_page) page = lp_snapshot_read(text->str, text->len, NULL);

    int gone = 0;
    for (uint32_t seed = 0; seed < 100; seed++) {
        g_autoptr(lp_mutation) mutation = release(page, seed);
        g_autoptr(lp_mutation) again = release(page, seed);
        assert_false(differ(mutation->page, again->page));
        LP_EACH_ELEMENT (page, LP_ROOT, old) {
            g_autofree char *hook = g_strdup_printf("x-test-hook-%d", old);
            gone += mutation->labels[old] == LP_NO_NODE;
            LP_EACH_ELEMENT (mutation->page, LP_ROOT, element)
                if (mutation->labels[old] != LP_NO_NODE)
                    assert_int_equal(lp_page_attribute(mutation->page, element, hook) != NULL,
                                     element == mutation->labels[old]);
        }
    }
    assert_in_range(gone, 100, 2000);
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(every_cell_of_the_paper_s_model_changes_its_subject),
        cmocka_unit_test(a_new_record_keeps_the_row_s_own_words),
        cmocka_unit_test(new_ids_keep_labels_tied_to_fields),
        cmocka_unit_test(neighbours_close_the_gap),
        cmocka_unit_test(releases_repeat_and_agree_with_hooks),
    };
    return cmocka_run_group_tests(tests, NULL, NULL) + TEST_ROWS(label_cases, check_label);
}
