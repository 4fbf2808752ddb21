#include "proxy/session.h"

#include "base/lock.h"
#include "base/text.h"
#include "capture/capture.h"
#include "heal/waiting.h"
#include "net/json_response.h"
#include "proxy/sent_secrets.h"
#include "webdriver/protocol.h"

void lp_session_flush(lp_session *session)
{
    lp_flush flush = {0};
    lp_recorder_flush(session->recorder, &flush);
    json_object_put(flush.alert);
    json_object_put(flush.healed);
    json_object_put(flush.frames);
}

static void *watch_for_pauses(void *data)
{
    lp_session *session = data;
    LP_HOLD(&session->lock);
    while (!session->is_closed) {
        int64_t pause = session->last_command + LP_SUITE_PAUSE_MS * G_TIME_SPAN_MILLISECOND;
        if (!lp_recorder_waiting(session->recorder))
            g_cond_wait(&session->has_work, &session->lock);
        else if (g_get_monotonic_time() < pause)
            g_cond_wait_until(&session->has_work, &session->lock, pause);
        else if (lp_recorder_sees_alert(session->recorder))
            lp_recorder_drop(session->recorder);
        else
            lp_session_flush(session);
    }
    return NULL;
}

static void note_timeouts(lp_session *session, json_object *timeouts)
{
    if (lp_json_member(timeouts, "implicit"))
        session->implicit_wait_ms = json_object_get_int(lp_json_member(timeouts, "implicit"));
    lp_recorder_note_timeouts(session->recorder, timeouts);
}

lp_session *lp_session_new(lp_session_options options, const char *path, json_object *capabilities)
{
    lp_session *session = g_atomic_rc_box_new0(lp_session);
    session->options = options;
    session->path = g_strdup(path);
    session->find_context = lp_find_context_new();
    session->recorder = lp_recorder_new(options.run, options.driver, session->path, capabilities);
    session->last_command = g_get_monotonic_time();
    note_timeouts(session, lp_json_member(capabilities, "timeouts"));
    session->typed = g_string_new("");
    session->pause_watcher = g_thread_new("pauses", watch_for_pauses, session);
    return session;
}

lp_session *lp_session_ref(lp_session *session)
{
    return g_atomic_rc_box_acquire(session);
}

void lp_session_close(lp_session *session)
{
    g_mutex_lock(&session->lock);
    session->is_closed = true;
    g_cond_signal(&session->has_work);
    g_mutex_unlock(&session->lock);
    g_thread_join(session->pause_watcher);
}

static void clear_session(void *data)
{
    lp_session *session = data;
    lp_recorder_free(session->recorder);
    lp_find_context_free(session->find_context);
    g_free(session->path);
    g_free(session->typed_into);
    g_free(session->site);
    g_free(session->unseen.element);
    lp_find_unref(session->last_acted);
    g_string_free(session->typed, true);
}

void lp_session_unref(lp_session *session)
{
    if (session)
        g_atomic_rc_box_release_full(session, clear_session);
}

lp_run *lp_session_run(const lp_session *session)
{
    return session->options.run;
}

int64_t lp_session_idle_seconds(lp_session *session)
{
    return (g_get_monotonic_time() - session->last_command) / G_TIME_SPAN_SECOND;
}

static const lp_test *current_test(const lp_session *session)
{
    lp_running_tests *running_tests = session->options.running_tests;
    lp_worker worker = {session->options.owner, session->thread};
    return running_tests ? lp_running_tests_current(running_tests, worker) : NULL;
}

lp_run *lp_session_enter(lp_session *session, lp_find_context **find_context, const lp_test **test)
{
    g_mutex_lock(&session->lock);
    *find_context = session->is_closed ? NULL : session->find_context;
    *test = current_test(session);
    return session->is_closed ? NULL : session->options.run;
}

void lp_session_leave(lp_session *session)
{
    session->last_command = g_get_monotonic_time();
    g_mutex_unlock(&session->lock);
}

static json_object *parse_answer(const lp_response *response)
{
    return response ? lp_json_parse(response->body->str, response->body->len, NULL) : NULL;
}

