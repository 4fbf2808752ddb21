#include "hooks/hooks.h"

#include "base/text.h"
#include "edit/project_files.h"

/* A letter and nine letters or digits hold 51 bits, and never look like a consecutive number. */
#define ID_LENGTH 10

static lp_template *scanned(lp_patch *patch, lp_dialect chosen, bool named)
{
    const char *reason = "it is not UTF-8 or another encoding that extends ASCII; save it as UTF-8";
    lp_dialect dialect = memchr(patch->bytes, 0, patch->length)
                             ? LP_DIALECT_NONE
                             : lp_dialect_of(patch->path, patch->bytes, chosen, named, &reason);
    bool xhtml =
        g_str_has_suffix(patch->path, ".xhtml") || strstr(patch->bytes, "www.w3.org/1999/xhtml");
    lp_template *template = g_new(lp_template, 1);
    template->patch = patch;
    template->dialect = dialect;
    template->scan = lp_scan_template(dialect ? patch->bytes : "", dialect, xhtml);
    if (!dialect)
        g_array_append_val(template->scan->skips, ((lp_hook_skip){0, reason}));
    return template;
}

static void add_hook(lp_patch *patch, const lp_hook_slot *slot, const char *name,
                     const char *quotes)
{
    g_autoptr(GString) text = g_string_new_len(patch->bytes + slot->line_break,
                                               (gssize)(slot->line_break_end - slot->line_break));
    g_string_append_printf(text, "%s%s", text->len ? "" : " ", name);
    if (slot->needs_value)
        g_string_append_printf(text, "=%s", quotes);
    lp_patch_replace(patch, slot->insert_at, slot->insert_at, text->str);
}

static GString *without_hooks(const lp_template *template)
{
    const lp_patch *own = template->patch;
    g_autoptr(lp_patch) patch = lp_patch_new(own->path, own->bytes, own->length);
    lp_hooks_strip(&(lp_template){.patch = patch, .scan = template->scan});
    return lp_patch_result(patch);
}

/* In a malformed file a hook can change how the rest is read, so hooks are tried on a copy. */
static bool takes_hooks_safely(const lp_template *template, lp_dialect chosen, bool named)
{
    const lp_patch *own = template->patch;
    g_autoptr(lp_patch) trial = lp_patch_new(own->path, own->bytes, own->length);
    for (guint i = 0; i < template->scan->slots->len; i++)
        add_hook(trial, &g_array_index(template->scan->slots, lp_hook_slot, i), "x-test-hook-0",
                 "\"\"");
    g_autoptr(GString) text = lp_patch_result(trial);
    g_autoptr(lp_template) hooked =
        scanned(lp_patch_new(own->path, text->str, text->len), chosen, named);
    g_autoptr(GString) before = without_hooks(template);
    g_autoptr(GString) after = without_hooks(hooked);
    return hooked->scan->slots->len == 0 && g_string_equal(before, after);
}

lp_template *lp_template_new(lp_patch *patch, lp_dialect chosen, bool named)
{
    lp_template *template = scanned(patch, chosen, named);
    if (template->scan->slots->len && !takes_hooks_safely(template, chosen, named)) {
        const lp_hook_skip skip = {
            0, "it is malformed in a way that hooks could not be removed again"};
        g_array_set_size(template->scan->slots, 0);
        g_array_prepend_val(template->scan->skips, skip);
    }
    return template;
}

void lp_template_free(lp_template *template)
{
    if (!template)
        return;
    lp_patch_free(template->patch);
    lp_scan_free(template->scan);
    g_free(template);
}

char *lp_template_hook_name(const lp_template *template, const lp_hook *hook)
{
    return g_ascii_strdown(template->patch->bytes + hook->start, (gssize)(hook->end - hook->start));
}

/* When each line was written, from line 1 on. Empty for a file that git does not know. */
static GArray *line_times(const char *path)
{
    GArray *times = g_array_new(false, false, sizeof(gint64));
    g_autofree char *folder = g_path_get_dirname(path);
    g_autofree char *name = g_path_get_basename(path);
    const char *arguments[] = {"blame", "-w", "--no-textconv", "--line-porcelain", "--",
                               name,    NULL};
    g_autofree char *output = lp_project_files_ask_git(folder, arguments);
    char *rest = output;
    bool committed = true;
    for (const char *line; (line = strsep(&rest, "\n"));) {
        if (g_str_has_prefix(line, "author-mail "))
            committed = !lp_text_equal(line, "author-mail <not.committed.yet>");
        if (g_str_has_prefix(line, "author-time ")) {
            gint64 time = committed ? g_ascii_strtoll(strchr(line, ' '), NULL, 10) : G_MAXINT64;
            g_array_append_val(times, time);
        }
    }
    return times;
}

static gint64 time_of(GHashTable *times_by_template, lp_hook_use use)
{
    GArray *times = g_hash_table_lookup(times_by_template, use.template);
    if (!times) {
        times = line_times(use.template->patch->path);
        g_hash_table_insert(times_by_template, use.template, times);
    }
    size_t line = lp_patch_line(use.template->patch, use.hook->start);
    return line <= times->len ? g_array_index(times, gint64, line - 1) : G_MAXINT64;
}

