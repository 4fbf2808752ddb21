#include "match/features/profile.h"

#include "base/text.h"
#include "match/features/traits.h"
#include "match/features/twins.h"

#include <math.h>

enum {
    INNER_ELEMENTS = 4,
    MAX_ROW_RUNS = 40,
    MAX_CARD_RUNS = 16,
    MAX_COLUMNS = 64,
    MAX_LABEL_BYTES = 60
};

/* The text of the whole subtree, in which each element's is a slice. */
typedef struct {
    GString *text;
    size_t *start, *end; /* by element */
} transcript;

static void write_space(transcript *out)
{
    if (out->text->len && out->text->str[out->text->len - 1] != ' ')
        g_string_append_c(out->text, ' ');
}

static void write_words(transcript *out, const char *words)
{
    for (; *words; words++)
        if (g_ascii_isspace(*words))
            write_space(out);
        else
            g_string_append_c(out->text, *words);
}

static void add_run(lp_profile *profile, const lp_element *owner, const char *text)
{
    text += strspn(text, " \t\r\n");
    const lp_phrase *run = lp_lexicon_text(profile->lexicon, text, strlen(text));
    if (!run || !(run->has_letter || run->has_digit) ||
        (run->length <= 3 && run->text[0] == '\xE2'))
        return;
    g_ptr_array_add(profile->runs, (void *)run);
    int index = (int)(owner - profile->elements);
    g_array_append_val(profile->run_owners, index);
}

/* Transcript 0 has what is shown. Transcript 1 has hidden text too, for hidden elements. */
static void mark(const lp_profile *profile, transcript both[2], const lp_element *element,
                 bool is_end)
{
    bool breaks = !lp_tag_is_inline(profile->page->nodes[element->node].tag);
    for (int i = 0; i < 2; i++) {
        if (breaks)
            write_space(&both[i]);
        (is_end ? both[i].end : both[i].start)[element - profile->elements] = both[i].text->len;
    }
}

static lp_element *close_element(lp_profile *profile, transcript both[2], lp_element *open)
{
    const lp_listing *listing = profile->page->nodes[open->node].listing;
    if (listing && open->first_run == (int)profile->runs->len)
        add_run(profile, open, listing->text);
    mark(profile, both, open, true);
    open->size = (int)(profile->elements + profile->count - open);
    open->end_run = (int)profile->runs->len;
    return open->parent;
}

static float visibility(const lp_node_data *data)
{
    lp_rect box = data->rect;
    bool is_put_away =
        box.x + box.width <= 0 || box.y + box.height <= 0 || box.width * box.height <= 1;
    return data->flags & LP_HIDDEN ? 0 : is_put_away ? 0.25F : 1;
}

static lp_element *open_element(lp_profile *profile, lp_element *parent, lp_node node)
{
    const lp_node_data *data = &profile->page->nodes[node];
    lp_element *element = &profile->elements[profile->count++];
    *element = (lp_element){.node = node,
                            .role = lp_role_of(profile->page, node),
                            .is_hidden = data->flags & LP_HIDDEN,
                            .is_placeholder = data->flags & LP_PLACEHOLDER,
                            .visibility = visibility(data),
                            .first_run = (int)profile->runs->len,
                            .parent = parent};
    lp_traits_read(profile->page, profile->lexicon, element);
    if (parent) {
        uint32_t tag = g_str_hash(data->tag);
        element->place = parent->child_count++;
        element->path = lp_hash_mix(parent->path, tag);
        parent->shape = lp_hash_mix(parent->shape, tag);
    }
    return element;
}

static void read_tree(lp_profile *profile, lp_node root, transcript both[2])
{
    const lp_node_data *nodes = profile->page->nodes;
    lp_element *open = NULL;
    for (lp_node node = root; node < nodes[root].end; node++) {
        while (open && node >= nodes[open->node].end)
            open = close_element(profile, both, open);
        profile->by_node[node - root] = -1;
        if (!open || nodes[node].kind == LP_ELEMENT) {
            profile->by_node[node - root] = profile->count;
            open = open_element(profile, open, node);
            mark(profile, both, open, false);
        } else if (nodes[node].kind == LP_TEXT && open->role != LP_ROLE_UNSEEN &&
                   !lp_text_equal(nodes[open->node].tag, "textarea")) {
            /* An icon font spells its picture as a word, and hides that from screen readers. */
            bool is_icon =
                nodes[open->node].end == open->node + 2 && !strchr(nodes[node].text, ' ') &&
                lp_text_equal(lp_page_attribute(profile->page, open->node, "aria-hidden"), "true");
            if (!is_icon &&
                !lp_text_equal(nodes[open->node].tag, "option")) /* not beside anything */
                add_run(profile, open, nodes[node].text);
            write_words(&both[1], nodes[node].text);
            if (!open->is_hidden && !is_icon)
                write_words(&both[0], nodes[node].text);
        }
    }
    while (open)
        open = close_element(profile, both, open);
}

