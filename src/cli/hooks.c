#include "hooks/hooks.h"
#include "base/limits.h"
#include "base/text.h"
#include "cli/common/cli.h"
#include "cli/common/commands.h"
#include "edit/project_files.h"
#include "edit/writing.h"
#include "hooks/prettier.h"

#include <stdio.h>

static GPtrArray *read_templates(const char *const *paths, const char *const *exclude,
                                 const char *dialect_name, lp_error *err)
{
    lp_dialect dialect = dialect_name ? lp_dialect_parse(dialect_name, err) : LP_DIALECT_NONE;
    if (dialect_name && !dialect)
        return NULL;
    g_auto(GStrv) files = lp_project_files_list(paths, exclude, lp_dialect_is_template, err);
    if (!files)
        return NULL;
    if (!*files && !exclude) {
        lp_fail(err, LP_E_INPUT, "there are no templates in %s", *paths);
        return NULL;
    }
    g_autoptr(GPtrArray) templates =
        g_ptr_array_new_with_free_func((GDestroyNotify)lp_template_free);
    for (char **file = files; *file; file++) {
        lp_patch *patch = lp_patch_read(*file, LP_MAX_SOURCE_BYTES, err);
        if (!patch)
            return NULL;
        g_autofree char *dotted = g_strconcat("./", *file, NULL);
        bool named = g_strv_contains(paths, *file) || g_strv_contains(paths, dotted);
        g_ptr_array_add(templates, lp_template_new(patch, dialect, named));
    }
    return g_steal_pointer(&templates);
}

static char *place(const lp_template *template, size_t offset)
{
    g_autofree char *path = lp_text_printable(template->patch->path, 1000);
    return g_strdup_printf("%s:%zu", path, lp_patch_line(template->patch, offset));
}

static void say_skips(const GPtrArray *templates)
{
    for (guint i = 0; i < templates->len; i++) {
        const lp_template *template = templates->pdata[i];
        for (guint j = 0; j < template->scan->skips->len; j++) {
            const lp_hook_skip *skip = &g_array_index(template->scan->skips, lp_hook_skip, j);
            g_autofree char *where = place(template, skip->at);
            lp_cli_say("%s: skipped: %s", where, skip->reason);
        }
    }
}

static char *describe_copy(const lp_hook_copy *found)
{
    g_autofree char *copy = place(found->copy.template, found->copy.hook->start);
    g_autofree char *original = place(found->original.template, found->original.hook->start);
    g_autofree char *name = lp_template_hook_name(found->copy.template, found->copy.hook);
    return g_strdup_printf("%s: duplicate hook %s, also at %s", copy, name, original);
}

static int check(const GPtrArray *templates)
{
    g_autoptr(GArray) copies = lp_hooks_find_copies(templates);
    for (guint i = 0; i < copies->len; i++) {
        g_autofree char *line = describe_copy(&g_array_index(copies, lp_hook_copy, i));
        puts(line);
    }
    guint missing = 0;
    for (guint i = 0; i < templates->len; i++) {
        const lp_template *template = templates->pdata[i];
        for (guint j = 0; j < template->scan->slots->len; j++, missing++) {
            size_t tag = g_array_index(template->scan->slots, lp_hook_slot, j).tag;
            const char *start = template->patch->bytes + tag + 1;
            g_autofree char *where = place(template, tag);
            g_autofree char *name = g_strndup(start, strcspn(start, " \t\r\n/>"));
            g_autofree char *shown = lp_text_printable(name, 40);
            printf("%s: missing hook on <%s>\n", where, shown);
        }
    }
    if (!missing && !copies->len)
        return LP_EXIT_CLEAN;
    lp_cli_say("%u missing, %u duplicate; 'limpet hooks inject' repairs both", missing,
               copies->len);
    return LP_EXIT_FINDINGS;
}

