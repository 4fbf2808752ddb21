#include "recall/secrets.h"

#include "base/limits.h"
#include "base/lock.h"
#include "base/text.h"
#include "locator/query/locator.h"
#include "page/builder.h"
#include "page/keys.h"
#include "page/snapshot.h"

enum { MIN_LENGTH = 2, LONG_LENGTH = 8, MAX_PLAIN_WORD = 10 };

struct lp_secrets {
    GMutex lock;
    GPtrArray *spellings; /* oldest first */
    unsigned version;
};

lp_secrets *lp_secrets_new(void)
{
    lp_secrets *secrets = g_new0(lp_secrets, 1);
    secrets->spellings = g_ptr_array_new_with_free_func(g_free);
    return secrets;
}

void lp_secrets_free(lp_secrets *secrets)
{
    if (!secrets)
        return;
    g_ptr_array_unref(secrets->spellings);
    g_free(secrets);
}

static void add_spelling(lp_secrets *secrets, const char *spelling)
{
    GPtrArray *spellings = secrets->spellings;
    if (strlen(spelling) < MIN_LENGTH ||
        g_ptr_array_find_with_equal_func(spellings, spelling, g_str_equal, NULL))
        return;
    if (spellings->len == LP_MAX_SECRETS)
        g_ptr_array_remove_index(spellings, 0);
    g_ptr_array_add(spellings, g_strdup(spelling));
    secrets->version++;
}

void lp_secrets_add(lp_secrets *secrets, const char *secret)
{
    if (!secret || !g_utf8_validate(secret, -1, NULL))
        return;
    g_autofree char *squeezed = lp_text_squeeze(secret);
    LP_HOLD(&secrets->lock);
    if (*squeezed)
        add_spelling(secrets, secret);
    add_spelling(secrets, squeezed);
    /* What a server, a form, encodeURIComponent and encodeURI each leave unescaped in an address.
     */
    static const char *const unescaped[] = {"", " *", "!'()*", "!'()*;/?:@&=+$,#"};
    for (size_t i = 0; i < G_N_ELEMENTS(unescaped); i++) {
        g_autofree char *in_url = g_uri_escape_string(squeezed, unescaped[i], false);
        add_spelling(secrets, g_strdelimit(in_url, " ", '+'));
    }
}

void lp_secrets_add_keys(lp_secrets *secrets, GString *typed, const char *keys)
{
    if (!keys || !g_utf8_validate(keys, -1, NULL))
        return;
    size_t start = typed->len, piece = start;
    for (; *keys; keys = g_utf8_next_char(keys)) {
        gunichar key = g_utf8_get_char(keys);
        if (!g_unichar_iscntrl(key) && g_unichar_type(key) != G_UNICODE_PRIVATE_USE) {
            g_string_append_unichar(typed, key);
        } else {
            lp_secrets_add(secrets, typed->str + piece);
            piece = typed->len;
        }
    }
    lp_secrets_add(secrets, typed->str + piece);
    lp_secrets_add(secrets, typed->str + start);
    lp_secrets_add(secrets, typed->str);
}

void lp_secrets_add_from_url(lp_secrets *secrets, const char *url)
{
    g_autoptr(GUri) uri = url ? g_uri_parse(url, G_URI_FLAGS_HAS_PASSWORD, NULL) : NULL;
    if (uri)
        lp_secrets_add(secrets, g_uri_get_password(uri));
}

unsigned lp_secrets_version(lp_secrets *secrets)
{
    LP_HOLD(&secrets->lock);
    return secrets->version;
}

static bool is_plain_word(const char *secret)
{
    size_t length = strspn(secret, "abcdefghijklmnopqrstuvwxyz");
    return !secret[length] && length <= MAX_PLAIN_WORD;
}

static int longest_first(const void *a, const void *b)
{
    return (int)strlen(*(char *const *)b) - (int)strlen(*(char *const *)a);
}

/* The secrets that may be in the text. A snapshot escapes some characters, so only the part
 * before the first of those is looked for. */
