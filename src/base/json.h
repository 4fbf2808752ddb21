/* json-c, with one setting for depth and strictness, and getters that accept NULL and any type. */
#ifndef LP_BASE_JSON_H
#define LP_BASE_JSON_H

#include "base/error.h"

#include <json-c/json.h>

G_DEFINE_AUTOPTR_CLEANUP_FUNC(json_object, json_object_put)

/* For GLib's containers. */
static inline void lp_json_release(void *value)
{
    json_object_put(value);
}

/* An object with one string in it. */
json_object *lp_json_with(const char *key, const char *value);

/* Parses one whole value. A bare null is an error. */
json_object *lp_json_parse(const char *text, size_t length, lp_error *err);

/* Reads a text file that holds one value of this type. Every error names the path. */
json_object *lp_json_read_file(const char *path, json_type type, lp_error *err);

/* One line of JSON, borrowed from `value`. */
const char *lp_json_text(json_object *value);

/* These return NULL or 0 where the member is missing or has another type. */
json_object *lp_json_member(json_object *object, const char *key);
const char *lp_json_as_string(json_object *value);
const char *lp_json_string(json_object *object, const char *key);
size_t lp_json_length(json_object *array);
json_object *lp_json_item(json_object *array, size_t index);

/* A NULL string and a NaN become null. Numbers keep four decimals. */
void lp_json_set_string(json_object *object, const char *key, const char *value);
void lp_json_set_int(json_object *object, const char *key, int64_t value);
void lp_json_set_number(json_object *object, const char *key, double value);

#endif