static void inject(const GPtrArray *templates, bool numbered)
{
    g_autoptr(GArray) copies = lp_hooks_find_copies(templates);
    for (guint i = 0; i < copies->len; i++) {
        g_autofree char *line = describe_copy(&g_array_index(copies, lp_hook_copy, i));
        lp_cli_say("%s; this one gets a new name", line);
    }
    lp_hooks_inject(templates, copies, numbered);
}

static int deliver(const GPtrArray *templates, const char *verb, bool dry_run, bool use_prettier)
{
    guint hooks = 0, files = 0;
    g_autoptr(GPtrArray) patches = g_ptr_array_new();
    for (guint i = 0; i < templates->len; i++) {
        lp_patch *patch = ((lp_template *)templates->pdata[i])->patch;
        g_ptr_array_add(patches, patch);
        hooks += patch->edits->len;
        files += patch->edits->len > 0;
    }
    lp_error err = {0};
    if (use_prettier && !lp_prettier_keep_satisfied(patches, &err))
        lp_cli_say("%s; format the changed files yourself", err.message);
    for (guint i = 0; dry_run && i < patches->len; i++) {
        g_autoptr(GString) diff = lp_patch_diff(patches->pdata[i]);
        fwrite(diff->str, 1, diff->len, stdout);
    }
    if (!dry_run && !lp_patches_write(patches, &err))
        return lp_cli_fail(&err);
    lp_cli_say("%u hook%s %s%s in %u of %u file%s", hooks, hooks == 1 ? "" : "s",
               dry_run ? "would be " : "", verb, files, templates->len,
               templates->len == 1 ? "" : "s");
    return LP_EXIT_CLEAN;
}

int lp_command_hooks(int argc, char **argv)
{
    g_autofree char *dialect = NULL;
    g_auto(GStrv) exclude = NULL;
    gboolean dry_run = false, numbered = false, no_prettier = false;
    const GOptionEntry options[] = {
        {"dialect", 0, 0, G_OPTION_ARG_FILENAME, &dialect,
         "html, angular, django, jinja, twig, freemarker, smarty, handlebars, vue, svelte or jsx",
         "NAME"},
        {"dry-run", 0, 0, G_OPTION_ARG_NONE, &dry_run, "Print a diff, and change nothing", NULL},
        {"exclude", 0, 0, G_OPTION_ARG_FILENAME_ARRAY, &exclude,
         "Leave out the files and folders that match", "GLOB"},
        {"numbered", 0, 0, G_OPTION_ARG_NONE, &numbered, "Use consecutive numbers, not random ids",
         NULL},
        {"no-prettier", 0, 0, G_OPTION_ARG_NONE, &no_prettier,
         "Do not run the project's Prettier on the changed files", NULL},
        G_OPTION_ENTRY_NULL,
    };
    const lp_usage usage = {"hooks", "inject|check|strip PATH...",
                            "Adds hook attributes to templates, checks them, or removes them.",
                            .options = options};
    lp_error err = {0};
    if (!lp_cli_parse(&usage, &argc, &argv, &err))
        return lp_cli_fail(&err);
    if (argc < 3 || !lp_text_has_word("inject check strip", argv[1])) {
        lp_cli_say(
            "give inject, check or strip, and then files or folders; see 'limpet hooks --help'");
        return LP_EXIT_FAILED;
    }
    g_autoptr(GPtrArray) templates =
        read_templates((const char *const *)argv + 2, (const char *const *)exclude, dialect, &err);
    if (!templates)
        return lp_cli_fail(&err);

    bool injecting = lp_text_equal(argv[1], "inject");
    say_skips(templates);
    if (lp_text_equal(argv[1], "check"))
        return check(templates);
    if (injecting)
        inject(templates, numbered);
    for (guint i = 0; !injecting && i < templates->len; i++)
        lp_hooks_strip(templates->pdata[i]);
    return deliver(templates, injecting ? "added" : "removed", dry_run, !no_prettier);
}
