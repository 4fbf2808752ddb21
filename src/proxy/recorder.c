#include "proxy/recorder.h"

#include "base/text.h"
#include "capture/capture.h"
#include "proxy/relative.h"
#include "webdriver/protocol.h"

enum { SCRIPT_MS = 5000, MOST_FAILED_PROBES = 20 };

struct lp_recorder {
    lp_run *run;
    lp_client *driver;
    const char *session;
    GPtrArray *finds;   /* lp_find */
    GPtrArray *results; /* for each, its Find of capture.js */
    int suite_script_ms;
    int probes_left; /* failures in a row use them up */
    GThread *judging;
    bool has_probed; /* in this document, as far as is known */
};

lp_recorder *lp_recorder_new(lp_run *run, lp_client *driver, const char *session,
                             json_object *capabilities)
{
    lp_recorder *recorder = g_new(lp_recorder, 1);
    *recorder = (lp_recorder){
        run,
        driver,
        session,
        g_ptr_array_new_with_free_func((GDestroyNotify)lp_find_unref),
        g_ptr_array_new_with_free_func(lp_json_release),
        INT_MAX,
        json_object_get_string_len(lp_json_member(capabilities, "browserName")) ? MOST_FAILED_PROBES
                                                                                : 0,
        .judging = NULL};
    return recorder;
}

void lp_recorder_free(lp_recorder *recorder)
{
    if (!recorder)
        return;
    g_ptr_array_unref(recorder->finds);
    g_ptr_array_unref(recorder->results);
    g_free(recorder);
}

void lp_recorder_add(lp_recorder *recorder, lp_find *find, json_object *scope,
                     json_object *elements)
{
    g_ptr_array_add(recorder->finds, lp_find_ref(find));
    g_ptr_array_add(recorder->results, lp_observe_describe_find(find, scope, elements));
}

void lp_recorder_add_failure(lp_recorder *recorder, lp_find *find, json_object *scope,
                             const char *element)
{
    g_autoptr(json_object) elements = json_object_new_array();
    json_object_array_add(elements, lp_json_with(LP_ELEMENT_KEY, element));
    lp_recorder_add(recorder, find, scope, elements);
    json_object_object_add(recorder->results->pdata[recorder->results->len - 1], "failed",
                           json_object_new_boolean(true));
}

size_t lp_recorder_waiting(const lp_recorder *recorder)
{
    return recorder->finds->len;
}

void lp_recorder_drop(lp_recorder *recorder)
{
    if (recorder->judging)
        g_thread_join(g_steal_pointer(&recorder->judging));
    g_ptr_array_set_size(recorder->finds, 0);
    g_ptr_array_set_size(recorder->results, 0);
}

void lp_recorder_note_change(lp_recorder *recorder)
{
    lp_recorder_drop(recorder);
    recorder->has_probed = false;
}

static json_object *ask(lp_recorder *recorder, const char *method, const char *command,
                        const char *body)
{
    g_autofree char *path = g_strconcat(recorder->session, command, NULL);
    return lp_webdriver_send(recorder->driver, method, path, body, NULL);
}

bool lp_recorder_sees_alert(lp_recorder *recorder)
{
    g_autoptr(json_object) answer = ask(recorder, "GET", "/alert/text", NULL);
    return !lp_text_equal(lp_webdriver_error(answer), "no such alert");
}

void lp_recorder_note_timeouts(lp_recorder *recorder, json_object *timeouts)
{
    json_object *limit;
    if (json_object_object_get_ex(timeouts, "script", &limit))
        recorder->suite_script_ms = limit ? json_object_get_int(limit) : INT_MAX;
}

static void set_script_limit(lp_recorder *recorder, int milliseconds)
{
    g_autofree char *body = g_strdup_printf("{\"script\":%d}", milliseconds);
    if (recorder->suite_script_ms < SCRIPT_MS)
        json_object_put(ask(recorder, "POST", "/timeouts", body));
}

typedef struct {
    lp_recorder *recorder;
    lp_flush *flush;
    bool is_stale; /* the driver refused the script for one of its references */
} attempt;

/* The position is part of what the test asks for, so healed elements must have it too. */
static json_object *keep_placed(lp_recorder *recorder, json_object *relative_call,
                                json_object *elements)
{
    g_autoptr(json_object) placing = lp_relative_call_on(relative_call, elements);
    g_autoptr(json_object) answer = ask(recorder, "POST", "/execute/sync", lp_json_text(placing));
    json_object *placed = lp_json_member(answer, "value");
    if (lp_json_length(placed) != lp_json_length(elements))
        lp_run_warn(recorder->run, "a relative locator was not healed, since what it meant is not "
                                   "in the position that it asks for");
    return json_object_get(placed);
}