static void read_words(const lp_profile *profile, const transcript both[2], lp_element *element)
{
    const lp_node_data *data = &profile->page->nodes[element->node];
    const lp_phrase *words = NULL;
    if (data->listing)
        words = lp_lexicon_text(profile->lexicon, data->listing->text, strlen(data->listing->text));
    else if (element->role == LP_ROLE_BUTTON && lp_text_equal(data->tag, "input"))
        words = element->traits[LP_VALUE];
    ptrdiff_t at = element - profile->elements;
    for (int i = element->is_hidden; i < 2 && !words; i++)
        words = lp_lexicon_text(profile->lexicon, both[i].text->str + both[i].start[at],
                                both[i].end[at] - both[i].start[at]);
    element->traits[LP_WORDS] = words;
}

static void append_phrase(GString *text, const lp_phrase *phrase)
{
    if (phrase) {
        g_string_append(text, phrase->text);
        g_string_append_c(text, ' ');
    }
}

static void read_inner(const lp_profile *profile, lp_element *element, GString *scratch)
{
    static const lp_trait telling[] = {LP_ID, LP_CLASS, LP_SOURCE, LP_HREF, LP_FIELD};
    g_string_truncate(scratch, 0);
    for (int i = 1; i < element->size && i <= INNER_ELEMENTS; i++) {
        for (size_t k = 0; k < G_N_ELEMENTS(telling); k++)
            append_phrase(scratch, element[i].traits[telling[k]]);
        if (!element->traits[LP_HINT] && element->size <= 2 * INNER_ELEMENTS)
            element->traits[LP_HINT] = element[i].traits[LP_HINT];
    }
    element->traits[LP_INNER] = lp_lexicon_text(profile->lexicon, scratch->str, scratch->len);
}

static const lp_phrase *run_at(const lp_profile *profile, int index)
{
    return index >= 0 && index < (int)profile->runs->len ? profile->runs->pdata[index] : NULL;
}

static void read_surroundings(const lp_profile *profile, GString *scratch)
{
    const lp_element *heading = NULL;
    for (lp_element *at = profile->elements; at < profile->elements + profile->count; at++) {
        lp_element *parent = at->parent;
        bool is_wrapped = parent && parent->parent && parent->child_count == 1 &&
                          !parent->is_placeholder && parent->first_run == at->first_run &&
                          parent->end_run == at->end_run;
        at->unit = is_wrapped ? parent->unit : at;
        /* What a list box holds are its items, whether or not they say so. */
        bool is_item =
            parent && parent->role == LP_ROLE_SELECT && parent->child_count > 1 &&
            lp_text_equal(lp_page_attribute(profile->page, parent->node, "role"), "listbox");
        at->control = lp_role_is_control(at->role) || is_item ? at
                      : parent                                ? parent->control
                                                              : NULL;
        at->traits[LP_BEFORE] = run_at(profile, at->first_run - 1);
        at->traits[LP_AFTER] = run_at(profile, at->end_run);
        at->traits[LP_HEADING] = heading ? heading->traits[LP_WORDS] : NULL;
        if (at->role == LP_ROLE_HEADING)
            heading = at;
        if (!parent)
            continue;
        /* A wrapper of the whole page may have any class. */
        bool is_part = 3 * parent->size < 2 * profile->count;
        at->traits[LP_ZONE] = parent->traits[LP_ZONE] || !is_part
                                  ? parent->traits[LP_ZONE]
                                  : lp_traits_zone(profile->page, profile->lexicon, parent);
        at->page_place = (float)at->first_run / (float)MAX(1, profile->runs->len);
        at->traits[LP_ANCHOR] = parent->traits[parent->traits[LP_ID] ? LP_ID : LP_ANCHOR];
        g_string_truncate(scratch, 0);
        append_phrase(scratch, parent->traits[LP_ID]);
        append_phrase(scratch, parent->traits[LP_CLASS]);
        at->traits[LP_REGION] = scratch->len
                                    ? lp_lexicon_text(profile->lexicon, scratch->str, scratch->len)
                                    : parent->traits[LP_REGION];
    }
}

/* The text beside a field that has no label: a box's stands after it, as does one that floats
 * over its field, and any other's before. */
