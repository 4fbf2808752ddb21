/* A versioned SQLite file in the store folder, which is private to its owner and ignored by git.
 * Any number of processes may share one. A handle serves one thread at a time. */
#ifndef LP_STORE_DATABASE_H
#define LP_STORE_DATABASE_H

#include "base/error.h"

#include <sqlite3.h>

#define LP_DEFAULT_STORE ".limpet"
#define LP_RECORDINGS_FILE "recordings.db"

G_DEFINE_AUTOPTR_CLEANUP_FUNC(sqlite3, sqlite3_close)
G_DEFINE_AUTOPTR_CLEANUP_FUNC(sqlite3_stmt, sqlite3_finalize)

typedef struct {
    const char *file; /* its name in the folder */
    int version;
    const char *tables; /* SQL for a new file */
    /* SQL that takes a file from format 1 to 2, from 2 to 3, and so on up to `version`. */
    const char *const *upgrades;
} lp_schema;

/* Leaves a damaged, newer or older file untouched, so that one which is only read may be read-only.
 * Without `create`, a missing file is LP_E_INPUT. */
sqlite3 *lp_database_open(const char *folder, const lp_schema *schema, bool create, lp_error *err);

/* Starts a transaction that writes, and as a part of it brings an older file up to the schema. */
bool lp_database_begin(sqlite3 *database, const lp_schema *schema, lp_error *err);

/* The format that the file has now. */
bool lp_database_version(sqlite3 *database, int *version, lp_error *err);

/* Runs statements that take no arguments. */
bool lp_database_run(sqlite3 *database, const char *sql, lp_error *err);

/* Prepares one statement and binds its arguments, one for each letter of `types`:
 * t (const char *, or NULL), i (int), l (int64_t), b (GBytes *). They are borrowed. */
sqlite3_stmt *lp_database_query(sqlite3 *database, lp_error *err, const char *sql,
                                const char *types, ...);

/* The same, run to its end. */
bool lp_database_change(sqlite3 *database, lp_error *err, const char *sql, const char *types, ...);

/* Never NULL. Borrowed until the next step. */
const char *lp_database_text(sqlite3_stmt *row, int column);

/* Commits if `succeeded`, and otherwise rolls back. Start with "BEGIN IMMEDIATE". */
bool lp_database_finish(sqlite3 *database, bool succeeded, lp_error *err);

/* Puts the handle's last error in plain words, with the file and what to do. Returns false. */
bool lp_database_fail(sqlite3 *database, lp_error *err);

#endif
