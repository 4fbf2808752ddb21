#include "heal/find.h"

lp_find *lp_find_new(const lp_find *model)
{
    lp_find *find = g_rc_box_new(lp_find);
    *find = *model;
    find->strategy = g_strdup(model->strategy);
    find->value = g_strdup(model->value);
    find->context = g_strdup(model->context);
    find->claim = g_strdup(model->claim);
    find->project = g_strdup(model->project);
    find->spelled = g_strdup(model->spelled);
    find->file = g_strdup(model->file);
    find->sign = g_strdup(model->sign);
    return find;
}

lp_find *lp_find_ref(lp_find *find)
{
    return g_rc_box_acquire(find);
}

static void clear_find(void *data)
{
    lp_find *find = data;
    g_free((char *)find->strategy);
    g_free((char *)find->value);
    g_free((char *)find->context);
    g_free((char *)find->claim);
    g_free((char *)find->spelled);
    g_free((char *)find->project);
    g_free((char *)find->file);
    g_free(find->sign);
}

void lp_find_unref(lp_find *find)
{
    if (find)
        g_rc_box_release_full(find, clear_find);
}