static const lp_phrase *caption(const lp_profile *profile, const lp_element *field)
{
    const lp_element *around = field->unit->parent;
    if (!around)
        return NULL;
    bool is_box = field->role == LP_ROLE_CHECKBOX || field->role == LP_ROLE_RADIO;
    bool floats = field->first_run == around->first_run && field->end_run + 1 == around->end_run &&
                  around->child_count == 2 && field->role == LP_ROLE_TEXTBOX &&
                  !field->traits[LP_HINT];
    int index = (is_box || floats) && field->end_run < around->end_run ? field->end_run
                                                                       : field->first_run - 1;
    if (index < around->first_run)
        return NULL;
    const lp_element *owner = profile->elements + g_array_index(profile->run_owners, int, index);
    bool is_title = owner->role == LP_ROLE_HEADING && around->end_run - around->first_run > 1;
    const lp_phrase *text = run_at(profile, index);
    return !owner->control && !is_title && text->has_letter && text->length <= MAX_LABEL_BYTES
               ? text
               : NULL;
}

static const lp_element *label_of(const lp_element *field, GHashTable *labels)
{
    const lp_element *label = g_hash_table_lookup(labels, field->traits[LP_ID]);
    const lp_element *above = field->parent;
    for (int i = 0; i < 3 && above && !label; i++, above = above->parent)
        label = above->role == LP_ROLE_LABEL ? above : NULL;
    return label && label->traits[LP_WORDS] ? label : NULL;
}

/* Some widgets put the label on a wrapper of the control. */
static const lp_phrase *hint_of(const lp_element *element)
{
    while (!element->traits[LP_HINT] && element != element->unit)
        element = element->parent;
    return element->traits[LP_HINT];
}

static const lp_phrase *name_of(const lp_profile *profile, const lp_element *element)
{
    const lp_phrase *words = element->traits[LP_WORDS], *hint = lp_role_is_control(element->role)
                                                                    ? hint_of(element)
                                                                    : element->traits[LP_HINT];
    const lp_element *label = element->label;
    if (label && lp_element_contains(label, element) && label->first_run < element->first_run)
        return run_at(profile, label->first_run); /* without a select's options */
    if (label)
        return label->traits[LP_WORDS];
    if (!lp_role_is_field(element->role)) {
        bool is_symbol = words && g_utf8_strlen(words->text, 8) == 1 && !words->has_digit;
        return hint && (!words || is_symbol) ? hint : words;
    }
    const lp_phrase *beside = hint || profile->page->is_list ? hint : caption(profile, element);
    return beside ? beside : words;
}

static void read_names(const lp_profile *profile)
{
    g_autoptr(GHashTable) labels = g_hash_table_new(NULL, NULL);
    g_autoptr(GHashTable) ids = g_hash_table_new(NULL, NULL);
    lp_element *end = profile->elements + profile->count;
    for (lp_element *at = end - 1; at >= profile->elements; at--) {
        if (at->role == LP_ROLE_LABEL && at->traits[LP_FIELD])
            g_hash_table_insert(labels, (void *)at->traits[LP_FIELD], at);
        if (at->traits[LP_ID])
            g_hash_table_insert(ids, (void *)at->traits[LP_ID], at);
    }
    for (lp_element *at = profile->elements; at < end; at++) {
        const char *id = lp_page_attribute(profile->page, at->node, "aria-labelledby");
        if (id && (!at->traits[LP_WORDS] || lp_role_is_field(at->role)))
            at->label = g_hash_table_lookup(ids, lp_lexicon_code(profile->lexicon, id));
        if (!at->label && lp_role_is_field(at->role))
            at->label = label_of(at, labels);
        at->traits[LP_NAME] = name_of(profile, at);
    }
}

static bool are_alike(const lp_element *a, const lp_element *b)
{
    return a->traits[LP_TAG] == b->traits[LP_TAG] && a->shape == b->shape &&
           !(lp_phrase_spelling(a->traits[LP_CLASS], b->traits[LP_CLASS]) < 0.5F);
}

/* The first of the row's texts that its fellow lacks. A number may only count the rows. */
static const lp_phrase *row_key(const lp_profile *profile, const lp_element *row,
                                const lp_element *fellow)
{
    const lp_phrase *number = NULL;
    for (int i = row->first_run; i < row->end_run; i++) {
        const lp_phrase *run = run_at(profile, i);
        bool is_shared = false;
        for (int k = 0; fellow && k < MIN(fellow->end_run - fellow->first_run, MAX_ROW_RUNS); k++)
            is_shared |= run_at(profile, fellow->first_run + k) == run;
        if (!is_shared && run->has_letter)
            return run;
        number = number || is_shared ? number : run;
    }
    return number;
}

