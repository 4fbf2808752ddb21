#include "bridge/finds.h"

#include "base/lock.h"
#include "base/text.h"
#include "capture/capture.h"
#include "heal/waiting.h"
#include "locator/query/chain.h"

typedef struct {
    lp_heal *heal;
    lp_find *find;
} offer;

struct lp_bridge_finds {
    lp_run *run;
    lp_running_tests *running_tests;
    GMutex lock;
    GHashTable *offers; /* id -> offer, until the client says whether it took the heal */
    int last_id;
    GHashTable *typed; /* a worker -> the GString of secret keys that it has sent in a row */
};

static void free_string(void *string)
{
    g_string_free(string, true);
}

lp_bridge_finds *lp_bridge_finds_new(lp_run *run, lp_running_tests *running_tests)
{
    lp_bridge_finds *finds = g_new0(lp_bridge_finds, 1);
    finds->run = run;
    finds->running_tests = running_tests;
    finds->offers = g_hash_table_new(NULL, NULL);
    finds->typed = g_hash_table_new_full(NULL, NULL, NULL, free_string);
    return finds;
}

static void conclude(lp_bridge_finds *finds, offer *made, bool delivered)
{
    if (!made)
        return;
    lp_run_conclude(finds->run, made->heal, delivered);
    lp_find_unref(made->find);
    g_free(made);
}

void lp_bridge_finds_free(lp_bridge_finds *finds)
{
    if (!finds)
        return;
    g_autoptr(GList) left = g_hash_table_get_values(finds->offers);
    for (GList *item = left; item; item = item->next)
        conclude(finds, item->data, false);
    g_hash_table_unref(finds->offers);
    g_hash_table_unref(finds->typed);
    g_free(finds);
}

static int number_in(json_object *body, const char *key)
{
    return json_object_get_int(lp_json_member(body, key));
}

static lp_find *read_find(lp_bridge_finds *finds, json_object *body, const char *otherwise)
{
    const char *locator = lp_json_string(body, "locator"),
               *strategy = lp_json_string(body, "using");
    locator = locator ? locator : otherwise;
    if (!locator || !g_utf8_validate(locator, -1, NULL))
        return NULL;
    pid_t worker = number_in(body, "pid");
    return lp_find_new(&(lp_find){
        .strategy = strategy ? strategy : LP_CHAIN_STRATEGY,
        .value = locator,
        .context = "",
        .project = lp_json_string(body, "project"),
        .file = lp_json_string(body, "file"),
        .line = number_in(body, "line"),
        .sign = (char *)lp_json_string(body, "sign"),
        .wants_list = number_in(body, "list"),
        .expects_nothing = number_in(body, "absent"),
        .test = lp_running_tests_current(finds->running_tests, (lp_worker){.process = worker}),
        .wait = (uint64_t)worker << 32 | (uint32_t)number_in(body, "wait")});
}

static bool begin_find(lp_bridge_finds *finds, const lp_find *find, json_object *body)
{
    if (!lp_run_watches(finds->run, find))
        return false;
    if (number_in(body, "acts"))
        lp_run_used(finds->run, find, LP_ACTED_ON);
    else if (number_in(body, "reads"))
        lp_run_used(finds->run, find, LP_READ_FROM);
    else if (!lp_json_member(body, "reads"))
        lp_run_used(finds->run, find, LP_PASSED_ON);
    return true;
}

static json_object *new_plan(json_object *body)
{
    json_object *answer = json_object_new_object();
    lp_waiting_plan plan =
        lp_waiting_plan_for(number_in(body, "timeout"), number_in(body, "testTimeout"));
    lp_json_set_int(answer, "timeout", plan.timeout);
    lp_json_set_int(answer, "allowed", plan.allowed);
    lp_json_set_int(answer, "poll", plan.poll);
    lp_json_set_int(answer, "healLasts", plan.heal_lasts);
    return answer;
}