/* What the driver found, as an array. NULL for any answer but a hit or a miss. */
static json_object *read_elements(const lp_response *response, bool wants_list)
{
    g_autoptr(json_object) answer = parse_answer(response);
    json_object *value = lp_json_member(answer, "value");
    if (wants_list)
        return json_object_is_type(value, json_type_array) ? json_object_get(value) : NULL;
    bool is_hit = lp_json_string(value, LP_ELEMENT_KEY);
    if (!is_hit && !lp_text_equal(lp_webdriver_error(answer), "no such element"))
        return NULL;
    json_object *elements = json_object_new_array();
    if (is_hit)
        json_object_array_add(elements, json_object_get(value));
    return elements;
}

void lp_session_remember(lp_session *session, lp_origin from, json_object *elements)
{
    from.frames = from.frames ? from.frames : session->within;
    for (; from.position < lp_json_length(elements); from.position++, from.secrecy = LP_NOT_PROBED)
        lp_find_context_remember(
            session->find_context,
            lp_json_string(lp_json_item(elements, from.position), LP_ELEMENT_KEY), from);
}

/* The implicit wait does not apply to a script, which a relative locator is. */
static lp_client_waiting client_waiting(const lp_session *session, bool is_relative)
{
    return session->implicit_wait_ms && !is_relative ? LP_HAS_WAITED : LP_MAY_RETRY;
}

/* The answer for the suite if it is not the driver's. */
static lp_response *heal(lp_session *session, lp_find *find, json_object *scope, lp_flush flush)
{
    g_autoptr(json_object) none = json_object_new_array();
    lp_recorder_add(session->recorder, find, scope, none);
    flush.client = client_waiting(session, flush.relative_call);
    if (flush.client == LP_MAY_RETRY &&
        lp_waiting_was_long(lp_waiting_ms_since(session->last_change)))
        flush.client = LP_HAS_PAUSED;
    if (flush.client == LP_HAS_WAITED && !flush.only_repeats)
        flush.waited_ms = session->implicit_wait_ms;
    lp_recorder_flush(session->recorder, &flush);
    g_autoptr(json_object) alert = flush.alert;
    g_autoptr(json_object) healed = flush.healed, frames = flush.frames;
    if (!healed)
        return alert ? lp_json_response(500, alert) : NULL;
    lp_session_remember(session, (lp_origin){find, .scope = scope, .frames = frames}, healed);
    return lp_json_response(200, find->wants_list ? healed : lp_json_item(healed, 0));
}

static void note_use(lp_session *session, const char *element, lp_recording_flag use)
{
    const lp_origin *origin = lp_find_context_origin(session->find_context, element);
    if (origin)
        lp_run_used(session->options.run, origin->find, use);
}

static void note_action(lp_session *session, const char *element, bool succeeded)
{
    const lp_origin *origin = lp_find_context_origin(session->find_context, element);
    if (!origin)
        return;
    lp_run_acted(session->options.run, origin->find, succeeded);
    lp_find_unref(session->last_acted);
    session->last_acted = lp_find_ref(origin->find);
}

/* Learns what the last action caused, before the page goes. */
static void leave_page(lp_session *session)
{
    g_autoptr(lp_find) last = g_steal_pointer(&session->last_acted);
    lp_run *run = session->options.run;
    if (!last)
        return;
    if (lp_run_awaits_effects(run, last) && !lp_recorder_sees_alert(session->recorder)) {
        g_autoptr(json_object) request = lp_json_with("glimpse", "yes");
        g_autoptr(json_object) text = lp_recorder_run(session->recorder, request);
        g_autoptr(lp_capture) capture = lp_capture_read(lp_json_as_string(text), NULL);
        lp_run_glimpse(run, last, capture ? capture->head : NULL);
    }
    lp_run_navigated(run, last);
}

static void note_arguments(lp_session *session, const lp_driver_command *command)
{
    for (size_t i = 0; i < lp_json_length(command->arguments); i++)
        note_use(session, lp_json_string(lp_json_item(command->arguments, i), LP_ELEMENT_KEY),
                 command->reads_element ? LP_READ_FROM : LP_PASSED_ON);
}

