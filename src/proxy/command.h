/* What a WebDriver command means to limpet. */
#ifndef LP_PROXY_COMMAND_H
#define LP_PROXY_COMMAND_H

#include "proxy/find_context.h"

#include "net/client.h"

typedef enum {
    LP_READ,   /* leaves the page as it is */
    LP_CHANGE, /* may change the page, the frame or the window */
    LP_FIND,
    LP_GET_SHADOW_ROOT,
    LP_CLICK, /* or clear */
    LP_TYPE,
    LP_ACTIONS,
    LP_ADD_COOKIE,
    LP_SET_TIMEOUTS,
    LP_ANSWER_ALERT,
    LP_ENTER_FRAME,
    LP_LEAVE_FRAME,
    LP_GO_TO_TOP, /* navigation, or another window */
} lp_driver_command_kind;

typedef struct {
    lp_driver_command_kind kind;
    char *element; /* the element or shadow root that it is about, or NULL */
    bool is_shadow_root;
    bool is_malformed;
    bool asks_if_shown;     /* of `element` */
    bool reads_element;     /* the one in its path or its script's arguments: see LP_READ_FROM */
    json_object *arguments; /* of a script that uses the elements among them, in `body`; or NULL */
    json_object *body;      /* NULL where limpet has no use for it */
    lp_find find;           /* for LP_FIND, without its context and test */
    char *relative;         /* the text of a relative locator */
    char *relative_root;    /* its own part, as CSS or XPath */
} lp_driver_command;

/* `route` is the path after "/session/ID". */
lp_driver_command *lp_driver_command_read(const lp_request *request, const char *route,
                                          const lp_find_context *find_context);
void lp_driver_command_free(lp_driver_command *command);
G_DEFINE_AUTOPTR_CLEANUP_FUNC(lp_driver_command, lp_driver_command_free)

#endif
