#include "base/text.h"
#include "lab/mutate/changes.h"

#define WORDING "alt aria-label placeholder title"
#define ID_REFERENCES "id for aria-controls aria-describedby aria-labelledby form list"

/* A new type or role would make it another kind of element, and a new value another choice. */
static lp_attribute *pick_attribute(const lp_change_step *step)
{
    lp_attribute *chosen = NULL;
    size_t seen = 0;
    LP_EACH_ATTRIBUTE (step->subject, attribute)
        if (!lp_attribute_is_hook(attribute->name) && attribute->name[0] != '_' &&
            !lp_text_has_word("type role value style hidden", attribute->name) &&
            lp_pick(step->random, ++seen) == 0)
            chosen = attribute;
    return chosen;
}

typedef enum { HASHED, MODULE, PREFIXED, SUFFIXED, RESPELLED, NAMINGS } naming;

static char *rename_as(naming style, const char *name, guint32 salt)
{
    static const char *const prefixes[] = {"app-", "ui-", "c-", "js-", "main_", "v2-"};
    static const char *const suffixes[] = {"-new", "-v2", "__root", "-item", "El", "_1"};
    static const char *const tools[] = {"css-", "sc-", "_", "jsx-", "e", "mui-"};
    g_autoptr(GRand) random = lp_random_for(name, salt);
    g_autofree char *hash = lp_thesaurus_hash(random, 6);
    switch (style) {
    case HASHED:
        return g_strconcat(tools[salt % G_N_ELEMENTS(tools)], hash, NULL);
    case MODULE:
        return g_strconcat(name, "__", hash, NULL);
    case PREFIXED:
        return g_strconcat(prefixes[salt % G_N_ELEMENTS(prefixes)], name, NULL);
    case RESPELLED:
        if (strpbrk(name, "-_"))
            return g_strdelimit(g_strdup(name), "-_", strchr(name, '-') ? '_' : '-');
        G_GNUC_FALLTHROUGH;
    default:
        return g_strconcat(name, suffixes[salt % G_N_ELEMENTS(suffixes)], NULL);
    }
}

/* The same place under another scheme of addresses. NULL for those that name no place. */
static char *readdress(const char *address, guint32 salt)
{
    static const char *const folders[] = {"/en/", "/app/", "/v2/", "https://www.example.com/"};
    const char *host = strstr(address, "//");
    if (!*address || *address == '#' || (!host && strchr(address, ':')))
        return NULL;
    const char *path = host ? host + 2 + strcspn(host + 2, "/") : address;
    const char *extension = strstr(path, ".html");
    if (extension && salt % 2)
        return g_strdup_printf("%.*s/%s", (int)(extension - address), address, extension + 5);
    if (salt % 3 == 0 && !strpbrk(path, "?#"))
        return g_strconcat(address, "?ref=" LP_MASK "4e1f", NULL);
    return g_strdup_printf("%.*s%s%s", (int)(path - address), address,
                           folders[salt / 6 % (G_N_ELEMENTS(folders) - (host != NULL))],
                           path + strspn(path, "./"));
}

static char *rename_classes(const char *classes, naming style, guint32 salt, double share)
{
    static const char *const utilities[] = {"flex", "px-3", "mb-2", "text-sm", "rounded", "w-full"};
    g_auto(GStrv) names = g_strsplit_set(classes, " \t\r\n", -1);
    GString *out = g_string_new(NULL);
    for (char **name = names; *name; name++) {
        g_autoptr(GRand) random = lp_random_for(*name, ~salt);
        bool changes = lp_chance(random, share);
        if (!**name || (changes && lp_chance(random, 0.15)))
            continue;
        g_autofree char *other = changes ? rename_as(style, *name, salt) : g_strdup(*name);
        g_string_append_printf(out, "%s%s", out->len ? " " : "", other);
        if (changes && lp_chance(random, 0.15))
            g_string_append_printf(out, " %s", LP_PICK(random, utilities));
    }
    return g_string_free(out, false);
}