static void hold_hit(lp_session *session, lp_find *find, json_object *scope, json_object *elements)
{
    if (!lp_recorder_waiting(session->recorder)) {
        session->oldest_hit = g_get_monotonic_time();
        g_cond_signal(&session->has_work);
    }
    lp_recorder_add(session->recorder, find, scope, elements);
    if (lp_waiting_hits_are_due(lp_recorder_waiting(session->recorder),
                                lp_waiting_ms_since(session->oldest_hit)))
        lp_session_flush(session);
}

static lp_response *send_find(lp_session *session, lp_driver_command *command,
                              const lp_request *request, lp_error *err)
{
    lp_run *run = session->options.run;
    note_use(session, command->element, LP_PASSED_ON);
    command->find.test = current_test(session);
    /* Hosts and ports change between runs. */
    g_autoptr(GString) value = g_string_new(command->find.value);
    lp_find model = command->find;
    if (session->site && g_string_replace(value, session->site, LP_MASK "/", 0)) {
        model.spelled = model.value;
        model.value = value->str;
    }
    g_autoptr(lp_find) find =
        lp_find_context_new_find(session->find_context, &model, command->element);
    g_autoptr(json_object) scope =
        command->element ? lp_json_with(command->is_shadow_root ? LP_SHADOW_KEY : LP_ELEMENT_KEY,
                                        command->element)
                         : NULL;
    bool is_watched = lp_run_watches(run, find);
    lp_client_waiting client = client_waiting(session, command->relative);
    bool skips_wait = is_watched && lp_waiting_may_skip(run, find, client);
    lp_response *own =
        skips_wait ? heal(session, find, scope, (lp_flush){.only_repeats = true}) : NULL;
    if (own)
        return own;

    g_auto(lp_probe) probe =
        is_watched ? lp_recorder_make_find(session->recorder, find, scope) : (lp_probe){0};
    if (probe.alert)
        return lp_json_response(500, probe.alert);
    g_autoptr(json_object) elements = NULL;
    g_autoptr(lp_response) response = NULL;
    lp_origin origin = {find, .scope = scope};
    /* A miss is the driver's to wait for, and to put in words. */
    if (lp_json_length(probe.elements) ||
        (probe.elements && find->wants_list && client == LP_MAY_RETRY)) {
        elements = g_steal_pointer(&probe.elements);
        response = lp_json_response(200, find->wants_list ? elements : lp_json_item(elements, 0));
        json_object *is_secret = lp_json_member(probe.head, "secret");
        if (is_secret)
            origin.secrecy = json_object_get_boolean(is_secret) ? LP_SECRET_FIELD : LP_PLAIN_FIELD;
    } else {
        response = lp_client_send(session->options.driver, request, err);
        elements = read_elements(response, find->wants_list);
        if (lp_json_length(elements))
            g_clear_pointer(&find->sign, g_free);
    }
    lp_session_remember(session, origin, elements);
    if (!is_watched || !elements || (find->sign && lp_run_recall(run, find, client)))
        return g_steal_pointer(&response);
    if (lp_json_length(elements))
        hold_hit(session, find, scope, elements);
    else
        own = heal(session, find, scope,
                   (lp_flush){.relative_call = command->relative ? command->body : NULL});
    return own ? own : g_steal_pointer(&response);
}

static void note_pointer_presses(lp_session *session, json_object *sources)
{
    for (size_t i = 0; i < lp_json_length(sources); i++) {
        json_object *actions = lp_json_member(lp_json_item(sources, i), "actions");
        const char *under_pointer = NULL;
        for (size_t j = 0; j < lp_json_length(actions); j++) {
            json_object *action = lp_json_item(actions, j);
            if (lp_text_equal(lp_json_string(action, "type"), "pointerMove")) {
                under_pointer = lp_json_string(lp_json_member(action, "origin"), LP_ELEMENT_KEY);
                note_use(session, under_pointer, LP_PASSED_ON);
            } else if (lp_text_equal(lp_json_string(action, "type"), "pointerDown")) {
                note_action(session, under_pointer, true);
            }
        }
    }
}

