/* What the C tests share. */
#ifndef TEST_SUPPORT_H
#define TEST_SUPPORT_H

#include "page/page.h"

#include <setjmp.h>
#include <stdarg.h>
#include <stddef.h>
#include <stdint.h>

#include <cmocka.h>

/* Parses HTML in this process, and fails the test if that fails. */
lp_page *test_page(const char *html);

/* The element with this id, or a failed test. */
lp_node test_element(const lp_page *page, const char *id);

/* Runs `check` once per row, as a test with the row's name. A row starts with `const char *name`,
 * and `check` finds it in *state. Returns the number of failures. */
#define TEST_ROWS(rows, check) test_rows(#rows, rows, G_N_ELEMENTS(rows), sizeof *(rows), check)
int test_rows(const char *group, const void *rows, size_t count, size_t row_size,
              CMUnitTestFunction check);

/* A new folder, which is removed with its contents when the variable goes out of scope. */
typedef char test_folder;
test_folder *test_folder_new(void);
void test_folder_free(test_folder *folder);
G_DEFINE_AUTOPTR_CLEANUP_FUNC(test_folder, test_folder_free)

/* Writes a file in the folder, and returns its path. */
char *test_file(const test_folder *folder, const char *name, const char *text);

#endif
