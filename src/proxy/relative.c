#include "proxy/relative.h"

extern const char lp_relative_script[];

json_object *lp_relative_call_on(json_object *call, json_object *elements)
{
    g_autofree char *script =
        g_strconcat(lp_relative_script, "return limpetRelative(arguments, ", "function () {",
                    lp_json_string(call, "script"), "\n});", NULL);
    json_object *copy = lp_json_with("script", script), *arguments = json_object_new_array();
    json_object_array_add(arguments,
                          json_object_get(lp_json_item(lp_json_member(call, "args"), 0)));
    json_object_array_add(arguments, json_object_get(elements));
    json_object_object_add(copy, "args", arguments);
    return copy;
}
