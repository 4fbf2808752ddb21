#include "support/support.h"

#include "base/file.h"
#include "base/text.h"
#include "page/html_tree.h"

lp_page *test_page(const char *html)
{
    lp_error err = {0};
    lp_page *page = lp_html_tree(html, strlen(html), NULL, &err);
    if (!page)
        fail_msg("%s", err.message);
    return page;
}

lp_node test_element(const lp_page *page, const char *id)
{
    for (lp_node node = 0; node < page->count; node++)
        if (lp_text_equal(lp_page_attribute(page, node, "id"), id))
            return node;
    fail_msg("no element has the id %s", id);
    return LP_NO_NODE;
}

int test_rows(const char *group, const void *rows, size_t count, size_t row_size,
              CMUnitTestFunction check)
{
    g_autofree struct CMUnitTest *tests = g_new0(struct CMUnitTest, count);
    for (size_t i = 0; i < count; i++) {
        void *row = (char *)rows + i * row_size;
        tests[i] =
            (struct CMUnitTest){.name = *(char **)row, .test_func = check, .initial_state = row};
    }
    return _cmocka_run_group_tests(group, tests, count, NULL, NULL);
}

test_folder *test_folder_new(void)
{
    return g_dir_make_tmp("limpet-test-XXXXXX", NULL);
}

void test_folder_free(test_folder *folder)
{
    lp_file_remove_tree(folder);
    g_free(folder);
}

char *test_file(const test_folder *folder, const char *name, const char *text)
{
    char *path = g_build_filename(folder, name, NULL);
    assert_true(g_file_set_contents(path, text, -1, NULL));
    return path;
}