static void note_success(lp_session *session, const lp_driver_command *command,
                         const lp_response *response)
{
    if (command->arguments) {
        note_arguments(session, command);
    } else if (command->reads_element) {
        note_use(session, command->element, LP_READ_FROM);
    } else if (command->kind == LP_ACTIONS) {
        note_pointer_presses(session, lp_json_member(command->body, "actions"));
    } else if (command->kind == LP_ENTER_FRAME || command->kind == LP_GO_TO_TOP) {
        json_object *frame = lp_json_member(command->body, "id");
        note_use(session, lp_json_string(frame, LP_ELEMENT_KEY), LP_PASSED_ON);
        lp_find_context_enter_frame(session->find_context, frame);
    } else if (command->kind == LP_LEAVE_FRAME) {
        lp_find_context_leave_frame(session->find_context);
    } else if (command->kind == LP_SET_TIMEOUTS) {
        note_timeouts(session, command->body);
    } else if (command->kind == LP_GET_SHADOW_ROOT) {
        g_autoptr(json_object) answer = parse_answer(response);
        const char *root = lp_json_string(lp_json_member(answer, "value"), LP_SHADOW_KEY);
        lp_find_context_remember_shadow_root(session->find_context, root, command->element);
    }
}

/* Records the page while it is still as the finds saw it. Returns the error of an alert that got in
 * the way: the driver has dismissed it, as it would have for the suite's own command. */
static json_object *prepare_for_change(lp_session *session, const lp_driver_command *command)
{
    const char *url = command->kind == LP_GO_TO_TOP ? lp_json_string(command->body, "url") : NULL;
    if (url && g_str_has_prefix(url, "http"))
        lp_text_take(&session->site,
                     g_uri_resolve_relative(url, "/",
                                            G_URI_FLAGS_PARSE_RELAXED | G_URI_FLAGS_ENCODED, NULL));
    lp_flush flush = {.overlaps = true};
    lp_recorder_flush(session->recorder, &flush);
    if (!flush.alert)
        flush.alert = lp_sent_secrets_keep(session, command);
    lp_find_context_end_wait(session->find_context);
    return flush.alert;
}

lp_response *lp_session_pass(lp_session *session, lp_driver_command *command,
                             const lp_request *request, lp_error *err)
{
    const char *route = request->path + strlen(session->path);
    if (command->kind == LP_FIND)
        return send_find(session, command, request, err);
    if (command->is_malformed)
        lp_run_warn(session->options.run, "a malformed find request was passed on as it came");
    bool may_change_page = command->kind != LP_READ && command->kind != LP_GET_SHADOW_ROOT &&
                           command->kind != LP_SET_TIMEOUTS;
    if (command->kind == LP_ANSWER_ALERT) {
        /* A prompt does not say whether it asks for a password. */
        g_autoptr(json_object) answer = lp_json_parse(request->body, request->length, NULL);
        lp_secrets_add(lp_run_get_options(session->options.run)->secrets,
                       lp_json_string(answer, "text"));
        lp_recorder_drop(session->recorder);
    } else if (may_change_page) {
        /* Quitting and changing windows work while an alert is open, and must leave it so. */
        bool ignores_alerts = lp_text_equal(route, "/window") || command->kind == LP_CHANGE;
        if (ignores_alerts && !g_str_has_prefix(route, "/execute") &&
            lp_recorder_waiting(session->recorder) && lp_recorder_sees_alert(session->recorder))
            lp_recorder_drop(session->recorder);
        g_autoptr(json_object) alert = prepare_for_change(session, command);
        if (alert && *route)
            return lp_json_response(500, alert);
    }
    if (!*route || (command->kind == LP_GO_TO_TOP && !lp_text_equal(route, "/window"))) {
        lp_recorder_drop(session->recorder);
        leave_page(session);
    }
    lp_response *response = lp_client_send(session->options.driver, request, err);
    if (may_change_page) {
        session->last_change = g_get_monotonic_time();
        lp_recorder_note_change(session->recorder);
    }
    if (response && (command->kind == LP_CLICK || command->kind == LP_TYPE))
        note_action(session, command->element, response->status == 200);
    if (response && response->status == 200)
        note_success(session, command, response);
    return response;
}

lp_response *lp_session_send(lp_session *session, const lp_request *request, int thread,
                             lp_error *err)
{
    g_mutex_lock(&session->lock);
    session->thread = thread;
    lp_response *response = session->is_closed
                                ? lp_client_send(session->options.driver, request, err)
                                : lp_recovery_send(session, request, err);
    lp_session_leave(session);
    return response;
}
