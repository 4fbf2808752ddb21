/* limpet.ini, and with it the reader of all text files that people save. */
#include "base/file.h"
#include "cli/common/settings.h"
#include "fuzz/fuzz.h"

#include <stdlib.h>

static char *folder;

static void remove_folder(void)
{
    lp_file_remove_tree(folder);
}

static void read_settings(void)
{
    g_autofree char *text = NULL;
    g_auto(GStrv) list = NULL;
    gboolean flag;
    int count;
    double share;
    const GOptionEntry options[] = {
        {"text", 0, 0, G_OPTION_ARG_FILENAME, &text, NULL, NULL},
        {"a-list", 0, 0, G_OPTION_ARG_FILENAME_ARRAY, &list, NULL, NULL},
        {"flag", 0, 0, G_OPTION_ARG_NONE, &flag, NULL, NULL},
        {"count", 0, 0, G_OPTION_ARG_INT, &count, NULL, NULL},
        {"share", 0, 0, G_OPTION_ARG_DOUBLE, &share, NULL, NULL},
        {0},
    };
    lp_error err = {0};
    g_autoptr(lp_settings) settings =
        lp_settings_load(&(lp_usage){.command = "run", .options = options}, &err);
    if (settings && lp_settings_apply_numbers(settings, &err))
        lp_settings_apply_text(settings);
    else
        g_assert(err.code != LP_OK && *err.message);
    g_assert(!text || g_utf8_validate(text, -1, NULL));
}

int LLVMFuzzerTestOneInput(const uint8_t *data, size_t size)
{
    const char *path = fuzz_file(data, size);
    g_autofree char *home = g_get_current_dir();
    if (!folder) {
        folder = g_dir_make_tmp("limpet-fuzz-XXXXXX", NULL);
        g_autofree char *link = g_build_filename(folder, "limpet.ini", NULL);
        g_assert_true(symlink(path, link) == 0 && atexit(remove_folder) == 0);
    }
    g_assert_true(chdir(folder) == 0);
    read_settings();
    g_assert_true(chdir(home) == 0);
    return 0;
}