static GArray *all_uses(const GPtrArray *templates)
{
    GArray *uses = g_array_new(false, false, sizeof(lp_hook_use));
    for (guint i = 0; i < templates->len; i++) {
        lp_template *template = templates->pdata[i];
        for (guint j = 0; j < template->scan->hooks->len; j++) {
            lp_hook_use use = {template, &g_array_index(template->scan->hooks, lp_hook, j)};
            g_array_append_val(uses, use);
        }
    }
    return uses;
}

GArray *lp_hooks_find_copies(const GPtrArray *templates)
{
    g_autoptr(GArray) uses = all_uses(templates);
    g_autoptr(GHashTable) originals = g_hash_table_new_full(g_str_hash, g_str_equal, g_free, NULL);
    g_autoptr(GHashTable) times =
        g_hash_table_new_full(NULL, NULL, NULL, (GDestroyNotify)g_array_unref);
    for (guint i = 0; i < uses->len; i++) {
        lp_hook_use *use = &g_array_index(uses, lp_hook_use, i);
        g_autofree char *name = lp_template_hook_name(use->template, use->hook);
        const lp_hook_use *rival = g_hash_table_lookup(originals, name);
        if (!rival || time_of(times, *use) < time_of(times, *rival))
            g_hash_table_insert(originals, g_steal_pointer(&name), use);
    }
    GArray *copies = g_array_new(false, false, sizeof(lp_hook_copy));
    for (guint i = 0; i < uses->len; i++) {
        const lp_hook_use *use = &g_array_index(uses, lp_hook_use, i);
        g_autofree char *name = lp_template_hook_name(use->template, use->hook);
        const lp_hook_use *original = g_hash_table_lookup(originals, name);
        if (original != use)
            g_array_append_val(copies, ((lp_hook_copy){*use, *original}));
    }
    return copies;
}

static guint64 highest_number(const GPtrArray *templates)
{
    g_autoptr(GArray) uses = all_uses(templates);
    guint64 highest = 0;
    for (guint i = 0; i < uses->len; i++) {
        const lp_hook_use *use = &g_array_index(uses, lp_hook_use, i);
        g_autofree char *name = lp_template_hook_name(use->template, use->hook);
        guint64 number;
        if (g_ascii_string_to_unsigned(strrchr(name, '-') + 1, 10, 0, G_MAXINT64, &number, NULL))
            highest = MAX(highest, number);
    }
    return highest;
}

/* Linters and type checkers accept an unknown attribute only if it starts with "data-".
 * `random` is NULL for consecutive numbers. */
static void append_name(GString *out, bool root, GRand *random, guint64 *number)
{
    g_string_append(out, root ? "data-x-test-tpl-" : "data-x-test-hook-");
    if (!random)
        g_string_append_printf(out, "%" G_GUINT64_FORMAT, ++*number);
    for (int i = 0; random && i < ID_LENGTH; i++)
        g_string_append_c(
            out, "abcdefghijklmnopqrstuvwxyz0123456789"[g_rand_int_range(random, 0, i ? 36 : 26)]);
}

void lp_hooks_inject(const GPtrArray *templates, const GArray *copies, bool numbered)
{
    g_autoptr(GRand) random = numbered ? NULL : g_rand_new();
    guint64 number = numbered ? highest_number(templates) : 0;
    g_autoptr(GString) text = g_string_new(NULL);
    int overall_lead = 0;
    for (guint i = 0; i < templates->len; i++)
        overall_lead += ((const lp_template *)templates->pdata[i])->scan->single_quote_lead;
    for (guint i = 0; i < templates->len; i++) {
        const lp_template *template = templates->pdata[i];
        int lead = template->scan->single_quote_lead;
        bool is_script = template->dialect == LP_DIALECT_JSX;
        const char *quotes = is_script && (lead ? lead : overall_lead) > 0 ? "''" : "\"\"";
        for (guint j = 0; j < template->scan->slots->len; j++) {
            const lp_hook_slot *slot = &g_array_index(template->scan->slots, lp_hook_slot, j);
            append_name(g_string_truncate(text, 0), slot->root, random, &number);
            add_hook(template->patch, slot, text->str, quotes);
        }
    }
    for (guint i = 0; i < copies->len; i++) {
        lp_hook_use copy = g_array_index(copies, lp_hook_copy, i).copy;
        append_name(g_string_truncate(text, 0), copy.hook->root, random, &number);
        lp_patch_replace(copy.template->patch, copy.hook->start, copy.hook->end, text->str);
    }
}

void lp_hooks_strip(lp_template *template)
{
    size_t done = 0; /* a JSX hook's value can hold other hooks */
    for (guint i = 0; i < template->scan->hooks->len; i++) {
        const lp_hook *hook = &g_array_index(template->scan->hooks, lp_hook, i);
        if (hook->cut_end > done)
            lp_patch_replace(template->patch, MAX(hook->cut_start, done), hook->cut_end, "");
        done = MAX(done, hook->cut_end);
    }
}