static bool could_be_row(const lp_element *element)
{
    int runs = element->end_run - element->first_run;
    return runs > 0 &&
           runs <= (element->role == LP_ROLE_ROW || element->role == LP_ROLE_ITEM
                        ? MAX_ROW_RUNS
                        : MAX_CARD_RUNS) &&
           element->role != LP_ROLE_CELL &&
           (element->child_count > 1 || (element->size > 1 && runs > 1) ||
            (element->child_count == 1 && element[1].unit != element->unit));
}

static void read_rows(const lp_profile *profile)
{
    g_autofree const lp_element **last_child = g_new0(const lp_element *, (size_t)profile->count);
    for (lp_element *at = profile->elements + 1; at < profile->elements + profile->count; at++) {
        const lp_element *parent = at->parent, *next = at + at->size;
        const lp_element *fellow = last_child[parent - profile->elements];
        last_child[parent - profile->elements] = at;
        at->row = parent->row;
        at->traits[LP_ROW_KEY] = parent->traits[LP_ROW_KEY];
        if (!fellow || fellow->first_run == fellow->end_run || !are_alike(at, fellow))
            fellow = next < parent + parent->size && are_alike(at, next) ? next : NULL;
        at->has_fellow = fellow || (at->role == LP_ROLE_ROW && parent->child_count > 2);
        bool is_in_table = at->row && at->row->role == LP_ROLE_ROW;
        if (!could_be_row(at) || (is_in_table && at->role != LP_ROLE_ROW))
            continue;
        bool is_record = at->role == LP_ROLE_ROW || at->role == LP_ROLE_ITEM;
        const lp_phrase *key = fellow || is_record ? row_key(profile, at, fellow) : NULL;
        if (key) {
            at->row = at;
            at->traits[LP_ROW_KEY] = key;
        }
    }
}

static const lp_phrase *column_of(const lp_element *cell)
{
    const lp_element *table = cell->parent;
    for (int i = 0; i < 2 && table->parent && table->role != LP_ROLE_TABLE; i++)
        table = table->parent;
    const lp_element *head = table;
    while (head < cell->parent && head->role != LP_ROLE_ROW && head - table < MAX_COLUMNS)
        head++;
    if (head == cell->parent || head->child_count != cell->parent->child_count ||
        cell->place >= MAX_COLUMNS)
        return NULL;
    const lp_element *title = head + 1;
    while (title->place < cell->place)
        title += title->size;
    return title->traits[LP_TAG] != cell->traits[LP_TAG] || head->parent != cell->parent->parent
               ? title->traits[LP_NAME]
               : NULL;
}

static void read_columns(const lp_profile *profile)
{
    for (lp_element *at = profile->elements + 1; at < profile->elements + profile->count; at++)
        at->traits[LP_COLUMN] =
            at->role == LP_ROLE_CELL ? column_of(at) : at->parent->traits[LP_COLUMN];
}

/* A list names its ancestors' ids only in paths. In a sparse one, what comes next in the list is
 * not what came next on the page. */
static void read_listing(const lp_profile *profile, lp_element *element)
{
    const lp_listing *listing = profile->page->nodes[element->node].listing;
    const char *id = listing && listing->id_xpath ? strchr(listing->id_xpath, '\'') : NULL;
    if (id && !element->traits[LP_ID]) {
        g_autofree char *anchor = g_strndup(id + 1, strcspn(id + 1, "'"));
        element->traits[LP_ANCHOR] = lp_lexicon_code(profile->lexicon, anchor);
    }
    if (!profile->is_sparse)
        return;
    element->row = NULL;
    element->page_place = NAN;
    for (lp_trait trait = LP_BEFORE; trait <= LP_COLUMN; trait++)
        element->traits[trait] = NULL;
    if (listing && listing->neighbor_text)
        element->traits[LP_NEARBY] = lp_lexicon_text(profile->lexicon, listing->neighbor_text,
                                                     strlen(listing->neighbor_text));
}

static void *holder_key(lp_trait trait, const lp_phrase *value)
{
    return (char *)value + trait;
}

int lp_profile_holders(const lp_profile *profile, lp_trait trait, const lp_phrase *value)
{
    return value ? GPOINTER_TO_INT(g_hash_table_lookup(profile->holders, holder_key(trait, value)))
                 : 0;
}

