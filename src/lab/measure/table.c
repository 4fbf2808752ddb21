#include "lab/measure/table.h"

#include "base/text.h"

#include <math.h>

static void table_free(void *table)
{
    g_array_unref(((lp_table *)table)->cells);
    g_free(table);
}

GPtrArray *lp_tables_new(void)
{
    return g_ptr_array_new_with_free_func(table_free);
}

lp_table *lp_table_add(GPtrArray *tables, const char *key, const char *title,
                       const lp_column *columns)
{
    lp_table *table = g_new(lp_table, 1);
    *table = (lp_table){g_intern_string(key), g_intern_string(title), columns,
                        .cells = g_array_new(false, false, sizeof(lp_cell))};
    while (columns[table->width].key)
        table->width++;
    g_ptr_array_add(tables, table);
    return table;
}

void lp_table_words(lp_table *table, const char *const *words, size_t count)
{
    for (size_t i = 0; i < count; i++) {
        g_assert(table->columns[table->cells->len % table->width].kind == LP_WORD);
        g_autofree char *valid = g_utf8_make_valid(words[i] ? words[i] : "", -1);
        lp_cell cell = {g_intern_string(valid), NAN};
        g_array_append_val(table->cells, cell);
    }
}

void lp_table_numbers(lp_table *table, const double *numbers, size_t count)
{
    for (size_t i = 0; i < count; i++) {
        g_assert(table->columns[table->cells->len % table->width].kind != LP_WORD);
        lp_cell cell = {NULL, isfinite(numbers[i]) ? numbers[i] : NAN};
        g_array_append_val(table->cells, cell);
    }
}

size_t lp_table_rows(const lp_table *table)
{
    return table->cells->len / table->width;
}

const lp_cell *lp_table_cell_at(const lp_table *table, size_t row, size_t column)
{
    return &g_array_index(table->cells, lp_cell, row * table->width + column);
}

const lp_cell *lp_table_cell(const lp_table *table, size_t row, const char *key)
{
    size_t column = 0;
    while (!lp_text_equal(table->columns[column].key, key))
        if (++column == table->width)
            g_assert_not_reached();
    return lp_table_cell_at(table, row, column);
}

const lp_table *lp_tables_find(const GPtrArray *tables, const char *key)
{
    for (guint i = 0; i < tables->len; i++)
        if (lp_text_equal(((lp_table *)tables->pdata[i])->key, key))
            return tables->pdata[i];
    return NULL;
}
