#include "store/scrubbing.h"

#include "base/text.h"
#include "page/keys.h"
#include "store/packing.h"

static bool scrub(char **text, char *(*hide)(const char *))
{
    char *hidden = hide(*text);
    bool changed = !lp_text_equal(hidden, *text);
    lp_text_take(text, hidden);
    return changed;
}

static bool scrub_tests(GPtrArray *tests)
{
    bool changed = false;
    for (unsigned i = 0; i < tests->len; i++)
        changed |= scrub(&((lp_test *)tests->pdata[i])->name, lp_keys_hide);
    return changed;
}

bool lp_finding_scrub(lp_finding *finding)
{
    bool changed = scrub(&finding->suggestion, lp_keys_hide_in_locator);
    if (changed)
        *finding->suggestion = *finding->new_strategy = '\0';
    changed |= scrub(&finding->value, lp_keys_hide_in_locator);
    char **prose[] = {&finding->reason, &finding->element, &finding->runner_up};
    for (size_t i = 0; i < G_N_ELEMENTS(prose); i++)
        changed |= scrub(prose[i], lp_keys_hide);
    changed |= scrub_tests(finding->tests);
    return scrub_tests(finding->working_tests) || changed;
}

static const char *text_of(sqlite3_value *value)
{
    const char *text = (const char *)sqlite3_value_text(value);
    return text ? text : "";
}

static void scrub_text(sqlite3_context *call, int count, sqlite3_value **arguments)
{
    (void)count;
    char *(*hide)(const char *) = sqlite3_user_data(call) ? lp_keys_hide_in_locator : lp_keys_hide;
    sqlite3_result_text(call, hide(text_of(*arguments)), -1, g_free);
}

static void scrub_finding(sqlite3_context *call, int count, sqlite3_value **arguments)
{
    (void)count;
    const char *text = text_of(*arguments);
    g_autoptr(json_object) stored = lp_json_parse(text, strlen(text), NULL);
    g_autoptr(lp_finding) finding = lp_finding_from_json(stored);
    g_autoptr(json_object) scrubbed =
        lp_finding_scrub(finding) ? lp_finding_to_json(finding) : NULL;
    sqlite3_result_text(call, scrubbed ? lp_json_text(scrubbed) : text, -1, SQLITE_TRANSIENT);
}

/* A damaged page stays as it is. */
static void scrub_page(sqlite3_context *call, int count, sqlite3_value **arguments)
{
    (void)count;
    const void *bytes = sqlite3_value_blob(*arguments);
    g_autoptr(GBytes) stored = g_bytes_new(bytes, (size_t)sqlite3_value_bytes(*arguments));
    g_autofree char *text = lp_unpack(stored, NULL);
    g_autoptr(GBytes) packed =
        text && scrub(&text, lp_keys_hide_in_snapshot) ? lp_pack(text) : NULL;
    if (packed)
        sqlite3_result_blob64(call, g_bytes_get_data(packed, NULL), g_bytes_get_size(packed),
                              SQLITE_TRANSIENT);
    else
        sqlite3_result_value(call, *arguments);
}

void lp_scrubbing_teach(sqlite3 *database)
{
    sqlite3_create_function(database, "scrub_page", 1, SQLITE_UTF8, NULL, scrub_page, NULL, NULL);
    sqlite3_create_function(database, "scrub_finding", 1, SQLITE_UTF8, NULL, scrub_finding, NULL,
                            NULL);
    sqlite3_create_function(database, "scrub_text", 1, SQLITE_UTF8, NULL, scrub_text, NULL, NULL);
    sqlite3_create_function(database, "scrub_locator", 1, SQLITE_UTF8, database, scrub_text, NULL,
                            NULL);
}
