#include "launch/suite_environment.h"

#include "base/file.h"
#include "base/text.h"
#include "launch/adapters.h"
#include "webdriver/driver.h"

#include <glib/gstdio.h>

static char *add_file(const lp_suite_environment *suite, const char *name, const char *bytes,
                      size_t length, lp_error *err)
{
    g_autofree char *path = g_build_filename(suite->folder, name, NULL);
    g_autofree char *parent = g_path_get_dirname(path);
    g_autoptr(GError) error = NULL;
    g_mkdir_with_parents(parent, 0700);
    if (g_file_set_contents_full(path, bytes, (gssize)length, G_FILE_SET_CONTENTS_NONE, 0700,
                                 &error))
        return g_steal_pointer(&path);
    lp_fail(err, LP_E_IO, "%s", error->message);
    return NULL;
}

void lp_suite_environment_set(lp_suite_environment *suite, const char *name, const char *value)
{
    suite->variables = g_environ_setenv(suite->variables, name, value, true);
}

static const char *value_of(const lp_suite_environment *suite, const char *variable)
{
    const char *value = g_environ_getenv(suite->variables, variable);
    return value && *value ? value : NULL;
}

/* Puts `before`, the folder and `after` in front of what the variable has. */
static void prepend(lp_suite_environment *suite, const char *variable, const char *separator,
                    const char *before, const char *after)
{
    g_autofree char *own = g_strconcat(before, suite->folder, after, NULL);
    g_autofree char *list = g_strjoin(separator, own, value_of(suite, variable), NULL);
    lp_suite_environment_set(suite, variable, list);
}

static void append_word(GString *script, const char *prefix, const char *word)
{
    g_autofree char *quoted = g_shell_quote(word);
    g_string_append_printf(script, " %s%s", prefix, quoted);
}

/* `driver` is a path, or "-" for the upstream. */
static char *add_shim(lp_suite_environment *suite, const char *folder, const lp_driver_kind *kind,
                      const char *driver, lp_error *err)
{
    g_autoptr(GString) script = g_string_new("#!/bin/sh\nexec");
    g_autofree char *program = lp_process_own_program();
    append_word(script, "", program ? program : "limpet");
    append_word(script, "shim ", suite->registry);
    append_word(script, "", kind->program);
    append_word(script, "", driver);
    g_string_append(script, " \"$@\"\n");
    g_autofree char *name = g_build_filename(folder, kind->program, NULL);
    return add_file(suite, name, script->str, script->len, err);
}

/* For a client with no adapter. Unless the user has `chosen` otherwise, each shim stands for the
 * very driver that its name would have led to, and where there was none the client finds its own.
 */
static bool add_shims(lp_suite_environment *suite, const lp_driver_kind *kind, const char *chosen,
                      lp_error *err)
{
    for (const char *const *variable = kind->variables; *variable; variable++) {
        const char *driver = chosen ? chosen : value_of(suite, *variable);
        if (!chosen && !(driver && lp_process_is_program(driver)))
            continue;
        g_autofree char *whole = chosen ? g_strdup(chosen) : g_canonicalize_filename(driver, NULL);
        g_autofree char *path = add_shim(suite, *variable, kind, whole, err);
        if (!path)
            return false;
        lp_suite_environment_set(suite, *variable, path);
    }
    g_autofree char *on_path = lp_process_find_program(kind->program, suite->variables);
    /* Suites look on PATH to see which browsers they can test, so it must not gain one. */
    g_autofree char *browser = lp_driver_find_browser(kind, suite->variables);
    if (!on_path && !(chosen && (browser || kind == lp_driver_kinds)))
        return true;
    g_autofree char *path = add_shim(suite, "bin", kind, chosen ? chosen : on_path, err);
    return path;
}

/* A package's script that sets NODE_OPTIONS would drop the adapter. */
static bool add_node_shim(lp_suite_environment *suite, lp_error *err)
{
    g_autofree char *node = lp_process_find_program("node", suite->variables);
    if (!node)
        return true;
    g_autofree char *option = g_strconcat("--require \"", suite->folder, "/node/hook.js\"", NULL);
    g_autoptr(GString) script = g_string_new("#!/bin/sh\n");
    append_word(script, "hook=", option);
    g_string_append(script, "\ncase $NODE_OPTIONS in *\"$hook\"*) ;;"
                            " *) export NODE_OPTIONS=\"$hook $NODE_OPTIONS\" ;; esac\nexec");
    append_word(script, "", node);
    g_string_append(script, " \"$@\"\n");
    g_autofree char *path = add_file(suite, "bin/node", script->str, script->len, err);
    return path;
}

static bool add_adapters(lp_suite_environment *suite, lp_error *err)
{
    for (const lp_adapter_file *file = lp_adapter_files; file->path; file++) {
        g_autofree char *path = add_file(suite, file->path, file->bytes, *file->length, err);
        if (!path)
            return false;
        if (lp_text_equal(file->path, LP_JAVA_AGENT))
            prepend(suite, "JAVA_TOOL_OPTIONS", " ", "\"-javaagent:", "/" LP_JAVA_AGENT "\"");
    }
    prepend(suite, "PYTHONPATH", ":", "", "/python");
    prepend(suite, "NODE_OPTIONS", " ", "--require \"", "/node/hook.js\"");
    lp_suite_environment_set(suite, "LIMPET_TESTS", suite->tests);
    return add_node_shim(suite, err);
}

lp_suite_environment *lp_suite_environment_new(char **environment, const char *driver,
                                               bool has_upstream, lp_error *err)
{
    g_autoptr(lp_driver) chosen =
        driver ? lp_driver_find(lp_driver_kind_of(driver), driver, environment, err) : NULL;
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
    suite->tests = g_build_filename(suite->folder, "tests", NULL);
    suite->variables = g_strdupv(environment);
    for (const lp_driver_kind *kind = lp_driver_kinds; kind->program; kind++) {
        const char *own = chosen && kind == lp_driver_kind_of(driver) ? chosen->path : NULL;
        if (!add_shims(suite, kind, has_upstream ? "-" : own, err))
            return NULL;
    }
    if (!add_adapters(suite, err))
        return NULL;
    prepend(suite, "PATH", ":", "", "/bin");
    return g_steal_pointer(&suite);
}

void lp_suite_environment_free(lp_suite_environment *suite)
{
    if (!suite)
        return;
    if (suite->folder)
        lp_file_remove_tree(suite->folder);
    g_free(suite->folder);
    g_free(suite->registry);
    g_free(suite->tests);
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
