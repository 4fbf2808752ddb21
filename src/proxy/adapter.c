#include "proxy/adapter.h"

#include "base/lock.h"
#include "base/text.h"
#include "proxy/chain.h"
#include "proxy/trail.h"
#include "proxy/witness.h"
#include "webdriver/capture.h"

/* Playwright waits for every element, so a first miss says little. */
enum { GRACE_MS = 500 };

typedef struct {
    lp_heal *heal;
    lp_find *find;
} offer;

struct lp_adapter {
    lp_run *run;
    lp_roster *roster;
    lp_trail *top; /* never moves: a chain names its own frames and parents */
    GMutex lock;
    GHashTable *offers; /* id -> offer, until the adapter says whether it took the heal */
    int last_id;
};

lp_adapter *lp_adapter_new(lp_run *run, lp_roster *roster)
{
    lp_adapter *adapter = g_new0(lp_adapter, 1);
    adapter->run = run;
    adapter->roster = roster;
    adapter->top = lp_trail_new();
    adapter->offers = g_hash_table_new(NULL, NULL);
    return adapter;
}

static void conclude(lp_adapter *adapter, offer *made, bool delivered)
{
    if (!made)
        return;
    lp_run_conclude(adapter->run, made->heal, delivered);
    lp_find_unref(made->find);
    g_free(made);
}

void lp_adapter_free(lp_adapter *adapter)
{
    if (!adapter)
        return;
    g_autoptr(GList) left = g_hash_table_get_values(adapter->offers);
    for (GList *item = left; item; item = item->next)
        conclude(adapter, item->data, false);
    g_hash_table_unref(adapter->offers);
    lp_trail_free(adapter->top);
    g_free(adapter);
}

static int number_in(json_object *body, const char *key)
{
    return json_object_get_int(lp_json_member(body, key));
}

static lp_find *read_find(lp_adapter *adapter, json_object *body)
{
    const char *chain = lp_json_string(body, "locator");
    if (!chain || !g_utf8_validate(chain, -1, NULL))
        return NULL;
    g_autofree char *as_xpath = lp_chain_as_xpath(chain);
    pid_t worker = number_in(body, "pid");
    lp_find model = {.strategy = "playwright",
                     .value = chain,
                     .wants_list = number_in(body, "list"),
                     .as_xpath = as_xpath,
                     .test = lp_roster_current(adapter->roster, (pid_t[]){worker, 0})};
    lp_find *find = lp_trail_new_find(adapter->top, &model, NULL);
    find->wait = (uint64_t)worker << 32 | (uint32_t)number_in(body, "wait");
    return find;
}

static json_object *prepare(lp_adapter *adapter, json_object *body)
{
    g_autoptr(lp_find) made = read_find(adapter, body);
    const lp_find *find = made;
    if (!find || (number_in(body, "first") && !lp_run_watches(adapter->run, find)))
        return NULL;
    if (number_in(body, "acts"))
        lp_run_acted(adapter->run, find);
    json_object *requests = json_object_new_object();
    json_object_object_add(requests, "hit", lp_run_prepare(adapter->run, &find, 1, false));
    json_object_object_add(requests, "miss", lp_run_prepare(adapter->run, &find, 1, true));
    return requests;
}

static bool is_premature(const lp_heal *heal, json_object *body)
{
    int needed = lp_heal_is_repeat(heal)     ? 0
                 : lp_heal_is_doubtful(heal) ? LP_PATIENCE_MS
                                             : GRACE_MS;
    return !number_in(body, "last") && number_in(body, "waited") < needed;
}

static json_object *observe(lp_adapter *adapter, json_object *body)
{
    g_autoptr(lp_find) made = read_find(adapter, body);
    const lp_find *find = made;
    g_autoptr(lp_capture) capture = lp_capture_read(lp_json_string(body, "text"), NULL);
    lp_heal *heal = find && capture
                        ? lp_run_observe(adapter->run, &find, 1, capture->head, capture->snapshot)
                        : NULL;
    if (heal && is_premature(heal, body))
        lp_run_conclude(adapter->run, g_steal_pointer(&heal), false);
    if (!heal)
        return NULL;
    size_t count;
    json_object *answer = json_object_new_object();
    json_object_object_add(answer, "pick", lp_heal_request(heal, &count));
    lp_json_set_int(answer, "count", (int64_t)count);
    LP_HOLD(&adapter->lock);
    lp_json_set_int(answer, "id", ++adapter->last_id);
    g_hash_table_insert(adapter->offers, GINT_TO_POINTER(adapter->last_id),
                        g_memdup2(&(offer){heal, g_steal_pointer(&made)}, sizeof(offer)));
    return answer;
}

static offer *take_offer(lp_adapter *adapter, int id)
{
    LP_HOLD(&adapter->lock);
    void *made = NULL;
    g_hash_table_steal_extended(adapter->offers, GINT_TO_POINTER(id), NULL, &made);
    return made;
}

static void note_typing(lp_adapter *adapter, json_object *body)
{
    g_autoptr(lp_capture) capture = lp_capture_read(lp_json_string(body, "text"), NULL);
    if (!capture || number_in(capture->head, "typedSecret"))
        lp_secrets_add(lp_run_get_options(adapter->run)->secrets, lp_json_string(body, "typed"));
}

bool lp_adapter_answer(lp_adapter *adapter, const char *route, json_object *body,
                       json_object **value)
{
    *value = NULL;
    if (lp_text_equal(route, "/script"))
        *value = json_object_new_string(lp_capture_function());
    else if (lp_text_equal(route, "/prepare"))
        *value = prepare(adapter, body);
    else if (lp_text_equal(route, "/observe"))
        *value = observe(adapter, body);
    else if (lp_text_equal(route, "/conclude"))
        conclude(adapter, take_offer(adapter, number_in(body, "id")), number_in(body, "delivered"));
    else if (lp_text_equal(route, "/typed"))
        note_typing(adapter, body);
    else
        return false;
    return true;
}
