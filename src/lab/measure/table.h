/* A table of results. */
#ifndef LP_LAB_MEASURE_TABLE_H
#define LP_LAB_MEASURE_TABLE_H

#include "base/error.h"

/* People see shares as percentages, and an LP_HIGH joined to the cell before it as an interval.
 * Programs get plain numbers. */
typedef enum { LP_WORD, LP_COUNT, LP_SHARE, LP_HIGH, LP_AMOUNT, LP_CHANCE } lp_column_kind;

typedef struct {
    const char *key, *title; /* for programs, and for people */
    lp_column_kind kind;
} lp_column;

/* For a column whose title is its key. */
#define LP_COLUMN(key, kind)                                                                       \
    {                                                                                              \
#key, #key, LP_##kind                                                                      \
    }

typedef struct {
    const char *word; /* interned */
    double number;    /* NaN where there is none */
} lp_cell;

typedef struct {
    const char *key, *title; /* interned */
    const lp_column *columns;
    size_t width;
    GArray *cells;
    bool is_raw; /* for programs, not for reading */
} lp_table;

/* An array that owns its tables. */
GPtrArray *lp_tables_new(void);

/* `columns` ends with {0}, and is borrowed. */
lp_table *lp_table_add(GPtrArray *tables, const char *key, const char *title,
                       const lp_column *columns);

/* Cells fill the rows from left to right. */
void lp_table_words(lp_table *table, const char *const *words, size_t count);
#define LP_TABLE_WORDS(table, ...)                                                                 \
    lp_table_words(table, (const char *[]){__VA_ARGS__},                                           \
                   sizeof((const char *[]){__VA_ARGS__}) / sizeof(char *))
void lp_table_numbers(lp_table *table, const double *numbers, size_t count);
#define LP_TABLE_NUMBERS(table, ...)                                                               \
    lp_table_numbers(table, (const double[]){__VA_ARGS__},                                         \
                     sizeof((const double[]){__VA_ARGS__}) / sizeof(double))

size_t lp_table_rows(const lp_table *table);
const lp_cell *lp_table_cell_at(const lp_table *table, size_t row, size_t column);
const lp_cell *lp_table_cell(const lp_table *table, size_t row, const char *key);

/* NULL if there is none with this key. */
const lp_table *lp_tables_find(const GPtrArray *tables, const char *key);

#endif
