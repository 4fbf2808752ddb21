#include "base/json.h"

#include "base/file.h"
#include "base/limits.h"

#include <math.h>

G_DEFINE_AUTOPTR_CLEANUP_FUNC(json_tokener, json_tokener_free)

json_object *lp_json_parse(const char *text, size_t length, lp_error *err)
{
    g_assert(length <= INT_MAX);
    g_autoptr(json_tokener) tokener = json_tokener_new_ex(LP_MAX_JSON_DEPTH);
    json_tokener_set_flags(tokener, JSON_TOKENER_STRICT);
    json_object *value = json_tokener_parse_ex(tokener, text, (int)length);
    if (value)
        return value;
    enum json_tokener_error cause = json_tokener_get_error(tokener);
    lp_fail(err, LP_E_SYNTAX, "not valid JSON (%s)",
            cause <= json_tokener_continue ? "it ends early" : json_tokener_error_desc(cause));
    return NULL;
}

json_object *lp_json_read_file(const char *path, json_type type, lp_error *err)
{
    g_autoptr(GString) text = lp_file_read_text(path, err);
    if (!text)
        return NULL;
    g_autoptr(json_object) value = lp_json_parse(text->str, text->len, err);
    if (json_object_is_type(value, type))
        return g_steal_pointer(&value);
    if (value)
        lp_fail(err, LP_E_INPUT, "it should hold a JSON %s", json_type_to_name(type));
    lp_error_prefix(err, "%s", path);
    return NULL;
}

const char *lp_json_text(json_object *value)
{
    return json_object_to_json_string_ext(value, JSON_C_TO_STRING_NOSLASHESCAPE);
}

json_object *lp_json_member(json_object *object, const char *key)
{
    return json_object_object_get(object, key);
}

const char *lp_json_as_string(json_object *value)
{
    return json_object_is_type(value, json_type_string) ? json_object_get_string(value) : NULL;
}

const char *lp_json_string(json_object *object, const char *key)
{
    return lp_json_as_string(lp_json_member(object, key));
}

size_t lp_json_length(json_object *array)
{
    return json_object_is_type(array, json_type_array) ? json_object_array_length(array) : 0;
}

json_object *lp_json_item(json_object *array, size_t index)
{
    return index < lp_json_length(array) ? json_object_array_get_idx(array, index) : NULL;
}

void lp_json_set_string(json_object *object, const char *key, const char *value)
{
    g_autofree char *valid = value ? g_utf8_make_valid(value, -1) : NULL;
    json_object_object_add(object, key, valid ? json_object_new_string(valid) : NULL);
}

void lp_json_set_int(json_object *object, const char *key, int64_t value)
{
    json_object_object_add(object, key, json_object_new_int64(value));
}

void lp_json_set_number(json_object *object, const char *key, double value)
{
    char digits[G_ASCII_DTOSTR_BUF_SIZE];
    g_ascii_formatd(digits, sizeof digits, "%.15g", round(value * 1e4) / 1e4);
    json_object_object_add(object, key,
                           isfinite(value) ? json_object_new_double_s(value, digits) : NULL);
}

json_object *lp_json_with(const char *key, const char *value)
{
    json_object *object = json_object_new_object();
    lp_json_set_string(object, key, value);
    return object;
}
