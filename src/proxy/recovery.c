/* Commands on an element that a locator found and the test cannot use. */
#include "base/text.h"
#include "net/json_response.h"
#include "proxy/session_state.h"
#include "webdriver/protocol.h"

static lp_driver_command *read_command(const lp_session *session, const lp_request *request)
{
    return lp_driver_command_read(request, request->path + strlen(session->path),
                                  session->find_context);
}

/* The element that a command is about: that of its path, or the first that it passes on. */
static const char *subject_of(const lp_driver_command *command)
{
    json_object *passed =
        command->kind == LP_ENTER_FRAME ? NULL : lp_json_item(command->arguments, 0);
    json_object *sources =
        command->kind == LP_ACTIONS ? lp_json_member(command->body, "actions") : NULL;
    for (size_t i = 0; i < lp_json_length(sources) && !passed; i++)
        passed = lp_json_member(
            lp_json_item(lp_json_member(lp_json_item(sources, i), "actions"), 0), "origin");
    return command->element ? command->element : lp_json_string(passed, LP_ELEMENT_KEY);
}

static lp_response *send_in_frames(lp_session *session, lp_driver_command *command,
                                   const lp_request *request, lp_error *err)
{
    const lp_origin *origin = lp_find_context_origin(session->find_context, subject_of(command));
    if (!origin || !origin->frames)
        return lp_session_pass(session, command, request, err);
    g_autoptr(json_object) frames = json_object_get(origin->frames);
    lp_session_flush(session);
    size_t entered = lp_recorder_enter_frames(session->recorder, session->within = frames);
    lp_response *response = lp_session_pass(session, command, request, err);
    /* To leave would dismiss an alert that the command has raised. */
    if (command->kind != LP_READ && lp_recorder_sees_alert(session->recorder)) {
        session->frames_to_leave = entered;
    } else {
        lp_session_flush(session);
        lp_recorder_leave_frames(session->recorder, entered);
    }
    session->within = NULL;
    return response;
}

static lp_response *send_to(lp_session *session, const lp_request *request, const char *element,
                            const char *successor, lp_error *err)
{
    g_autoptr(GString) path = g_string_new(request->path),
                       body = g_string_new_len(request->body, (gssize)request->length);
    g_string_replace(path, element, successor, 0);
    g_string_replace(body, element, successor, 0);
    lp_request turned = *request;
    turned.path = path->str;
    turned.body = request->body ? body->str : NULL;
    turned.length = body->len;
    g_autoptr(lp_driver_command) command = read_command(session, &turned);
    return send_in_frames(session, command, &turned, err);
}

static bool is_refused(const lp_driver_command *command, const lp_response *response)
{
    if ((command->kind != LP_CLICK && command->kind != LP_TYPE) || response->status == 200)
        return false;
    g_autoptr(json_object) answer = lp_json_parse(response->body->str, response->body->len, NULL);
    const char *error = lp_webdriver_error(answer);
    return lp_text_equal(error, "element not interactable") ||
           lp_text_equal(error, "element click intercepted") ||
           lp_text_equal(error, "invalid element state");
}

/* A wait for an element to go ends at the first "no". One that goes on asking wants it shown. */
static bool is_awaited_in_vain(lp_session *session, const lp_driver_command *command,
                               const lp_response *response)
{
    if (!command->asks_if_shown || response->status != 200 || !strstr(response->body->str, "false"))
        return false;
    uint64_t wait = lp_find_context_wait(session->find_context);
    if (lp_text_equal(session->unseen.element, command->element) && session->unseen.wait == wait)
        return lp_waiting_ms_since(session->unseen.since) >= LP_UNSEEN_MS;
    lp_text_take(&session->unseen.element, g_strdup(command->element));
    session->unseen.wait = wait;
    session->unseen.since = g_get_monotonic_time();
    return false;
}

static lp_response *choose_by_script(lp_session *session, const char *option)
{
    g_autoptr(json_object) request = json_object_new_object();
    json_object *errand = lp_json_with("does", "choose");
    json_object_object_add(errand, "element", lp_json_with(LP_ELEMENT_KEY, option));
    json_object_object_add(request, "errand", errand);
    g_autoptr(json_object) done = lp_recorder_run(session->recorder, request);
    return done ? lp_json_response(200, NULL) : NULL;
}

/* The answer to the command on the recorded element, or NULL if it is not to be repeated. */
static lp_response *recover(lp_session *session, const lp_driver_command *command,
                            const lp_request *request, lp_error *err)
{
    const lp_origin *origin = lp_find_context_origin(session->find_context, command->element);
    if (!origin || origin->frames || !lp_run_could_heal(session->options.run, origin->find))
        return NULL;
    lp_find again = *origin->find;
    again.sign = NULL;
    again.wait = lp_find_context_wait(session->find_context);
    g_autoptr(lp_find) find = lp_find_new(&again);
    g_autoptr(json_object) scope = json_object_get(origin->scope);
    lp_recorder_add_failure(session->recorder, find, scope, command->element);
    lp_flush flush = {
        .waited_ms = command->asks_if_shown ? (int)lp_waiting_ms_since(session->unseen.since) : 0};
    lp_recorder_flush(session->recorder, &flush);
    g_autoptr(json_object) alert = flush.alert, healed = flush.healed, frames = flush.frames;
    const char *successor = lp_json_string(lp_json_item(healed, 0), LP_ELEMENT_KEY);
    if (!successor)
        return alert ? lp_json_response(500, alert) : NULL;
    if (flush.is_behind_widget && command->kind != LP_CLICK)
        return NULL;
    if (flush.is_behind_widget) {
        lp_response *done = choose_by_script(session, successor);
        lp_run_acted(session->options.run, find, done);
        return done;
    }
    lp_session_remember(session, (lp_origin){find, .scope = scope, .frames = frames}, healed);
    lp_origin *failed = lp_find_context_origin(session->find_context, command->element);
    if (failed && !lp_text_equal(successor, command->element))
        lp_text_take(&failed->successor, g_strdup(successor));
    return send_to(session, request, command->element, successor, err);
}

lp_response *lp_recovery_send(lp_session *session, const lp_request *request, lp_error *err)
{
    g_autoptr(lp_driver_command) command = read_command(session, request);
    if (!g_str_has_prefix(request->path + strlen(session->path), "/alert/")) {
        lp_recorder_leave_frames(session->recorder, session->frames_to_leave);
        session->frames_to_leave = 0;
    }
    const char *subject = subject_of(command);
    const lp_origin *origin = lp_find_context_origin(session->find_context, subject);
    g_autofree char *successor = origin ? g_strdup(origin->successor) : NULL;
    if (successor)
        return send_to(session, request, subject, successor, err);
    g_autoptr(lp_response) response = send_in_frames(session, command, request, err);
    bool is_broken = response && (is_refused(command, response) ||
                                  is_awaited_in_vain(session, command, response));
    lp_response *recovered = is_broken ? recover(session, command, request, NULL) : NULL;
    return recovered ? recovered : g_steal_pointer(&response);
}
