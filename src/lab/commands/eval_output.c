#include "lab/commands/eval_output.h"

#include "base/file.h"
#include "base/text.h"
#include "lab/measure/plots.h"
#include "lab/measure/table_formats.h"

#include <stdio.h>

static GString *write_tables(const GPtrArray *tables, const char *wanted, const char *format)
{
    g_autoptr(GPtrArray) chosen = g_ptr_array_new();
    for (guint i = 0; i < tables->len; i++) {
        lp_table *table = tables->pdata[i];
        if (!wanted || lp_text_has_word(wanted, table->key) ||
            (lp_text_has_word(wanted, "all") && !table->is_raw))
            g_ptr_array_add(chosen, table);
    }
    GString *out = g_string_new(NULL);
    if (lp_text_equal(format, "json")) {
        g_autoptr(json_object) all = lp_tables_json(chosen);
        g_string_printf(out, "%s\n", lp_json_text(all));
        return out;
    }
    for (guint i = 0; i < chosen->len; i++) {
        if (lp_table_rows(chosen->pdata[i]) == 0)
            continue;
        g_string_append(out, out->len ? "\n" : "");
        (lp_text_equal(format, "markdown") ? lp_table_write_markdown
         : lp_text_equal(format, "csv")    ? lp_table_write_csv
                                           : lp_table_write_text)(chosen->pdata[i], out);
    }
    return out;
}

bool lp_eval_print(const GPtrArray *tables, const char *wanted, const char *format, lp_error *err)
{
    g_autoptr(GString) keys = g_string_new("all");
    for (guint i = 0; i < tables->len; i++)
        g_string_append_printf(keys, " %s", ((lp_table *)tables->pdata[i])->key);
    g_auto(GStrv) names = g_strsplit(wanted, " ", -1);
    for (char **name = names; *name; name++)
        if (!lp_text_has_word(keys->str, *name))
            return lp_fail(err, LP_E_INPUT, "there is no table '%s'; choose among: %s", *name,
                           keys->str);
    g_autoptr(GString) text = write_tables(tables, wanted, format);
    fputs(text->str, stdout);
    return true;
}

/* Takes the text. */
static bool save(const char *folder, const char *name, const char *ending, GString *text,
                 lp_error *err)
{
    g_autoptr(GString) owned = text;
    g_autofree char *path = g_strconcat(folder, "/", name, ending, NULL);
    return lp_file_write(path, owned->str, owned->len, err);
}

bool lp_eval_save(const GPtrArray *tables, const char *folder, lp_error *err)
{
    for (guint i = 0; i < tables->len; i++) {
        const lp_table *table = tables->pdata[i];
        GString *csv = g_string_new(NULL);
        lp_table_write_csv(table, csv);
        if (!save(folder, table->key, ".csv", csv, err))
            return false;
    }
    return save(folder, "results", ".json", write_tables(tables, NULL, "json"), err) &&
           save(folder, "results", ".md", write_tables(tables, "all", "markdown"), err) &&
           save(folder, "results", ".html", lp_results_page(tables), err);
}