static void count_holders(const lp_profile *profile)
{
    for (const lp_element *at = profile->elements; at < profile->elements + profile->count; at++) {
        for (lp_trait trait = 0; trait <= LP_TAG; trait++) {
            const lp_phrase *value = trait == LP_WORDS ? NULL : at->traits[trait];
            bool is_inherited = at->parent && at->parent->traits[trait] == value &&
                                (trait == LP_NAME || trait == LP_HINT);
            if (value && !is_inherited)
                g_hash_table_insert(profile->holders, holder_key(trait, value),
                                    GINT_TO_POINTER(lp_profile_holders(profile, trait, value) + 1));
        }
    }
}

/* Ids and names that count their elements pass to a neighbour when one is added or removed. */
static void set_serials_apart(const lp_profile *profile, lp_trait trait, GString *scratch)
{
    g_autoptr(GHashTable) firsts = g_hash_table_new(NULL, NULL),
                          series_seen = g_hash_table_new(NULL, NULL);
    g_autofree const lp_phrase **series = g_new0(const lp_phrase *, (size_t)profile->count);
    for (int i = 0; i < profile->count; i++) {
        const lp_phrase *code = profile->elements[i].traits[trait];
        if (!code || !code->has_digit)
            continue;
        g_string_assign(scratch, "0 ");
        for (const char *letter = code->text; *letter; letter++)
            if (!g_ascii_isdigit(*letter))
                g_string_append_c(scratch, *letter);
        series[i] = lp_lexicon_text(profile->lexicon, scratch->str, scratch->len);
        const lp_phrase *first = g_hash_table_lookup(firsts, series[i]);
        if (!first)
            g_hash_table_insert(firsts, (void *)series[i], (void *)code);
        else if (first != code)
            g_hash_table_add(series_seen, (void *)series[i]);
    }
    for (int i = 0; i < profile->count; i++)
        if (series[i] && g_hash_table_contains(series_seen, series[i]))
            profile->elements[i].traits[LP_SERIAL] =
                g_steal_pointer(&profile->elements[i].traits[trait]);
}

/* A list of a whole page has the blocks around its elements too. */
static bool is_sparse(const lp_profile *profile)
{
    int placeholders = 0;
    for (int i = 0; i < profile->count; i++)
        placeholders += profile->elements[i].is_placeholder;
    return 5 * placeholders > 2 * profile->count;
}

lp_profile *lp_profile_new(const lp_page *page, lp_node root, lp_lexicon *lexicon)
{
    size_t count = 1;
    for (lp_node node = root + 1; node < page->nodes[root].end; node++)
        count += page->nodes[node].kind == LP_ELEMENT;
    lp_profile *profile = g_new(lp_profile, 1);
    *profile = (lp_profile){.page = page,
                            .lexicon = lexicon,
                            .elements = g_new(lp_element, count),
                            .runs = g_ptr_array_new(),
                            .run_owners = g_array_new(false, false, sizeof(int)),
                            .holders = g_hash_table_new(NULL, NULL),
                            .by_node = g_new(int, (size_t)(page->nodes[root].end - root))};
    g_autofree size_t *offsets = g_new(size_t, 4 * count);
    g_autoptr(GString) shown = g_string_new(NULL), all = g_string_new(NULL);
    transcript both[2] = {{shown, offsets, offsets + count},
                          {all, offsets + 2 * count, offsets + 3 * count}};
    read_tree(profile, root, both);
    g_autoptr(GString) scratch = g_string_new(NULL);
    for (int i = 0; i < profile->count; i++) {
        read_words(profile, both, &profile->elements[i]);
        read_inner(profile, &profile->elements[i], scratch);
    }
    read_surroundings(profile, scratch);
    read_names(profile);
    read_rows(profile);
    read_columns(profile);
    profile->is_sparse = is_sparse(profile);
    for (int i = 0; page->is_list && i < profile->count; i++)
        read_listing(profile, &profile->elements[i]);
    set_serials_apart(profile, LP_FIELD, scratch);
    set_serials_apart(profile, LP_ID, scratch);
    count_holders(profile);
    lp_twins_find(profile);
    return profile;
}

void lp_profile_free(lp_profile *profile)
{
    g_free(profile->elements);
    g_free(profile->by_node);
    g_ptr_array_unref(profile->runs);
    g_array_unref(profile->run_owners);
    g_hash_table_unref(profile->holders);
    g_free(profile);
}

const lp_element *lp_profile_element(const lp_profile *profile, lp_node node)
{
    lp_node root = profile->elements[0].node;
    if (node == root || !lp_page_contains(profile->page, root, node))
        return NULL;
    int index = profile->by_node[node - root];
    return index < 0 ? NULL : &profile->elements[index];
}
