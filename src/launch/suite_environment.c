#include "launch/suite_environment.h"

#include "base/file.h"
#include "webdriver/driver.h"

#include <glib/gstdio.h>

extern const char lp_pytest_plugin[];

static char *add_file(const lp_suite_environment *suite, const char *name, const char *text,
                      lp_error *err)
{
    g_autofree char *path = g_build_filename(suite->folder, name, NULL);
    g_autofree char *parent = g_path_get_dirname(path);
    g_mkdir_with_parents(parent, 0700);
    if (!lp_file_write(path, text, strlen(text), err))
        return NULL;
    g_chmod(path, 0700);
    return g_steal_pointer(&path);
}

static void prepend(lp_suite_environment *suite, const char *variable, const char *subfolder)
{
    g_autofree char *folder = g_build_filename(suite->folder, subfolder, NULL);
    const char *earlier = g_environ_getenv(suite->variables, variable);
    g_autofree char *list = g_strjoin(":", folder, earlier && *earlier ? earlier : NULL, NULL);
    suite->variables = g_environ_setenv(suite->variables, variable, list, true);
}

static void append_word(GString *script, const char *prefix, const char *word)
{
    g_autofree char *quoted = g_shell_quote(word);
    g_string_append_printf(script, " %s%s", prefix, quoted);
}

static bool add_shim(lp_suite_environment *suite, const lp_driver_kind *kind, const char *driver,
                     bool has_upstream, lp_error *err)
{
    g_autoptr(GString) script = g_string_new("#!/bin/sh\n");
    for (const char *const *name = kind->variables; *name; name++) {
        const char *earlier = g_environ_getenv(suite->variables, *name);
        g_string_append_printf(script, "export %s=", *name);
        g_autofree char *quoted = g_shell_quote(earlier ? earlier : "");
        g_string_append_printf(script, "%s\n", quoted);
    }
    g_autofree char *program = lp_process_own_program();
    g_string_append(script, "exec");
    append_word(script, "", program ? program : "limpet");
    append_word(script, "shim ", suite->registry);
    append_word(script, "", kind->program);
    append_word(script, "", has_upstream ? "-" : driver ? driver : "");
    g_string_append(script, " \"$@\"\n");

    /* Suites look on PATH to see which browsers they can test, so it must not gain one. */
    g_autofree char *browser = lp_driver_find_browser(kind, suite->variables);
    bool on_path = kind == lp_driver_kinds || browser || driver;
    g_autofree char *name = g_build_filename(on_path ? "bin" : "spare", kind->program, NULL);
    g_autofree char *path = add_file(suite, name, script->str, err);
    for (const char *const *variable = kind->variables; path && *variable; variable++)
        suite->variables = g_environ_setenv(suite->variables, *variable, path, true);
    return path;
}

/* As an installed package, so that a Python which loses PYTHONPATH just runs without it. */
static bool add_pytest_plugin(lp_suite_environment *suite, lp_error *err)
{
    const char *const files[][2] = {
        {"python/limpet_pytest.py", lp_pytest_plugin},
        {"python/limpet_pytest.dist-info/METADATA",
         "Metadata-Version: 2.1\nName: limpet-pytest\nVersion: " LP_VERSION "\n"},
        {"python/limpet_pytest.dist-info/entry_points.txt", "[pytest11]\nlimpet = limpet_pytest\n"},
    };
    for (size_t i = 0; i < G_N_ELEMENTS(files); i++) {
        g_autofree char *path = add_file(suite, files[i][0], files[i][1], err);
        if (!path)
            return false;
    }
    prepend(suite, "PYTHONPATH", "python");
    return true;
}

lp_suite_environment *lp_suite_environment_new(char **environment, const char *driver,
                                               bool has_upstream, lp_error *err)
{
    g_autoptr(lp_driver) chosen =
        driver ? lp_driver_find(lp_driver_kind_of(driver), driver, environment, NULL, err) : NULL;
    if (driver && !chosen)
        return NULL;
    g_autoptr(lp_suite_environment) suite = g_new0(lp_suite_environment, 1);
    g_autoptr(GError) error = NULL;
    suite->folder = g_dir_make_tmp("limpet-XXXXXX", &error);
    if (!suite->folder) {
        lp_fail(err, LP_E_IO, "%s", error->message);
        return NULL;
    }
    suite->registry = g_build_filename(suite->folder, "shims", NULL);
    suite->variables = g_strdupv(environment);
    for (const lp_driver_kind *kind = lp_driver_kinds; kind->program; kind++)
        if (!add_shim(suite, kind,
                      chosen && kind == lp_driver_kind_of(driver) ? chosen->path : NULL,
                      has_upstream, err))
            return NULL;
    prepend(suite, "PATH", "bin");
    return add_pytest_plugin(suite, err) ? g_steal_pointer(&suite) : NULL;
}

void lp_suite_environment_free(lp_suite_environment *suite)
{
    if (!suite)
        return;
    if (suite->folder)
        lp_file_remove_tree(suite->folder);
    g_free(suite->folder);
    g_free(suite->registry);
    g_strfreev(suite->variables);
    g_free(suite);
}

char **lp_suite_environment_without_shims(char **environment, const char *registry)
{
    g_autofree char *folder = g_path_get_dirname(registry);
    g_autofree char *entry = g_strconcat(folder, "/bin:", NULL);
    const char *earlier = g_environ_getenv(environment, "PATH");
    g_autoptr(GString) search = g_string_append_c(g_string_new(earlier), ':');
    g_string_replace(search, entry, "", 0);
    g_string_truncate(search, search->len ? search->len - 1 : 0);
    return g_environ_setenv(g_strdupv(environment), "PATH", search->str, true);
}
