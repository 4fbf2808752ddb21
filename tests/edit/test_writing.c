#include "edit/writing.h"
#include "support/support.h"

#include <glib/gstdio.h>
#include <unistd.h>

enum { OTHER_USER = 12345 };

typedef struct {
    char *folder;
    GPtrArray *patches; /* of the files "first" and "second", from "old" to "newer" */
} project;

static const char *path_of(const project *p, guint index)
{
    return ((lp_patch *)p->patches->pdata[index])->path;
}

static int set_up(void **state)
{
    project *p = *state = g_new(project, 1);
    *p = (project){g_dir_make_tmp(NULL, NULL),
                   g_ptr_array_new_with_free_func((GDestroyNotify)lp_patch_free)};
    for (int i = 0; i < 2; i++) {
        g_autofree char *path = g_build_filename(p->folder, i ? "second" : "first", NULL);
        g_file_set_contents(path, "old", -1, NULL);
        g_ptr_array_add(p->patches, lp_patch_new(path, "old", 3));
        lp_patch_replace(p->patches->pdata[i], 0, 3, "newer");
    }
    return 0;
}

static int tear_down(void **state)
{
    g_autofree project *p = *state;
    g_unlink(path_of(p, 0));
    g_unlink(path_of(p, 1));
    int left_over = g_rmdir(p->folder); /* a draft would make it fail */
    g_ptr_array_unref(p->patches);
    g_free(p->folder);
    return left_over;
}

static void assert_holds(const char *path, const char *wanted)
{
    g_autofree char *text = NULL;
    assert_true(g_file_get_contents(path, &text, NULL, NULL));
    assert_string_equal(text, wanted);
}

static void assert_refused(const project *p, const char *cause)
{
    lp_error err;
    assert_false(lp_patches_write(p->patches, &err));
    assert_non_null(strstr(err.message, cause));
    assert_holds(path_of(p, 0), "old");
}

static void a_read_only_file_stops_all(void **state)
{
    g_chmod(path_of(*state, 1), 0444);
    assert_refused(*state, "read-only");
}

static void a_changed_file_stops_all(void **state)
{
    g_file_set_contents(path_of(*state, 1), "odd", -1, NULL);
    assert_refused(*state, "has changed");
    assert_holds(path_of(*state, 1), "odd");
}

static void links_and_owners_are_kept(void **state)
{
    const project *p = *state;
    g_autofree char *twin = g_build_filename(p->folder, "twin", NULL);
    assert_int_equal(link(path_of(p, 0), twin), 0);
    uid_t owner = chown(path_of(p, 1), OTHER_USER, OTHER_USER) == 0 ? OTHER_USER : geteuid();
    assert_true(lp_patches_write(p->patches, NULL));
    assert_holds(twin, "newer");
    assert_holds(path_of(p, 1), "newer");
    GStatBuf status;
    g_stat(path_of(p, 1), &status);
    assert_int_equal(status.st_uid, owner);
    g_unlink(twin);
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test_setup_teardown(a_read_only_file_stops_all, set_up, tear_down),
        cmocka_unit_test_setup_teardown(a_changed_file_stops_all, set_up, tear_down),
        cmocka_unit_test_setup_teardown(links_and_owners_are_kept, set_up, tear_down),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
