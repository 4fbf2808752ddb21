#include "proxy/bidi.h"

#include "base/lock.h"
#include "base/text.h"
#include "capture/capture.h"
#include "heal/observe.h"
#include "locator/query/spell.h"

/* Clients count their commands from 0, so limpet's own start far above. */
enum { FIRST_OWN_ID = 2000000000, SCRIPT_SECONDS = 5 };

typedef struct {
    lp_relay *relay;
    lp_session *session;
    GThreadPool *worker; /* The relay must go on: a find may be waiting for another message. */
    GMutex lock;
    GCond answered;
    GHashTable *finds;  /* id -> the command, for finds that the driver has yet to answer */
    GHashTable *frames; /* a browsing context -> its name_frame; for the worker alone */
    int own_id;
    json_object *own_answer;
    bool is_closed;
} watcher;

typedef struct {
    json_object *command, *answer;
    char *text; /* of the answer */
} answered_find;

static json_object *await_answer(watcher *w, json_object *command)
{
    g_mutex_lock(&w->lock);
    lp_json_set_int(command, "id", ++w->own_id);
    g_clear_pointer(&w->own_answer, json_object_put);
    g_mutex_unlock(&w->lock);
    bool waiting = lp_relay_send(w->relay, LP_TO_SERVER, lp_json_text(command));
    int64_t deadline = g_get_monotonic_time() + SCRIPT_SECONDS * G_TIME_SPAN_SECOND;
    LP_HOLD(&w->lock);
    while (waiting && !w->own_answer && !w->is_closed)
        waiting = g_cond_wait_until(&w->answered, &w->lock, deadline);
    return g_steal_pointer(&w->own_answer);
}

static void add_node(json_object *arguments, const char *id)
{
    json_object_array_add(arguments,
                          id ? lp_json_with("sharedId", id) : lp_json_with("type", "null"));
}

/* Takes the arguments. */
static json_object *call_function(watcher *w, const char *context, const char *function,
                                  json_object *arguments)
{
    json_object *call = lp_json_with("functionDeclaration", function);
    json_object_object_add(call, "arguments", arguments);
    json_object_object_add(call, "awaitPromise", json_object_new_boolean(false));
    json_object_object_add(call, "target", lp_json_with("context", context));
    g_autoptr(json_object) command = lp_json_with("method", "script.callFunction");
    json_object_object_add(command, "params", call);
    g_autoptr(json_object) answer = await_answer(w, command);
    return json_object_get(
        lp_json_member(lp_json_member(lp_json_member(answer, "result"), "result"), "value"));
}

typedef struct {
    watcher *watcher;
    const char *context, *scope;
    json_object *nodes;
} find_site;

static json_object *run_script(void *data, json_object *request)
{
    const find_site *site = data;
    g_autofree char *function = g_strconcat(
        "(text, scope, ...elements) => { const request = JSON.parse(text);"
        "if (request.finds) Object.assign(request.finds[0], {scope, elements}); return (",
        lp_capture_function(), ")(request); }", NULL);
    json_object *arguments = json_object_new_array(), *text = lp_json_with("type", "string");
    lp_json_set_string(text, "value", lp_json_text(request));
    json_object_array_add(arguments, text);
    add_node(arguments, site->scope);
    for (size_t i = 0; i < lp_json_length(site->nodes); i++)
        add_node(arguments, lp_json_string(lp_json_item(site->nodes, i), "sharedId"));
    return call_function(site->watcher, site->context, function, arguments);
}

/* A context's id is new in each run, so it is known by its place among the frames. NULL for a page.
 */
static const char *name_frame(watcher *w, const char *context)
{
    static const char function[] =
        "() => { let name = ''; for (let view = window; view !== view.parent; view = view.parent) {"
        "let i = 0; while (i < view.parent.length && view.parent[i] !== view) i++;"
        "name = `/frame ${i}${name}`; } return name; }";
    if (context && !g_hash_table_contains(w->frames, context)) {
        g_autoptr(json_object) name = call_function(w, context, function, json_object_new_array());
        if (lp_json_as_string(name))
            g_hash_table_insert(w->frames, g_strdup(context), g_strdup(lp_json_as_string(name)));
    }
    const char *name = context ? g_hash_table_lookup(w->frames, context) : NULL;
    return name && *name ? name : NULL;
}

/* The nodes that heal a miss, or NULL. */
static json_object *observe(watcher *w, lp_run *run, const lp_find *find, json_object *params,
                            const char *scope, json_object *nodes)
{
    find_site site = {w, lp_json_string(params, "context"), scope, nodes};
    g_autoptr(json_object) described = lp_observe_describe_find(find, NULL, NULL);
    return lp_observe_finds(&(lp_observer){run, &site, .call = run_script}, &find, &described, 1,
                            !lp_json_length(nodes));
}

