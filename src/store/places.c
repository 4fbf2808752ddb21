#include "store/places.h"

#include "base/limits.h"
#include "base/text.h"

enum { DIGEST_DIGITS = 16 };

static void free_place(void *data)
{
    lp_place *place = data;
    g_free(place->file);
    g_free(place->digest);
    g_free(place);
}

GPtrArray *lp_places_new(void)
{
    return g_ptr_array_new_with_free_func(free_place);
}

void lp_places_forget(GPtrArray **places)
{
    g_clear_pointer(places, g_ptr_array_unref);
}

static int compare_places(const lp_place *a, const lp_place *b)
{
    int order = strcmp(a->file, b->file);
    order = order ? order : (a->line > b->line) - (a->line < b->line);
    return order ? order : strcmp(a->digest, b->digest);
}

/* In order, so that equal sets are stored alike. */
void lp_places_add(GPtrArray **places, const lp_place *place)
{
    if (!place || !place->file || !place->digest || place->line < 1)
        lp_places_forget(places);
    if (!place || !*places)
        return;
    guint index = 0;
    while (index < (*places)->len && compare_places((*places)->pdata[index], place) < 0)
        index++;
    if (index < (*places)->len && compare_places((*places)->pdata[index], place) == 0)
        return;
    lp_place copy = {g_strdup(place->file), place->line, g_strdup(place->digest)};
    g_ptr_array_insert(*places, (int)index, g_memdup2(&copy, sizeof copy));
    if ((*places)->len > LP_MAX_PLACES)
        lp_places_forget(places);
}

void lp_places_join(GPtrArray **places, const GPtrArray *more)
{
    if (!more)
        lp_places_forget(places);
    for (guint i = 0; more && i < more->len; i++)
        lp_places_add(places, more->pdata[i]);
}

char *lp_place_digest(const char *bytes, size_t length)
{
    char *digest = g_compute_checksum_for_data(G_CHECKSUM_SHA256, (const guchar *)bytes, length);
    digest[DIGEST_DIGITS] = '\0';
    return digest;
}

void lp_places_to_json(const GPtrArray *places, json_object *object, const char *key)
{
    if (!places)
        return;
    json_object *array = json_object_new_array();
    for (guint i = 0; i < places->len; i++) {
        const lp_place *place = places->pdata[i];
        json_object *item = lp_json_with("file", place->file);
        lp_json_set_int(item, "line", place->line);
        lp_json_set_string(item, "digest", place->digest);
        json_object_array_add(array, item);
    }
    json_object_object_add(object, key, array);
}

GPtrArray *lp_places_from_json(json_object *object, const char *key)
{
    json_object *array = lp_json_member(object, key);
    GPtrArray *places = json_object_is_type(array, json_type_array) ? lp_places_new() : NULL;
    for (size_t i = 0; places && i < lp_json_length(array); i++) {
        json_object *item = lp_json_item(array, i);
        lp_places_add(&places, &(lp_place){(char *)lp_json_string(item, "file"),
                                           json_object_get_int(lp_json_member(item, "line")),
                                           (char *)lp_json_string(item, "digest")});
    }
    return places;
}