static json_object *with_needs(lp_run *run, json_object *request, const lp_find *find,
                               json_object *body)
{
    if (lp_json_string(body, "needs") && lp_run_could_heal(run, find))
        lp_json_set_string(request, "needs", lp_json_string(body, "needs"));
    return request;
}

static json_object *open_find(lp_bridge_finds *finds, json_object *body)
{
    lp_run *run = finds->run;
    g_autoptr(lp_find) find = read_find(finds, body, NULL);
    if (!find || !begin_find(finds, find, body))
        return NULL;
    json_object *answer = new_plan(body);
    if (lp_run_wants_sign(run, find)) {
        json_object_object_add(answer, "probe",
                               with_needs(run, lp_run_prepare_probe(run), find, body));
        json_object_object_add(answer, "signs", lp_run_offer_signs(run, find));
    }
    return answer;
}

static json_object *take_probe(lp_bridge_finds *finds, json_object *body)
{
    g_autoptr(lp_find) find = read_find(finds, body, NULL);
    g_autoptr(lp_capture) line = lp_capture_read(lp_json_string(body, "text"), NULL);
    if (!find || !line)
        return NULL;
    lp_run_note_probe(finds->run, &find, 1, line->head);
    lp_client_waiting client = number_in(body, "patient") ? LP_KEEPS_POLLING : LP_HAS_WAITED;
    if (!find->sign || !lp_run_recall(finds->run, find, client))
        return find->sign ? lp_json_with("sign", find->sign) : NULL;
    return lp_json_with("familiar", *find->sign == LP_SIGN_OF_MISS ? "miss" : "hit");
}

static json_object *prepare(lp_bridge_finds *finds, json_object *body)
{
    lp_run *run = finds->run;
    g_autoptr(lp_find) made = read_find(finds, body, NULL);
    const lp_find *find = made;
    if (!find || (number_in(body, "first") && !begin_find(finds, find, body)))
        return NULL;
    json_object *answer = new_plan(body);
    json_object_object_add(answer, "hit",
                           with_needs(run, lp_run_prepare(run, &find, 1, false), find, body));
    json_object_object_add(answer, "miss", lp_run_prepare(run, &find, 1, true));
    return answer;
}

static bool is_premature(lp_run *run, const lp_heal *heal, json_object *body)
{
    return !lp_waiting_is_over(run, heal, LP_KEEPS_POLLING, number_in(body, "waited")) &&
           !number_in(body, "last");
}

static json_object *observe(lp_bridge_finds *finds, json_object *body)
{
    g_autoptr(lp_find) made = read_find(finds, body, NULL);
    const lp_find *find = made;
    g_autoptr(lp_capture) capture = lp_capture_read(lp_json_string(body, "text"), NULL);
    lp_heal *heal = find && capture
                        ? lp_run_observe(finds->run, &find, 1, capture->head, capture->snapshot)
                        : NULL;
    json_object *reach = capture ? lp_json_member(capture->head, "reach") : NULL;
    bool is_early = heal && is_premature(finds->run, heal, body);
    if (is_early)
        lp_run_conclude(finds->run, g_steal_pointer(&heal), false);
    if (!heal)
        return is_early || number_in(reach, "unseen") ? lp_json_with("wait", "on") : NULL;
    size_t count;
    json_object *answer = json_object_new_object(), *request = lp_heal_request(heal, &count);
    json_object_object_add(answer, count ? "pick" : "errand", request);
    json_object_object_add(answer, "byScript",
                           json_object_new_boolean(lp_heal_is_behind_widget(heal)));
    lp_json_set_int(answer, "count", (int64_t)count);
    LP_HOLD(&finds->lock);
    lp_json_set_int(answer, "id", ++finds->last_id);
    g_hash_table_insert(finds->offers, GINT_TO_POINTER(finds->last_id),
                        g_memdup2(&(offer){heal, g_steal_pointer(&made)}, sizeof(offer)));
    return answer;
}

