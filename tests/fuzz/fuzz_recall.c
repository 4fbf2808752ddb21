/* What a run reads besides pages and locators. Each input goes to every reader. */
#include "base/text.h"
#include "fuzz/fuzz.h"
#include "heal/running_tests.h"
#include "meaning/captions.h"
#include "page/html_tree.h"
#include "page/keys.h"
#include "reach/obstacles.h"
#include "recall/secrets.h"
#include "recall/trail.h"
#include "review/decisions.h"
#include "review/selectors.h"
#include "store/scrubbing.h"

static void read_trail(const char *text, json_object *json)
{
    g_autoptr(lp_trail) read = lp_trail_new(text), walked = lp_trail_new(NULL);
    for (int i = 0; i < 2; i++) {
        lp_trail_start_find(walked, "key");
        lp_trail_note_look(walked, json);
        lp_trail_note_action(walked, "key", true);
    }
    g_free(lp_trail_write(walked, read));
    g_free(lp_trail_write(read, walked));
}

static void read_json(json_object *json, const lp_page *page)
{
    lp_obstacles_free(lp_obstacles_read(json, page));
    g_autoptr(lp_running_tests) tests = lp_running_tests_new();
    lp_running_tests_report(tests, json, NULL);
    g_autoptr(lp_finding) finding = lp_finding_from_json(json);
    lp_finding_scrub(finding);
    json_object_put(lp_finding_to_json(finding));
}

static void hide(const char *text)
{
    g_free(lp_keys_hide(text));
    g_free(lp_keys_hide_in_locator(text));
    g_free(lp_keys_hide_in_attribute("data-a", text));
    g_free(lp_keys_hide_in_attribute("id", text));
    g_free(lp_keys_hide_in_snapshot(text));
    g_autoptr(lp_secrets) secrets = lp_secrets_new();
    g_autoptr(GString) typed = g_string_new("");
    lp_secrets_add_keys(secrets, typed, text);
}

int LLVMFuzzerTestOneInput(const uint8_t *data, size_t size)
{
    static const char html[] = "<p id=a class='b c'>1<a href=x>é</a><input checked>";
    static lp_page *page;
    if (!page)
        page = lp_html_tree(html, strlen(html), NULL, NULL);
    g_autofree char *text = g_strdup_printf("%.*s", (int)size, size ? (const char *)data : "");
    g_autoptr(json_object) json = lp_json_parse(text, strlen(text), NULL);
    read_trail(text, json);
    read_json(json, page);
    hide(text);
    lp_decisions_free(lp_decisions_read(fuzz_file((const char *)data, size), NULL));
    if (!g_utf8_validate(text, -1, NULL))
        return 0;
    if (lp_selector_check(text, NULL)) {
        g_autoptr(GArray) found = lp_selector_find(text, page, LP_ROOT);
        g_assert(!found || found->len <= (guint)page->count);
    }
    lp_text_is_broken(text);
    float sameness = lp_captions_sameness(text, "Save") + lp_identifiers_sameness("saveAll", text);
    g_assert(sameness >= 0 && sameness <= 2);
    return 0;
}
