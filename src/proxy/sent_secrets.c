#include "proxy/sent_secrets.h"

#include "base/text.h"
#include "capture/capture.h"
#include "webdriver/protocol.h"

enum { MIN_COOKIE_LENGTH = 8 };
#define TAB_KEY "\ue004"

/* Whatever is no key, such as a click in another field, reads as a tab. */
static char *read_key_actions(json_object *sources)
{
    GString *keys = g_string_new("");
    for (size_t i = 0; i < lp_json_length(sources); i++) {
        json_object *source = lp_json_item(sources, i),
                    *actions = lp_json_member(source, "actions");
        for (size_t j = 0;
             lp_text_equal(lp_json_string(source, "type"), "key") && j < lp_json_length(actions);
             j++) {
            json_object *action = lp_json_item(actions, j);
            const char *key = lp_json_string(action, "value");
            if (!lp_text_equal(lp_json_string(action, "type"), "keyUp"))
                g_string_append(keys, key ? key : "\t");
        }
    }
    return g_string_free(keys, false);
}

static char *read_keys(const lp_driver_command *command)
{
    if (command->kind == LP_ACTIONS)
        return read_key_actions(lp_json_member(command->body, "actions"));
    const char *method = lp_json_string(command->body, "cmd");
    if (method && g_str_has_prefix(method, "Input."))
        return g_strdup(lp_json_string(lp_json_member(command->body, "params"), "text"));
    return command->kind == LP_TYPE ? g_strdup(lp_json_string(command->body, "text")) : NULL;
}

static bool has_text(const char *keys)
{
    for (; keys && *keys; keys = g_utf8_next_char(keys))
        if (g_unichar_isgraph(g_utf8_get_char(keys)) &&
            g_unichar_type(g_utf8_get_char(keys)) != G_UNICODE_PRIVATE_USE)
            return true;
    return false;
}

static json_object *keep_keys(lp_session *session, lp_secrets *secrets, const char *element,
                              const char *keys)
{
    const lp_origin *origin = lp_find_context_origin(session->find_context, element);
    bool may_move = strchr(keys, '\t') || strstr(keys, TAB_KEY);
    bool is_known = origin && origin->secrecy != LP_NOT_PROBED && !may_move;
    g_auto(lp_probe) probe =
        is_known ? (lp_probe){0} : lp_recorder_probe_field(session->recorder, element);
    bool is_secret =
        is_known ? origin->secrecy == LP_SECRET_FIELD : lp_probe_says_secret(probe.head, may_move);
    if (!is_secret || g_strcmp0(session->typed_into, element)) {
        lp_text_take(&session->typed_into, g_strdup(element));
        g_string_truncate(session->typed, 0);
    }
    if (is_secret)
        lp_secrets_add_keys(secrets, session->typed, keys);
    return g_steal_pointer(&probe.alert);
}

/* A script that is given a secret field and some text may put the one into the other. */
static void keep_arguments(lp_session *session, lp_secrets *secrets, json_object *arguments)
{
    bool has_field = false;
    for (size_t i = 0; i < lp_json_length(arguments); i++) {
        const lp_origin *origin = lp_find_context_origin(
            session->find_context, lp_json_string(lp_json_item(arguments, i), LP_ELEMENT_KEY));
        has_field |= origin && origin->secrecy == LP_SECRET_FIELD;
    }
    for (size_t i = 0; has_field && i < lp_json_length(arguments); i++)
        lp_secrets_add(secrets, lp_json_as_string(lp_json_item(arguments, i)));
}

json_object *lp_sent_secrets_keep(lp_session *session, const lp_driver_command *command)
{
    lp_secrets *secrets = lp_run_get_options(session->options.run)->secrets;
    const char *cookie = lp_json_string(lp_json_member(command->body, "cookie"), "value");
    if (cookie && strlen(cookie) >= MIN_COOKIE_LENGTH)
        lp_secrets_add(secrets, cookie);
    lp_secrets_add_from_url(secrets, lp_json_string(command->body, "url"));
    keep_arguments(session, secrets, command->arguments);
    g_autofree char *keys = read_keys(command);
    return keys && g_utf8_validate(keys, -1, NULL) && has_text(keys)
               ? keep_keys(session, secrets, command->element, keys)
               : NULL;
}
