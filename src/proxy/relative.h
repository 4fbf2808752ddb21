/* Selenium's relative locators are scripts that the client sends, and that filter and sort. */
#ifndef LP_PROXY_RELATIVE_H
#define LP_PROXY_RELATIVE_H

#include "base/json.h"

/* A copy of the client's call that starts from these elements, in place of its locator. */
json_object *lp_relative_call_on(json_object *call, json_object *elements);

#endif
