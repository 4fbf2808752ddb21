#include "support/support.h"

#include "base/file.h"
#include "edit/patch.h"
#include "edit/project_files.h"

#include <unistd.h>

static void edits_apply_in_any_order(void **state G_GNUC_UNUSED)
{
    g_autoptr(lp_patch) patch = lp_patch_new("a", "one\ntwo\n", 8);
    lp_patch_replace(patch, 4, 7, "2");
    lp_patch_replace(patch, 0, 0, "<");
    g_autoptr(GString) result = lp_patch_result(patch);
    g_autoptr(GString) diff = lp_patch_diff(patch);
    assert_string_equal(result->str, "<one\n2\n");
    assert_string_equal(diff->str, "--- a/a\n+++ b/a\n@@ -1,2 +1,2 @@\n-one\n-two\n+<one\n+2\n");
    assert_int_equal(lp_patch_line(patch, 3), 1);
    assert_int_equal(lp_patch_line(patch, 4), 2);
}

static GString *random_text(GRand *random, int most_pieces)
{
    static const char *const pieces[] = {"a", "b ", "\n", "\n", "\r\n", "\xE9", "-- ", "\\"};
    GString *text = g_string_new(NULL);
    for (int i = g_rand_int_range(random, 0, most_pieces); i > 0; i--)
        g_string_append(text, pieces[g_rand_int_range(random, 0, G_N_ELEMENTS(pieces))]);
    return text;
}

static void git_applies_random_diffs(void **state G_GNUC_UNUSED)
{
    static const char *const names[] = {"plain", "with space", "tab\t\"quote\"", "\xC3\xA9"};
    g_autoptr(test_folder) folder = test_folder_new();
    assert_int_equal(chdir(folder), 0);
    g_autoptr(GRand) random = g_rand_new_with_seed(1);
    g_autoptr(GPtrArray) patches = g_ptr_array_new_with_free_func((GDestroyNotify)lp_patch_free);
    g_autoptr(GString) whole = g_string_new(NULL);
    for (guint i = 0; i < 200; i++) {
        g_autofree char *name = g_strdup_printf("%s%u", names[i % G_N_ELEMENTS(names)], i);
        g_autoptr(GString) text = random_text(random, 150);
        g_autofree char *path = test_file(folder, name, text->str);
        lp_patch *patch = lp_patch_new(path, text->str, text->len);
        g_ptr_array_add(patches, patch);
        for (size_t at = 0; (at += (size_t)g_rand_int_range(random, 1, 60)) <= text->len + 1;) {
            g_autoptr(GString) added = random_text(random, 4);
            size_t start = at - 1, length = (size_t)g_rand_int_range(random, 0, 4);
            at = MIN(start + length, text->len) + 1;
            lp_patch_replace(patch, start, at - 1, added->str);
        }
        g_autoptr(GString) diff = lp_patch_diff(patch);
        g_string_append(whole, diff->str);
    }
    g_autofree char *patch_path = test_file(folder, "patch", whole->str);
    g_autofree char *said =
        lp_project_files_ask_git(folder, (const char *[]){"apply", patch_path, NULL});
    assert_non_null(said);
    for (guint i = 0; i < patches->len; i++) {
        const lp_patch *patch = patches->pdata[i];
        g_autoptr(GString) want = lp_patch_result(patch);
        g_autofree char *got = lp_file_read(patch->path, 1 << 20, &(size_t){0}, NULL);
        assert_string_equal(got, want->str);
    }
    assert_int_equal(chdir("/"), 0);
}

int main(void)
{
    const struct CMUnitTest tests[] = {cmocka_unit_test(edits_apply_in_any_order),
                                       cmocka_unit_test(git_applies_random_diffs)};
    return cmocka_run_group_tests(tests, NULL, NULL);
}