static json_object *call(lp_recorder *recorder, const char *function, json_object *request)
{
    /* The suite's time limit on scripts is meant for its own. */
    set_script_limit(recorder, SCRIPT_MS);
    json_object *answer =
        lp_webdriver_call(recorder->driver, recorder->session, function, request, NULL);
    set_script_limit(recorder, recorder->suite_script_ms);
    return answer;
}

void lp_probe_clear(lp_probe *probe)
{
    json_object_put(probe->head);
    json_object_put(probe->elements);
    json_object_put(probe->alert);
}

/* Takes `described`, an array with a ProbedFind of probe.js for each of the finds. */
static lp_probe run_probe(lp_recorder *recorder, lp_find *const *finds, size_t count,
                          json_object *described)
{
    g_autoptr(json_object) request = lp_run_prepare_probe(recorder->run);
    json_object_object_add(request, "finds", described);
    g_autoptr(json_object) answer =
        recorder->has_probed ? call(recorder, lp_probe_again_function(), request) : NULL;
    if (!lp_json_member(answer, "value")) {
        json_object_put(answer);
        answer = call(recorder, lp_probe_function(), request);
    }
    recorder->has_probed = true;
    json_object *value = lp_json_member(answer, "value");
    if (lp_text_equal(lp_webdriver_error(answer), "unexpected alert open"))
        return (lp_probe){.alert = json_object_get(value)};
    g_autoptr(lp_capture) line = lp_capture_read(lp_json_as_string(lp_json_item(value, 0)), NULL);
    if (recorder->probes_left)
        recorder->probes_left = line ? MOST_FAILED_PROBES : recorder->probes_left - 1;
    if (!line)
        return (lp_probe){0};
    lp_run_note_probe(recorder->run, finds, count, line->head);
    json_object_array_del_idx(value, 0, 1);
    return (lp_probe){json_object_get(line->head), json_object_get(value), NULL};
}

static json_object *array_of(json_object *item)
{
    json_object *array = json_object_new_array();
    if (item)
        json_object_array_add(array, item);
    return array;
}

static bool is_run_by_browser(const lp_find *find)
{
    return lp_text_equal(find->strategy, "css selector") ||
           lp_text_equal(find->strategy, "xpath") ||
           (lp_text_equal(find->strategy, "tag name") &&
            !find->value[strspn(find->value, G_CSET_a_2_z G_CSET_DIGITS "-")]);
}

lp_probe lp_recorder_make_find(lp_recorder *recorder, lp_find *find, json_object *scope)
{
    if (!recorder->probes_left || recorder->suite_script_ms < SCRIPT_MS ||
        !is_run_by_browser(find) || !lp_run_wants_sign(recorder->run, find))
        return (lp_probe){0};
    json_object *described = lp_observe_describe_find(find, scope, NULL);
    json_object_object_add(described, "list", json_object_new_boolean(find->wants_list));
    lp_probe made = run_probe(recorder, &find, 1, array_of(described));
    for (size_t i = 0; i < lp_json_length(made.elements); i++)
        if (!lp_json_string(lp_json_item(made.elements, i), LP_ELEMENT_KEY))
            g_clear_pointer(&made.elements, json_object_put);
    return made;
}

lp_probe lp_recorder_probe_field(lp_recorder *recorder, const char *element)
{
    json_object *described = element ? json_object_new_object() : NULL;
    if (element)
        json_object_object_add(described, "elements",
                               array_of(lp_json_with(LP_ELEMENT_KEY, element)));
    return run_probe(recorder, NULL, 0, array_of(described));
}

static json_object *run_script(void *data, json_object *request)
{
    attempt *a = data;
    lp_recorder *recorder = a->recorder;
    g_autoptr(json_object) answer = call(recorder, lp_capture_function(), request);
    const char *error = lp_webdriver_error(answer);
    json_object *value = lp_json_member(answer, "value");
    if (lp_text_equal(error, "unexpected alert open"))
        a->flush->alert = json_object_get(value);
    if (lp_text_equal(error, "javascript error") && !strstr(lp_json_text(value), "unloaded"))
        lp_run_warn(recorder->run, "a page could not be read, so its locators were left alone");
    a->is_stale = error && (strstr(error, "element") || strstr(error, "shadow"));
    if (a->flush->relative_call && lp_json_member(request, "pick") && lp_json_length(value))
        return keep_placed(recorder, a->flush->relative_call, value);
    return error ? NULL : json_object_get(value);
}

json_object *lp_recorder_run(lp_recorder *recorder, json_object *request)
{
    lp_flush flush = {0};
    json_object *result = run_script(&(attempt){recorder, &flush, false}, request);
    json_object_put(flush.alert);
    return result;
}

static bool enter_frame(lp_recorder *recorder, json_object *frame)
{
    g_autoptr(json_object) body = json_object_new_object();
    json_object_object_add(body, "id", json_object_get(frame));
    g_autoptr(json_object) answer =
        frame ? ask(recorder, "POST", "/frame", lp_json_text(body)) : NULL;
    return answer && !lp_webdriver_error(answer);
}

