#include "store/database.h"

#include "base/limits.h"

#include <errno.h>
#include <stdarg.h>
#include <sys/stat.h>
#include <unistd.h>

bool lp_database_fail(sqlite3 *database, lp_error *err)
{
    const char *path = sqlite3_db_filename(database, "main");
    switch (sqlite3_errcode(database)) {
    case SQLITE_BUSY:
    case SQLITE_LOCKED:
        return lp_fail(err, LP_E_IO, "the store %s is locked by another program", path);
    case SQLITE_FULL:
        return lp_fail(err, LP_E_IO, "the disk that holds the store %s is full", path);
    case SQLITE_CORRUPT:
    case SQLITE_NOTADB:
        return lp_fail(err, LP_E_INPUT,
                       "the store %s is corrupt; restore it, or move it away and record again",
                       path);
    default:
        return lp_fail(err, LP_E_IO, "cannot use the store %s: %s", path, sqlite3_errmsg(database));
    }
}

bool lp_database_run(sqlite3 *database, const char *sql, lp_error *err)
{
    return sqlite3_exec(database, sql, NULL, NULL, NULL) == SQLITE_OK ||
           lp_database_fail(database, err);
}

static sqlite3_stmt *prepare(sqlite3 *database, lp_error *err, const char *sql, const char *types,
                             va_list arguments)
{
    sqlite3_stmt *statement = NULL;
    if (sqlite3_prepare_v2(database, sql, -1, &statement, NULL) != SQLITE_OK) {
        lp_database_fail(database, err);
        return NULL;
    }
    for (int i = 0; types[i]; i++) {
        if (types[i] == 't') {
            sqlite3_bind_text(statement, i + 1, va_arg(arguments, const char *), -1, SQLITE_STATIC);
        } else if (types[i] == 'i') {
            sqlite3_bind_int(statement, i + 1, va_arg(arguments, int));
        } else if (types[i] == 'l') {
            sqlite3_bind_int64(statement, i + 1, va_arg(arguments, int64_t));
        } else {
            size_t size;
            const void *bytes = g_bytes_get_data(va_arg(arguments, GBytes *), &size);
            sqlite3_bind_blob64(statement, i + 1, size ? bytes : "", size, SQLITE_STATIC);
        }
    }
    return statement;
}

sqlite3_stmt *lp_database_query(sqlite3 *database, lp_error *err, const char *sql,
                                const char *types, ...)
{
    va_list arguments;
    va_start(arguments, types);
    sqlite3_stmt *statement = prepare(database, err, sql, types, arguments);
    va_end(arguments);
    return statement;
}

bool lp_database_change(sqlite3 *database, lp_error *err, const char *sql, const char *types, ...)
{
    va_list arguments;
    va_start(arguments, types);
    g_autoptr(sqlite3_stmt) statement = prepare(database, err, sql, types, arguments);
    va_end(arguments);
    return statement && (sqlite3_step(statement) == SQLITE_DONE || lp_database_fail(database, err));
}

const char *lp_database_text(sqlite3_stmt *row, int column)
{
    const char *text = (const char *)sqlite3_column_text(row, column);
    return text ? text : "";
}

bool lp_database_finish(sqlite3 *database, bool succeeded, lp_error *err)
{
    if (succeeded && lp_database_run(database, "COMMIT", err))
        return true;
    lp_database_run(database, "ROLLBACK", NULL);
    return false;
}

bool lp_database_version(sqlite3 *database, int *version, lp_error *err)
{
    g_autoptr(sqlite3_stmt) row = lp_database_query(database, err, "PRAGMA user_version", "");
    if (!row || sqlite3_step(row) != SQLITE_ROW)
        return lp_database_fail(database, err);
    *version = sqlite3_column_int(row, 0);
    return true;
}

static bool create_tables(sqlite3 *database, const lp_schema *schema, int *version, lp_error *err)
{
    if (!lp_database_run(database, "PRAGMA auto_vacuum = FULL; BEGIN IMMEDIATE", err))
        return false;
    g_autofree char *sql =
        g_strdup_printf("%s; PRAGMA user_version = %d", schema->tables, schema->version);
    /* Another process may have made them while this one waited for the lock. */
    bool made = lp_database_version(database, version, err) &&
                (*version || lp_database_run(database, sql, err)) &&
                lp_database_version(database, version, err);
    return lp_database_finish(database, made, err);
}

static bool is_known(sqlite3 *database, const lp_schema *schema, int version, lp_error *err)
{
    return (version >= 1 && version <= schema->version) ||
           lp_fail(err, LP_E_UNSUPPORTED,
                   "the store %s is from a newer limpet (format %d, not %d); upgrade limpet",
                   sqlite3_db_filename(database, "main"), version, schema->version);
}

bool lp_database_begin(sqlite3 *database, const lp_schema *schema, lp_error *err)
{
    if (!lp_database_run(database, "BEGIN IMMEDIATE", err))
        return false;
    /* Another process may have changed the format since this one opened the file. */
    int version = 0;
    bool is_ready =
        lp_database_version(database, &version, err) && is_known(database, schema, version, err);
    for (; is_ready && version < schema->version; version++) {
        g_autofree char *sql = g_strdup_printf("%s; PRAGMA user_version = %d",
                                               schema->upgrades[version - 1], version + 1);
        is_ready = lp_database_run(database, sql, err);
    }
    return is_ready || lp_database_finish(database, false, err);
}

static bool create_file(const char *folder, const char *path, lp_error *err)
{
    /* Not open and close: closing a file drops the locks that other threads hold on it. */
    if (g_mkdir_with_parents(folder, 0700) || (mknod(path, S_IFREG | 0600, 0) && errno != EEXIST))
        return lp_fail(err, LP_E_IO, "cannot make the store %s: %s", path, g_strerror(errno));
    /* Only limpet's own files, since the user may have named a folder that holds others. */
    static const char patterns[] = "/.gitignore\n/*.db\n/*.db-journal\n";
    g_autofree char *ignore = g_build_filename(folder, ".gitignore", NULL);
    if (!g_file_test(ignore, G_FILE_TEST_EXISTS))
        g_file_set_contents(ignore, patterns, -1, NULL);
    return true;
}

sqlite3 *lp_database_open(const char *folder, const lp_schema *schema, bool create, lp_error *err)
{
    g_autofree char *path = g_build_filename(folder, schema->file, NULL);
    if (access(path, R_OK) != 0 && errno == EACCES) {
        lp_fail(err, LP_E_IO, "cannot read the store in %s: %s", folder, g_strerror(errno));
        return NULL;
    }
    if (!g_file_test(path, G_FILE_TEST_EXISTS) &&
        !(create ? create_file(folder, path, err)
                 : lp_fail(err, LP_E_INPUT, "there is no store in %s", folder)))
        return NULL;
    g_autoptr(sqlite3) database = NULL;
    if (sqlite3_open_v2(path, &database, SQLITE_OPEN_READWRITE, NULL) != SQLITE_OK) {
        lp_fail(err, LP_E_IO, "cannot open the store %s: %s", path, sqlite3_errmsg(database));
        return NULL;
    }
    sqlite3_busy_timeout(database, LP_MAX_STORE_WAIT_MS);
    int version = 0;
    /* What is deleted may have been a secret. */
    if (!lp_database_run(database, "PRAGMA secure_delete = ON; PRAGMA temp_store = MEMORY", err) ||
        !lp_database_version(database, &version, err) ||
        (!version && !create_tables(database, schema, &version, err)))
        return NULL;
    return is_known(database, schema, version, err) ? g_steal_pointer(&database) : NULL;
}