static GPtrArray *list_present(lp_secrets *secrets, const char *text)
{
    GPtrArray *present = g_ptr_array_new_with_free_func(g_free);
    LP_HOLD(&secrets->lock);
    size_t length = strlen(text);
    for (unsigned i = 0; i < secrets->spellings->len; i++) {
        const char *secret = secrets->spellings->pdata[i];
        if (memmem(text, length, secret, strcspn(secret, "\t\n\\")))
            g_ptr_array_add(present, g_strdup(secret));
    }
    g_ptr_array_sort(present, longest_first);
    return present;
}

static char *mask(const GPtrArray *present, const char *text, bool is_markup)
{
    GString *masked = g_string_new(text);
    for (unsigned i = 0; i < present->len; i++) {
        const char *secret = present->pdata[i];
        size_t length = strlen(secret);
        bool plain = is_plain_word(secret);
        if (plain && is_markup)
            continue;
        g_autofree char *rest = g_string_free(masked, false);
        masked = g_string_new("");
        const char *from = rest;
        for (const char *at; (at = strstr(from, secret)); from = at + length) {
            bool in_word = (at > rest && g_ascii_isalnum(at[-1])) || g_ascii_isalnum(at[length]);
            g_string_append_len(masked, from, at - from);
            g_string_append(masked, in_word && (plain || length < LONG_LENGTH) ? secret : LP_MASK);
        }
        g_string_append(masked, from);
    }
    return g_string_free(masked, false);
}

bool lp_secrets_are_in(lp_secrets *secrets, const char *text)
{
    g_autoptr(GPtrArray) present = list_present(secrets, text);
    return present->len;
}

char *lp_secrets_mask(lp_secrets *secrets, const char *text)
{
    g_autoptr(GPtrArray) present = list_present(secrets, text);
    g_autofree char *masked = mask(present, text, false);
    return lp_keys_hide(masked);
}

char *lp_secrets_mask_locator(lp_secrets *secrets, const char *strategy, const char *value)
{
    g_autoptr(GPtrArray) present = list_present(secrets, value);
    g_autoptr(lp_locator) locator = present->len ? lp_locator_parse(strategy, value, NULL) : NULL;
    g_autofree char *masked = mask(present, value, locator && !*lp_locator_wording(locator));
    return lp_keys_hide_in_locator(masked);
}

char *lp_secrets_mask_snapshot(lp_secrets *secrets, const char *snapshot)
{
    g_autoptr(GPtrArray) present = list_present(secrets, snapshot);
    if (!present->len)
        return g_strdup(snapshot);
    g_autoptr(lp_page) page = lp_snapshot_read(snapshot, strlen(snapshot), NULL);
    if (!page)
        return g_strdup("");
    g_autofree char *url = mask(present, page->url, true);
    g_autoptr(lp_builder) builder = lp_builder_new(url);
    for (lp_node at = 1; at < page->count; at++) {
        const lp_node_data *node = &page->nodes[at];
        g_autofree char *text = mask(present, node->text, false);
        lp_node_data *copy = lp_builder_add(builder, node->kind, node->depth,
                                            node->kind == LP_TEXT ? text : node->tag, NULL);
        copy->flags = node->flags;
        copy->rect = node->rect;
        copy->look = node->look;
        for (unsigned i = 0; i < node->attribute_count; i++) {
            const char *name = node->attributes[i].name;
            bool is_markup = lp_text_has_word(
                "id class name type for role autocomplete href src action data-testid", name);
            g_autofree char *value = mask(present, node->attributes[i].value, is_markup);
            lp_builder_add_attribute(builder, name, value);
        }
    }
    g_autoptr(lp_page) masked = lp_builder_finish(builder);
    masked->quirks = page->quirks;
    g_autofree char *classes =
        page->styled_classes ? mask(present, page->styled_classes, true) : NULL;
    masked->styled_classes = classes;
    return g_string_free(lp_snapshot_write(masked), false);
}