bool lp_change_attribute_value(const lp_change_step *step)
{
    lp_attribute *attribute = pick_attribute(step);
    if (!attribute)
        return false;
    guint32 salt = g_rand_int(step->random);
    naming style = lp_pick(step->random, NAMINGS);
    g_autofree char *value = NULL;
    if (lp_text_has_word(WORDING, attribute->name))
        value =
            lp_thesaurus_reword(&step->mutator->thesaurus, step->random, attribute->value, false);
    else if (lp_text_has_word("href src action", attribute->name))
        value = readdress(attribute->value, salt);
    else if (lp_text_equal(attribute->name, "class"))
        value = rename_classes(attribute->value, style, salt, 1);
    else
        value = rename_as(style, attribute->value, salt);
    if (!value || lp_text_equal(value, attribute->value))
        return false;
    attribute->value = lp_draft_keep(step->draft, g_steal_pointer(&value));
    return true;
}

bool lp_change_attribute_removal(const lp_change_step *step)
{
    const lp_attribute *attribute = pick_attribute(step);
    if (attribute)
        lp_draft_set(step->subject, attribute->name, NULL);
    return attribute != NULL;
}

bool lp_change_attribute_name(const lp_change_step *step)
{
    lp_attribute *attribute = pick_attribute(step);
    if (!attribute)
        return false;
    const char *old = attribute->name;
    char *made = lp_text_equal(old, "title")      ? g_strdup("aria-label")
                 : g_str_has_prefix(old, "data-") ? g_strconcat("data-ui-", old + 5, NULL)
                                                  : g_strconcat("data-", old, NULL);
    const char *name = lp_draft_keep(step->draft, made);
    if (lp_draft_get(step->subject, name))
        return false;
    attribute->name = name;
    return true;
}

bool lp_change_ids(const lp_change_step *step)
{
    guint32 salt = g_rand_int(step->random);
    naming style = lp_chance(step->random, 0.4) ? HASHED : lp_pick(step->random, NAMINGS);
    g_autoptr(GHashTable) renamed = g_hash_table_new(g_str_hash, g_str_equal);
    LP_EACH_DRAFTED (step->subject, node) {
        const char *id = lp_draft_get(node, "id");
        if (id && lp_chance(step->random, step->share))
            g_hash_table_insert(renamed, (void *)id,
                                (void *)lp_draft_keep(step->draft, rename_as(style, id, salt)));
    }
    lp_draft_node *root = lp_draft_find(step->draft, LP_ROOT);
    LP_EACH_DRAFTED (root, node) {
        LP_EACH_ATTRIBUTE (node, attribute) {
            bool is_fragment = attribute->value[0] == '#';
            const char *id = g_hash_table_lookup(renamed, attribute->value + is_fragment);
            if (id && is_fragment)
                attribute->value = lp_draft_keep(step->draft, g_strconcat("#", id, NULL));
            else if (id && lp_text_has_word(ID_REFERENCES, attribute->name))
                attribute->value = id;
        }
    }
    return g_hash_table_size(renamed) > 0;
}

bool lp_change_classes(const lp_change_step *step)
{
    guint32 salt = g_rand_int(step->random);
    naming style = lp_chance(step->random, 0.4) ? HASHED : lp_pick(step->random, NAMINGS);
    bool changed = false;
    LP_EACH_DRAFTED (step->subject, node) {
        const char *old = lp_draft_get(node, "class");
        if (!old)
            continue;
        const char *made =
            lp_draft_keep(step->draft, rename_classes(old, style, salt, step->share));
        changed |= !lp_text_equal(old, made);
        lp_draft_set(node, "class", made);
    }
    return changed;
}

bool lp_change_addresses(const lp_change_step *step)
{
    guint32 salt = g_rand_int(step->random);
    bool changed = false;
    LP_EACH_DRAFTED (step->subject, node) {
        LP_EACH_ATTRIBUTE (node, attribute) {
            if (!lp_text_has_word("href src action", attribute->name))
                continue;
            g_autoptr(GRand) random = lp_random_for(attribute->value, salt);
            char *made = lp_chance(random, step->share) ? readdress(attribute->value, salt) : NULL;
            if (made)
                attribute->value = lp_draft_keep(step->draft, made);
            changed |= made != NULL;
        }
    }
    return changed;
}