static offer *take_offer(lp_bridge_finds *finds, int id)
{
    LP_HOLD(&finds->lock);
    void *made = NULL;
    g_hash_table_steal_extended(finds->offers, GINT_TO_POINTER(id), NULL, &made);
    return made;
}

static void note_typing(lp_bridge_finds *finds, json_object *body)
{
    g_autoptr(lp_capture) capture = lp_capture_read(lp_json_string(body, "text"), NULL);
    json_object *head = capture ? capture->head : NULL;
    lp_run_note_probe(finds->run, NULL, 0, head);
    const char *keys = lp_json_string(body, "typed");
    bool is_secret = keys && lp_probe_says_secret(head, strchr(keys, '\t'));
    void *worker = GINT_TO_POINTER(number_in(body, "pid"));
    LP_HOLD(&finds->lock);
    if (!is_secret || !number_in(body, "goesOn") || !g_hash_table_contains(finds->typed, worker))
        g_hash_table_insert(finds->typed, worker, g_string_new(""));
    if (is_secret)
        lp_secrets_add_keys(lp_run_get_options(finds->run)->secrets,
                            g_hash_table_lookup(finds->typed, worker), keys);
}

static json_object *note_absence(lp_bridge_finds *finds, json_object *body)
{
    g_autoptr(lp_find) find = read_find(finds, body, NULL);
    return find && lp_run_note_absence(finds->run, find) ? lp_json_with("look", "yes") : NULL;
}

static json_object *note_action(lp_bridge_finds *finds, json_object *body)
{
    g_autoptr(lp_find) find = read_find(finds, body, NULL);
    if (!find)
        return NULL;
    json_object *signs = lp_json_member(body, "signs");
    if (signs)
        lp_run_recall_offered(finds->run, find, signs);
    if (signs && !number_in(body, "acts"))
        return NULL;
    lp_run_acted(finds->run, find, !number_in(body, "failed"));
    return lp_run_awaits_effects(finds->run, find) ? lp_json_with("glimpse", "yes") : NULL;
}

static void note_leaving(lp_bridge_finds *finds, json_object *body)
{
    g_autoptr(lp_find) any = read_find(finds, body, "");
    g_autoptr(lp_capture) capture = lp_capture_read(lp_json_string(body, "text"), NULL);
    if (any && capture)
        lp_run_glimpse(finds->run, any, capture->head);
    if (any)
        lp_run_navigated(finds->run, any);
}

bool lp_bridge_finds_answer(lp_bridge_finds *finds, const char *route, json_object *body,
                            json_object **value)
{
    *value = NULL;
    if (lp_text_equal(route, "/script"))
        *value = json_object_new_string(lp_capture_function());
    else if (lp_text_equal(route, "/library"))
        *value = json_object_new_string(lp_probe_library());
    else if (lp_text_equal(route, "/open"))
        *value = open_find(finds, body);
    else if (lp_text_equal(route, "/probe"))
        *value = take_probe(finds, body);
    else if (lp_text_equal(route, "/prepare"))
        *value = prepare(finds, body);
    else if (lp_text_equal(route, "/observe"))
        *value = observe(finds, body);
    else if (lp_text_equal(route, "/conclude"))
        conclude(finds, take_offer(finds, number_in(body, "id")), number_in(body, "delivered"));
    else if (lp_text_equal(route, "/acted") || lp_text_equal(route, "/recalled"))
        *value = note_action(finds, body);
    else if (lp_text_equal(route, "/leave"))
        note_leaving(finds, body);
    else if (lp_text_equal(route, "/absent"))
        *value = note_absence(finds, body);
    else if (lp_text_equal(route, "/say") && lp_json_string(body, "text"))
        lp_run_warn(finds->run, lp_json_string(body, "text"));
    else if (lp_text_equal(route, "/typed"))
        note_typing(finds, body);
    else
        return false;
    return true;
}