static lp_find *read_find(lp_find_context *find_context, const lp_test *test, json_object *params,
                          const char *frame, const char *scope)
{
    json_object *locator = lp_json_member(params, "locator"),
                *value = lp_json_member(locator, "value");
    const char *type = lp_json_string(locator, "type");
    if (!value || !type || lp_text_equal(type, "context"))
        return NULL;
    const char *words =
        lp_text_equal(type, "innerText") ? lp_json_as_string(value) : lp_json_string(value, "name");
    g_autofree char *literal = words ? lp_spell_xpath_string(words) : NULL;
    bool is_partial = lp_text_equal(lp_json_string(locator, "matchType"), "partial");
    g_autofree char *claim =
        words ? g_strdup_printf(is_partial ? "//*[contains(., %s)]" : "//*[.=%s]", literal)
              : g_strdup(lp_text_equal(type, "accessibility") ? "*" : NULL);
    lp_find model = {.strategy = lp_text_equal(type, "css") ? "css selector"
                                 : is_partial               ? "partial innerText"
                                                            : type,
                     .value = json_object_get_string(value),
                     .wants_list = json_object_get_int(lp_json_member(params, "maxNodeCount")) != 1,
                     .context = frame,
                     .claim = claim,
                     .test = test};
    return lp_find_context_new_find(find_context, &model, scope);
}

static void finish_find(void *item, void *data)
{
    watcher *w = data;
    g_autofree answered_find *done = item;
    g_autoptr(json_object) command = done->command;
    g_autoptr(json_object) answer = done->answer;
    g_autofree char *text = done->text;
    json_object *params = lp_json_member(command, "params"),
                *result = lp_json_member(answer, "result");
    json_object *nodes = lp_json_member(result, "nodes");
    const char *scope =
        lp_json_string(lp_json_item(lp_json_member(params, "startNodes"), 0), "sharedId");
    const char *frame = nodes ? name_frame(w, lp_json_string(params, "context")) : NULL;

    lp_find_context *find_context;
    const lp_test *test;
    lp_run *run = lp_session_enter(w->session, &find_context, &test);
    lp_find *find = run && nodes ? read_find(find_context, test, params, frame, scope) : NULL;
    json_object *healed =
        find && lp_run_watches(run, find) ? observe(w, run, find, params, scope, nodes) : NULL;
    /* What a client does with a node over BiDi is done in scripts. */
    if (find)
        lp_run_used(run, find, LP_PASSED_ON);
    if (healed)
        json_object_object_add(result, "nodes", nodes = healed);
    for (size_t i = 0; find && i < lp_json_length(nodes); i++)
        lp_find_context_remember(find_context, lp_json_string(lp_json_item(nodes, i), "sharedId"),
                                 (lp_origin){find, .position = i});
    lp_find_unref(find);
    lp_session_leave(w->session);
    lp_relay_send(w->relay, LP_TO_CLIENT, healed ? lp_json_text(answer) : text);
}

static bool take_answer(watcher *w, const char *text)
{
    LP_HOLD(&w->lock);
    g_autoptr(json_object) answer = lp_json_parse(text, strlen(text), NULL);
    json_object *id = lp_json_member(answer, "id");
    int number = json_object_get_int(id);
    if (number == w->own_id && !w->own_answer) {
        w->own_answer = g_steal_pointer(&answer);
        g_cond_signal(&w->answered);
    }
    void *command;
    if (!id || !g_hash_table_steal_extended(w->finds, GINT_TO_POINTER(number), NULL, &command))
        return number > FIRST_OWN_ID && number <= w->own_id;
    answered_find *done = g_new(answered_find, 1);
    *done = (answered_find){command, g_steal_pointer(&answer), g_strdup(text)};
    g_thread_pool_push(w->worker, done, NULL);
    return true;
}

static bool take_message(void *data, lp_direction direction, const char *text)
{
    watcher *w = data;
    if (direction == LP_TO_CLIENT)
        return strstr(text, "\"id\"") && take_answer(w, text);
    static const char method[] = "browsingContext.locateNodes";
    g_autoptr(json_object) command =
        strstr(text, method) ? lp_json_parse(text, strlen(text), NULL) : NULL;
    if (lp_text_equal(lp_json_string(command, "method"), method)) {
        int id = json_object_get_int(lp_json_member(command, "id"));
        g_hash_table_insert(w->finds, GINT_TO_POINTER(id), g_steal_pointer(&command));
    }
    return false;
}

static void stop_watching(void *data)
{
    watcher *w = data;
    g_mutex_lock(&w->lock);
    w->is_closed = true;
    g_cond_signal(&w->answered);
    g_mutex_unlock(&w->lock);
    g_thread_pool_free(w->worker, false, true);
    g_hash_table_unref(w->finds);
    g_hash_table_unref(w->frames);
    json_object_put(w->own_answer);
    lp_session_unref(w->session);
    g_free(w);
}

void lp_bidi_watch(lp_relay *relay, lp_session *session)
{
    watcher *w = g_new0(watcher, 1);
    w->relay = relay;
    w->session = lp_session_ref(session);
    w->worker = g_thread_pool_new(finish_find, w, 1, true, NULL);
    w->finds = g_hash_table_new_full(NULL, NULL, NULL, lp_json_release);
    w->frames = g_hash_table_new_full(g_str_hash, g_str_equal, g_free, g_free);
    w->own_id = FIRST_OWN_ID;
    lp_relay_set_filter(relay, (lp_relay_filter){w, take_message, stop_watching});
}