size_t lp_recorder_enter_frames(lp_recorder *recorder, json_object *frames)
{
    size_t entered = 0;
    while (enter_frame(recorder, lp_json_item(frames, entered)))
        entered++;
    return entered;
}

void lp_recorder_leave_frames(lp_recorder *recorder, size_t count)
{
    while (count--)
        json_object_put(ask(recorder, "POST", "/frame/parent", "{}"));
}

static json_object *descend(void *data, json_object *frame, int frames, size_t count)
{
    attempt *a = data;
    g_autoptr(json_object) request = json_object_new_object(), way = json_object_new_array(),
                           picked = NULL;
    json_object *pick = json_object_new_array();
    for (size_t i = 0; i < count; i++)
        json_object_array_add(pick, json_object_new_int((int)i));
    json_object_object_add(request, "pick", pick);
    while ((int)lp_json_length(way) < frames && enter_frame(a->recorder, frame)) {
        json_object_array_add(way, json_object_get(frame));
        json_object_put(picked);
        picked = lp_recorder_run(a->recorder, request);
        frame = lp_json_item(picked, 0);
    }
    lp_recorder_leave_frames(a->recorder, lp_json_length(way));
    if ((int)lp_json_length(way) < frames)
        return NULL;
    a->flush->frames = g_steal_pointer(&way);
    return g_steal_pointer(&picked);
}

static bool is_miss(const lp_recorder *recorder, unsigned at)
{
    json_object *result = recorder->results->pdata[at];
    return !lp_json_length(lp_json_member(result, "elements")) || lp_json_member(result, "failed");
}

/* False if a reference has gone stale. */
static bool show(lp_recorder *recorder, unsigned from, unsigned to, lp_flush *flush)
{
    const lp_find *const *finds =
        from < to ? (const lp_find **)recorder->finds->pdata + from : NULL;
    json_object *const *results = finds ? (json_object **)recorder->results->pdata + from : NULL;
    bool missed = finds && is_miss(recorder, to - 1);
    attempt a = {recorder, flush, false};
    lp_observer observer = {
        recorder->run, &a,
        run_script,    flush->only_repeats,
        flush->client, flush->waited_ms,
        descend,       .background = flush->overlaps ? &recorder->judging : NULL};
    flush->healed = lp_observe_finds(&observer, finds, results, to - from, missed);
    flush->is_behind_widget = observer.is_behind_widget;
    return !a.is_stale;
}

/* One stale element spoils a script, so the rest are tried in halves. */
static void show_what_is_left(lp_recorder *recorder, unsigned from, unsigned to, lp_flush *flush,
                              int *attempts)
{
    if ((*attempts)-- <= 0 || flush->alert || show(recorder, from, to, flush) || to - from < 2)
        return;
    unsigned middle = from + (to - from) / 2;
    show_what_is_left(recorder, from, middle, flush, attempts);
    show_what_is_left(recorder, middle, to, flush, attempts);
}

/* The driver made some of the waiting hits, which so have no sign. Drops those that are familiar.
 */
static void probe_unsigned(lp_recorder *recorder, lp_flush *flush)
{
    g_autoptr(GPtrArray) finds = g_ptr_array_new_with_free_func((GDestroyNotify)lp_find_unref);
    g_autoptr(json_object) described = json_object_new_array();
    for (unsigned i = 0; recorder->probes_left && i < recorder->finds->len; i++) {
        lp_find *find = recorder->finds->pdata[i];
        if (find->sign || is_miss(recorder, i) || !lp_run_wants_sign(recorder->run, find))
            continue;
        g_ptr_array_add(finds, lp_find_ref(find));
        json_object_array_add(described, json_object_get(recorder->results->pdata[i]));
    }
    if (!finds->len)
        return;
    g_auto(lp_probe) probe =
        run_probe(recorder, (lp_find **)finds->pdata, finds->len, json_object_get(described));
    flush->alert = g_steal_pointer(&probe.alert);
    for (unsigned i = 0, at = 0; i < finds->len; i++) {
        if (lp_run_recall(recorder->run, finds->pdata[i], LP_MAY_RETRY) &&
            g_ptr_array_find(recorder->finds, finds->pdata[i], &at)) {
            g_ptr_array_remove_index(recorder->finds, at);
            g_ptr_array_remove_index(recorder->results, at);
        }
    }
}

void lp_recorder_flush(lp_recorder *recorder, lp_flush *flush)
{
    probe_unsigned(recorder, flush);
    unsigned count = flush->alert ? 0 : recorder->finds->len;
    if (count && !show(recorder, 0, count, flush) && count > 1) {
        int attempts = 16;
        flush->overlaps = false;
        show_what_is_left(recorder, 0, count - 1, flush, &attempts);
        if (!flush->alert)
            show(recorder, count - 1, count, flush);
    }
    if (!recorder->judging)
        lp_recorder_drop(recorder);
}
