#include "proxy/trail.h"

#include "base/limits.h"
#include "store/packing.h"
#include "webdriver/protocol.h"

typedef struct {
    lp_find *find;
    size_t position;
    bool is_shadow_root;
} origin;

struct lp_trail {
    GHashTable *origins; /* element id -> origin */
    GPtrArray *frames;   /* the context of each frame, outermost first */
    uint64_t wait;
};

static void clear_find(void *data)
{
    lp_find *find = data;
    g_free((char *)find->strategy);
    g_free((char *)find->value);
    g_free((char *)find->context);
    g_free((char *)find->as_xpath);
}

void lp_find_unref(lp_find *find)
{
    if (find)
        g_rc_box_release_full(find, clear_find);
}

static void free_origin(void *data)
{
    lp_find_unref(((origin *)data)->find);
    g_free(data);
}

lp_trail *lp_trail_new(void)
{
    lp_trail *trail = g_new(lp_trail, 1);
    /* A random start keeps the waits of different sessions apart. */
    *trail = (lp_trail){g_hash_table_new_full(g_str_hash, g_str_equal, g_free, free_origin),
                        g_ptr_array_new_with_free_func(g_free), (uint64_t)g_random_int() << 32};
    return trail;
}

void lp_trail_free(lp_trail *trail)
{
    if (!trail)
        return;
    g_hash_table_unref(trail->origins);
    g_ptr_array_unref(trail->frames);
    g_free(trail);
}

static const char *frame_context(const lp_trail *trail)
{
    return trail->frames->len ? trail->frames->pdata[trail->frames->len - 1] : "";
}

/* Hashed, so that a long chain of finds stays short. */
static char *context_below(const lp_trail *trail, const char *element, const char *step)
{
    const origin *from = g_hash_table_lookup(trail->origins, element);
    g_autofree char *chain =
        from ? g_strjoin("\n", from->find->context, from->find->strategy, from->find->value,
                         from->is_shadow_root ? "shadow" : step, NULL)
             : g_strjoin("\n", frame_context(trail), step, NULL);
    return lp_content_id(chain);
}

lp_find *lp_trail_new_find(lp_trail *trail, const lp_find *model, const char *parent)
{
    lp_find *find = g_rc_box_new(lp_find);
    *find = *model;
    find->strategy = g_strdup(model->strategy);
    find->value = g_strdup(model->value);
    find->as_xpath = g_strdup(model->as_xpath);
    find->context =
        parent ? context_below(trail, parent, "element") : g_strdup(frame_context(trail));
    find->wait = trail->wait;
    return find;
}

static void add_origin(lp_trail *trail, const char *id, origin from)
{
    g_rc_box_acquire(from.find);
    if (g_hash_table_size(trail->origins) >= LP_MAX_SESSION_ELEMENTS)
        g_hash_table_remove_all(trail->origins);
    g_hash_table_insert(trail->origins, g_strdup(id), g_memdup2(&from, sizeof from));
}

void lp_trail_remember(lp_trail *trail, const char *element, lp_find *find, size_t position)
{
    if (element)
        add_origin(trail, element, (origin){find, position, false});
}

void lp_trail_remember_shadow_root(lp_trail *trail, const char *root, const char *host)
{
    const origin *from = g_hash_table_lookup(trail->origins, host);
    if (root && from)
        add_origin(trail, root, (origin){from->find, from->position, true});
}

const lp_find *lp_trail_origin(const lp_trail *trail, const char *element)
{
    const origin *from = element ? g_hash_table_lookup(trail->origins, element) : NULL;
    return from ? from->find : NULL;
}

void lp_trail_enter_frame(lp_trail *trail, json_object *id)
{
    if (!id) {
        g_ptr_array_set_size(trail->frames, 0);
        return;
    }
    const char *element = lp_json_string(id, LP_ELEMENT_KEY);
    const origin *from = element ? g_hash_table_lookup(trail->origins, element) : NULL;
    g_autofree char *step =
        g_strdup_printf("frame %d", from ? (int)from->position : json_object_get_int(id));
    g_ptr_array_add(trail->frames, context_below(trail, element ? element : "", step));
}

void lp_trail_leave_frame(lp_trail *trail)
{
    if (trail->frames->len)
        g_ptr_array_remove_index(trail->frames, trail->frames->len - 1);
}

void lp_trail_end_wait(lp_trail *trail)
{
    trail->wait++;
}
