#include "lab/measure/table_formats.h"

#include "base/markup.h"
#include "base/text.h"
#include "report/escape.h"

#include <math.h>

enum { MAX_SHOWN_CHARACTERS = 100 };

/* Line 0 is the heading. */
static char *shown(const lp_table *table, size_t line, size_t column)
{
    if (line == 0)
        return g_strdup(table->columns[column].title);
    const lp_cell *cell = lp_table_cell_at(table, line - 1, column);
    if (cell->word)
        return lp_text_printable(cell->word, MAX_SHOWN_CHARACTERS);
    if (isnan(cell->number))
        return g_strdup("-");
    if (table->columns[column + 1].kind == LP_HIGH)
        return g_strdup_printf("%.1f to %.1f", 100 * cell[0].number, 100 * cell[1].number);
    switch (table->columns[column].kind) {
    case LP_COUNT:
        return g_strdup_printf("%.0f", cell->number);
    case LP_SHARE:
        return g_strdup_printf("%.1f", 100 * cell->number);
    case LP_CHANCE:
        return g_strdup_printf("%.2g", cell->number);
    default:
        return g_strdup_printf("%.2f", cell->number);
    }
}

#define LP_EACH_COLUMN(table, column)                                                              \
    for (size_t column = 0; (column) < (table)->width;                                             \
         (column) += (table)->columns[(column) + 1].kind == LP_HIGH ? 2 : 1)

void lp_table_write_text(const lp_table *table, GString *out)
{
    g_autofree int *widths = g_new0(int, table->width);
    for (size_t line = 0; line <= lp_table_rows(table); line++) {
        LP_EACH_COLUMN (table, column) {
            g_autofree char *text = shown(table, line, column);
            widths[column] = MAX(widths[column], (int)g_utf8_strlen(text, -1));
        }
    }
    g_string_append_printf(out, "%s\n", table->title);
    for (size_t line = 0; line <= lp_table_rows(table); line++) {
        LP_EACH_COLUMN (table, column) {
            g_autofree char *text = shown(table, line, column);
            int bytes = widths[column] + (int)strlen(text) - (int)g_utf8_strlen(text, -1);
            g_string_append_printf(out, "  %*s",
                                   table->columns[column].kind == LP_WORD ? -bytes : bytes, text);
        }
        while (out->str[out->len - 1] == ' ')
            g_string_truncate(out, out->len - 1);
        g_string_append_c(out, '\n');
    }
}

void lp_table_write_markdown(const lp_table *table, GString *out)
{
    g_string_append_printf(out, "%s\n\n", table->title);
    for (size_t line = 0; line <= lp_table_rows(table); line++) {
        LP_EACH_COLUMN (table, column) {
            g_autofree char *text = shown(table, line, column);
            g_string_append(out, "| ");
            lp_escape(out, LP_AS_MARKDOWN, text, SIZE_MAX);
            g_string_append_c(out, ' ');
        }
        g_string_append(out, "|\n");
        if (line > 0)
            continue;
        LP_EACH_COLUMN (table, column) {
            g_string_append(out, table->columns[column].kind == LP_WORD ? "|---" : "|--:");
        }
        g_string_append(out, "|\n");
    }
}

void lp_table_write_html(const lp_table *table, GString *out)
{
    g_string_append(out, "<table>\n");
    for (size_t line = 0; line <= lp_table_rows(table); line++) {
        g_string_append(out, "<tr>");
        LP_EACH_COLUMN (table, column) {
            g_autofree char *text = shown(table, line, column);
            lp_markup(out, "<%s%s>%s", line ? "td" : "th",
                      table->columns[column].kind == LP_WORD ? "" : " class=n", text);
        }
        g_string_append_c(out, '\n');
    }
    g_string_append(out, "</table>\n");
}

/* A spreadsheet runs a cell that starts like a formula. One that splits at semicolons or tabs sees
 * a new cell after those too. */
static void write_csv_word(const char *word, GString *out)
{
    g_string_append_c(out, '"');
    bool starts_cell = true;
    for (const char *at = word; *at; at++) {
        if (starts_cell && strchr("=+-@", *at))
            g_string_append_c(out, '\'');
        if (*at == '"')
            g_string_append_c(out, '"');
        g_string_append_c(out, *at);
        starts_cell = strchr(";\t\r\n", *at) || (starts_cell && strchr(" \"", *at));
    }
    g_string_append_c(out, '"');
}

void lp_table_write_csv(const lp_table *table, GString *out)
{
    for (size_t column = 0; column < table->width; column++)
        g_string_append_printf(out, "%s%s", table->columns[column].key,
                               column + 1 < table->width ? "," : "\r\n");
    for (size_t i = 0, column = 0; i < table->cells->len; i++) {
        const lp_cell *cell = &g_array_index(table->cells, lp_cell, i);
        if (cell->word)
            write_csv_word(cell->word, out);
        else if (!isnan(cell->number))
            g_string_append_printf(out, "%.10g", cell->number);
        column = column + 1 < table->width ? column + 1 : 0;
        g_string_append(out, column ? "," : "\r\n");
    }
}

static json_object *cell_json(const lp_cell *cell)
{
    if (cell->word)
        return json_object_new_string(cell->word);
    g_autofree char *digits = g_strdup_printf("%.10g", cell->number);
    return isnan(cell->number) ? NULL : json_object_new_double_s(cell->number, digits);
}

json_object *lp_tables_json(const GPtrArray *tables)
{
    json_object *all = json_object_new_object();
    for (guint i = 0; i < tables->len; i++) {
        const lp_table *table = tables->pdata[i];
        json_object *rows = json_object_new_array();
        json_object_object_add(all, table->key, rows);
        for (size_t row = 0; row < lp_table_rows(table); row++) {
            json_object *cells = json_object_new_object();
            json_object_array_add(rows, cells);
            for (size_t column = 0; column < table->width; column++)
                json_object_object_add(cells, table->columns[column].key,
                                       cell_json(lp_table_cell_at(table, row, column)));
        }
    }
    return all;
}
