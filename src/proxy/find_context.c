#include "proxy/find_context.h"

#include "base/limits.h"
#include "store/packing.h"
#include "webdriver/protocol.h"

struct lp_find_context {
    GHashTable *origins; /* element id -> origin */
    GPtrArray *frames;   /* the context of each frame, outermost first */
    uint64_t wait;
};

static void free_origin(void *data)
{
    lp_origin *from = data;
    lp_find_unref(from->find);
    json_object_put(from->scope);
    json_object_put(from->frames);
    g_free(from->successor);
    g_free(data);
}

lp_find_context *lp_find_context_new(void)
{
    lp_find_context *find_context = g_new(lp_find_context, 1);
    /* A random start keeps the waits of different sessions apart. */
    *find_context =
        (lp_find_context){g_hash_table_new_full(g_str_hash, g_str_equal, g_free, free_origin),
                          g_ptr_array_new_with_free_func(g_free), (uint64_t)g_random_int() << 32};
    return find_context;
}

void lp_find_context_free(lp_find_context *find_context)
{
    if (!find_context)
        return;
    g_hash_table_unref(find_context->origins);
    g_ptr_array_unref(find_context->frames);
    g_free(find_context);
}

static const char *frame_context(const lp_find_context *find_context)
{
    return find_context->frames->len ? find_context->frames->pdata[find_context->frames->len - 1]
                                     : "";
}

/* Hashed, so that a long chain of finds stays short. */
static char *context_below(const lp_find_context *find_context, const char *element,
                           const char *step)
{
    const lp_origin *from = g_hash_table_lookup(find_context->origins, element);
    g_autofree char *chain =
        from ? g_strjoin("\n", from->find->context, from->find->strategy, from->find->value,
                         from->is_shadow_root ? "shadow" : step, NULL)
             : g_strjoin("\n", frame_context(find_context), step, NULL);
    return lp_content_id(chain);
}

lp_find *lp_find_context_new_find(lp_find_context *find_context, const lp_find *model,
                                  const char *parent)
{
    g_autofree char *context = parent ? context_below(find_context, parent, "element") : NULL;
    lp_find find = *model;
    find.context = context          ? context
                   : model->context ? model->context
                                    : frame_context(find_context);
    find.wait = find_context->wait;
    return lp_find_new(&find);
}

void lp_find_context_remember(lp_find_context *find_context, const char *element, lp_origin from)
{
    if (!element)
        return;
    lp_find_ref(from.find);
    json_object_get(from.scope);
    json_object_get(from.frames);
    from.successor = NULL;
    if (g_hash_table_size(find_context->origins) >= LP_MAX_SESSION_ELEMENTS)
        g_hash_table_remove_all(find_context->origins);
    g_hash_table_insert(find_context->origins, g_strdup(element), g_memdup2(&from, sizeof from));
}

void lp_find_context_remember_shadow_root(lp_find_context *find_context, const char *root,
                                          const char *host)
{
    const lp_origin *from = g_hash_table_lookup(find_context->origins, host);
    if (from)
        lp_find_context_remember(find_context, root,
                                 (lp_origin){from->find, from->position, from->scope, from->frames,
                                             .is_shadow_root = true});
}

lp_origin *lp_find_context_origin(const lp_find_context *find_context, const char *element)
{
    return element ? g_hash_table_lookup(find_context->origins, element) : NULL;
}

uint64_t lp_find_context_wait(const lp_find_context *find_context)
{
    return find_context->wait;
}

void lp_find_context_enter_frame(lp_find_context *find_context, json_object *id)
{
    if (!id) {
        g_ptr_array_set_size(find_context->frames, 0);
        return;
    }
    const char *element = lp_json_string(id, LP_ELEMENT_KEY);
    const lp_origin *from = element ? g_hash_table_lookup(find_context->origins, element) : NULL;
    g_autofree char *step =
        g_strdup_printf("frame %d", from ? (int)from->position : json_object_get_int(id));
    g_ptr_array_add(find_context->frames,
                    context_below(find_context, element ? element : "", step));
}

void lp_find_context_leave_frame(lp_find_context *find_context)
{
    if (find_context->frames->len)
        g_ptr_array_remove_index(find_context->frames, find_context->frames->len - 1);
}

void lp_find_context_end_wait(lp_find_context *find_context)
{
    find_context->wait++;
}
