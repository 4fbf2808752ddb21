#include "lab/data/variants.h"

#include "base/text.h"
#include "lab/data/reframed_pair.h"
#include "lab/data/reworded_pair.h"
#include "lab/data/rewrite.h"
#include "lab/mutate/mutate.h"
#include "match/features/profile.h"

enum { MAX_CASES = 12, SMALL_PAGE_NODES = 600 };

typedef struct {
    lp_pair *pair; /* as varied so far */
    GRand *random;
    const lp_wordings *wordings;
    GStringChunk *strings;
} workshop;

static bool chance(workshop *shop, double probability)
{
    return g_rand_double(shop->random) < probability;
}

static guint below(workshop *shop, guint limit)
{
    return (guint)g_rand_int_range(shop->random, 0, (gint32)limit);
}

static const char *keep(workshop *shop, char *text)
{
    const char *kept = g_string_chunk_insert(shop->strings, text);
    g_free(text);
    return kept;
}

static const char *any_word(workshop *shop)
{
    return lp_wordings_word(shop->wordings, shop->random);
}

static lp_case *case_at(const workshop *shop, guint index)
{
    return &g_array_index(shop->pair->cases, lp_case, index);
}

static lp_node first_answer(const lp_case *labelled)
{
    return labelled->answers->len ? g_array_index(labelled->answers, lp_node, 0) : LP_NO_NODE;
}

static lp_node_edit *no_edits(const lp_page *page)
{
    return g_new0(lp_node_edit, (size_t)page->count);
}

static void rewrite(workshop *shop, lp_page_edit old, lp_page_edit new)
{
    lp_pair *next = lp_pair_rewrite(shop->pair, &old, &new);
    lp_pair_free(shop->pair);
    shop->pair = next;
}

/* Pages are mostly links and text, while tests mostly use fields and buttons. */
static guint draw_case(workshop *shop, bool favours_forms)
{
    guint index = 0;
    for (int i = 0; i < 4; i++) {
        index = below(shop, shop->pair->cases->len);
        lp_role role = lp_role_of(shop->pair->old_page, case_at(shop, index)->target);
        if ((lp_role_is_field(role) || role == LP_ROLE_BUTTON) == favours_forms)
            break;
    }
    return index;
}

static void keep_some_cases(workshop *shop, guint most, double form_share)
{
    while (shop->pair->cases->len > most)
        g_array_remove_index_fast(shop->pair->cases, draw_case(shop, !chance(shop, form_share)));
}

/* Tests also look for containers, icons and the captions inside controls. */
static void add_named_parts(workshop *shop, const lp_page *page, GArray *targets)
{
    g_autoptr(lp_lexicon) lexicon = lp_lexicon_new();
    lp_profile *profile = lp_profile_new(page, LP_ROOT, lexicon);
    for (const lp_element *at = profile->elements + 1; at < profile->elements + profile->count;
         at++) {
        int runs = at->end_run - at->first_run;
        bool is_icon = runs == 0 && lp_text_has_word("i svg", page->nodes[at->node].tag);
        bool is_container = runs > 1 && !at->control && page->nodes[at->node].depth > 2;
        if ((is_icon || is_container || lp_element_is_inner_caption(at)) && !at->is_hidden &&
            at->role != LP_ROLE_UNSEEN &&
            (at->traits[LP_ID] || at->traits[LP_CLASS] || at->control) && chance(shop, 0.4))
            g_array_append_val(targets, at->node);
    }
    lp_profile_free(profile);
}

/* One of the pages against itself, for changes to be made to. */
static lp_pair *pair_with_itself(workshop *shop, const lp_pair *pair, lp_page *page)
{
    g_autoptr(lp_pair) same = lp_pair_new(pair);
    g_autoptr(GArray) targets = lp_mutation_targets(page);
    if (chance(shop, 0.5))
        add_named_parts(shop, page, targets);
    for (guint i = 0; i < targets->len; i++) {
        lp_node target = g_array_index(targets, lp_node, i);
        g_array_append_val(lp_pair_add_case(same, target, NULL)->answers, target);
    }
    lp_pair borrowing = *same;
    borrowing.old_page = borrowing.new_page = page;
    return lp_pair_rewrite(&borrowing, &(lp_page_edit){0}, &(lp_page_edit){0});
}

static lp_node_edit *crop_around(const lp_page *page, lp_node node, lp_node most_nodes)
{
    const lp_node_data *nodes = page->nodes;
    while (nodes[node].depth > 3 &&
           nodes[nodes[node].parent].end - nodes[node].parent <= most_nodes)
        node = nodes[node].parent;
    lp_node_edit *edits = no_edits(page);
    for (lp_node at = 1; at < page->count; at++)
        if (!lp_page_contains(page, node, at))
            edits[at].fate = !lp_page_contains(page, at, node) ? LP_DROP
                             : nodes[at].depth > 2             ? LP_UNWRAP
                                                               : LP_KEEP;
    return edits;
}

static void crop(workshop *shop)
{
    const lp_case *centre = case_at(shop, draw_case(shop, true));
    if (centre->answers->len == 0)
        return;
    lp_node most_nodes = 6 << below(shop, 6);
    g_autofree lp_node_edit *old = crop_around(shop->pair->old_page, centre->target, most_nodes);
    g_autofree lp_node_edit *new =
        crop_around(shop->pair->new_page, first_answer(centre), most_nodes);
    rewrite(shop, (lp_page_edit){.nodes = old}, (lp_page_edit){.nodes = new});
}

/* Pages that are written for tests have ids on what the tests use. */
static void give_ids(workshop *shop)
{
    g_autofree lp_node_edit *old = no_edits(shop->pair->old_page),
                            *new = no_edits(shop->pair->new_page);
    for (guint i = 0; i < shop->pair->cases->len; i++) {
        const lp_case *labelled = case_at(shop, i);
        g_autofree char *text = lp_page_text(shop->pair->old_page, labelled->target, 12);
        const char *id =
            *text && chance(shop, 0.6) ? keep(shop, g_steal_pointer(&text)) : any_word(shop);
        old[labelled->target] = (lp_node_edit){.word = id, .gains_id = true};
        if (labelled->answers->len)
            new[first_answer(labelled)] = old[labelled->target];
    }
    rewrite(shop, (lp_page_edit){.nodes = old}, (lp_page_edit){.nodes = new});
}

static void drop_labels(workshop *shop)
{
    const lp_page *page = shop->pair->old_page; /* the new one is still the same */
    g_autofree lp_node_edit *edits = no_edits(page);
    for (lp_node node = 1; node < page->count; node++)
        if (lp_text_equal(page->nodes[node].tag, "label"))
            edits[node].fate = LP_DROP;
    lp_page_edit bare = {.nodes = edits, .drops_styling = true};
    rewrite(shop, bare, bare);
}

static void change_one(workshop *shop, lp_mutator *mutator, lp_node target)
{
    static const lp_change_kind on_itself[] = {
        LP_CHANGE_TEXT,       LP_CHANGE_TEXT,         LP_CHANGE_TEXT,       LP_CHANGE_IDS,
        LP_CHANGE_CLASSES,    LP_CHANGE_ADDRESSES,    LP_CHANGE_TAG_NAME,   LP_CHANGE_WRAP,
        LP_CHANGE_ICON,       LP_CHANGE_REORDER_ROWS, LP_CHANGE_INSERT_ROW, LP_CHANGE_DELETE_ROW,
        LP_CHANGE_REPLACE_ROW};
    if (chance(shop, 0.6))
        lp_mutator_apply(mutator, on_itself[below(shop, G_N_ELEMENTS(on_itself))], LP_RELATION_SELF,
                         target);
    else
        lp_mutator_apply(mutator, below(shop, LP_PAPER_CHANGE_KINDS), below(shop, LP_RELATIONS),
                         target);
}

/* Such a control often keeps its id and address. The claim refuses it, whatever its identity. */
static bool became_opposite(const lp_page *page, const lp_mutation *mutation, lp_node node)
{
    for (guint i = 0; i < mutation->changes->len; i++) {
        const lp_change *change = &g_array_index(mutation->changes, lp_change, i);
        if (change->kind == LP_CHANGE_OPPOSITE && lp_page_contains(page, change->subject, node))
            return true;
    }
    return false;
}

static void follow(workshop *shop, lp_mutation *mutation)
{
    for (guint i = shop->pair->cases->len; i-- > 0;) {
        GArray *answers = case_at(shop, i)->answers;
        lp_node first = first_answer(case_at(shop, i));
        bool is_gone = first != LP_NO_NODE && mutation->labels[first] == LP_NO_NODE;
        for (guint k = answers->len; k-- > 0;) {
            lp_node *answer = &g_array_index(answers, lp_node, k);
            if ((*answer = mutation->labels[*answer]) == LP_NO_NODE)
                g_array_remove_index(answers, k);
        }
        if (first != LP_NO_NODE && (mutation->doubtful[first] || (is_gone && answers->len) ||
                                    became_opposite(shop->pair->new_page, mutation, first)))
            g_array_remove_index(shop->pair->cases, i);
    }
    lp_page_free(shop->pair->new_page);
    shop->pair->new_page = g_steal_pointer(&mutation->page);
}

static void mutate(workshop *shop, bool is_unchanged)
{
    g_autoptr(lp_mutator) mutator =
        lp_mutator_new(shop->pair->new_page, g_rand_int(shop->random), NULL);
    if (!mutator)
        return;
    for (guint i = 0; i < shop->pair->cases->len; i++) {
        lp_node answer = first_answer(case_at(shop, i));
        while (answer != LP_NO_NODE && chance(shop, is_unchanged ? 0.45 : 0.15))
            change_one(shop, mutator, answer);
    }
    double strength = g_rand_double(shop->random);
    if (chance(shop, is_unchanged ? 0.5 : 0.25))
        lp_mutator_release(mutator, strength * strength);
    g_autoptr(lp_mutation) mutation = lp_mutator_result(mutator, NULL);
    g_clear_pointer(&mutator, lp_mutator_free);
    if (mutation)
        follow(shop, mutation);
}

/* Another element takes the place and the looks of this one. Its caption may share a word. */
static bool put_impostor(workshop *shop, const lp_profile *profile, const lp_element *element,
                         lp_node_edit *edits)
{
    const lp_phrase *name = element->traits[LP_NAME];
    bool is_field = lp_role_is_field(element->role);
    if (!name || name->word_count > 5 ||
        (is_field && !element->label && !element->traits[LP_HINT]) ||
        !(element->control || element->role == LP_ROLE_HEADING || element->traits[LP_ID]))
        return false;
    const char *word = any_word(shop);
    g_auto(GStrv) own_words = g_strsplit(name->text, " ", -1);
    const char *swapped = own_words[below(shop, g_strv_length(own_words))];
    bool has_code = element->traits[LP_ID] || element->traits[LP_FIELD] || element->traits[LP_HREF];
    swapped = own_words[1] && strlen(swapped) > 3 && chance(shop, has_code ? 0.7 : 0.25)
                  ? keep(shop, g_strdup(swapped))
                  : NULL;
    const char *caption = !swapped && chance(shop, 0.5)
                              ? keep(shop, g_strjoin(" ", any_word(shop), word, NULL))
                              : word;
    if (strstr(name->text, word))
        return false;
    const char *class = chance(shop, 0.3) ? word : NULL;
    const lp_element *parts[] = {element->control ? element->control->unit : element->unit,
                                 element->label};
    for (size_t i = 0; i < G_N_ELEMENTS(parts) && parts[i]; i++) {
        for (lp_node at = parts[i]->node; swapped && at < profile->page->nodes[parts[i]->node].end;
             at++)
            edits[at] = (lp_node_edit){.word = word, .swapped = swapped};
        if (swapped)
            continue;
        lp_edit_text(profile->page, parts[i]->node, caption, edits);
        for (const lp_element *at = parts[i]; at < parts[i] + parts[i]->size; at++) {
            edits[at->node].word = edits[at->node].address = word;
            edits[at->node].class = at > element ? word : class;
        }
    }
    return true;
}

static void rename_identifiers(workshop *shop, const lp_element *element, lp_node_edit *edits)
{
    const char *word = chance(shop, 0.7) ? any_word(shop)
                                         : keep(shop, g_strdup_printf("x%x", below(shop, 1 << 20)));
    edits[element->node].word = word;
    if (element->label)
        edits[element->label->node].word = word;
    if (chance(shop, 0.4))
        edits[element->node].class = any_word(shop);
    if (element->role == LP_ROLE_TEXTBOX && chance(shop, 0.2))
        edits[element->node].tag = "textarea";
}

static bool has_same_code(const lp_pair *pair, lp_node old, lp_node new)
{
    static const char *const names[] = {"id", "name"};
    for (size_t i = 0; i < G_N_ELEMENTS(names); i++)
        if (g_strcmp0(lp_page_attribute(pair->old_page, old, names[i]),
                      lp_page_attribute(pair->new_page, new, names[i])) != 0)
            return false;
    return true;
}

/* A caption gains or loses a word. Where its code still names the element, it may be translated. */
static void reword(workshop *shop, const lp_profile *profile, const lp_element *element,
                   bool keeps_code, lp_node_edit *edits)
{
    const lp_phrase *name = element->traits[LP_NAME];
    if (!name || name->has_digit || name->word_count > 4 || element->twin_count > 1 ||
        element->control != element || (lp_role_is_field(element->role) && !element->label))
        return;
    const char *rest = strchr(name->text, ' '), *caption;
    if (keeps_code && (element->traits[LP_ID] || element->traits[LP_FIELD]) && chance(shop, 0.6))
        caption = any_word(shop);
    else if (rest && name->word_count > 2 && chance(shop, 0.5))
        caption = keep(shop, g_strdup(rest + 1));
    else if (chance(shop, 0.5))
        caption = keep(shop, g_strjoin(" ", any_word(shop), name->text, NULL));
    else
        caption = keep(shop, g_strjoin(" ", name->text, any_word(shop), NULL));
    lp_edit_text(profile->page, (element->label ? element->label : element)->node, caption, edits);
}

/* A total or a date is still the same element when its value changes. */
static void change_digits(workshop *shop, const lp_page *page, lp_node element, lp_node_edit *edits)
{
    for (lp_node at = element; at < page->nodes[element].end; at++) {
        if (page->nodes[at].kind != LP_TEXT)
            continue;
        char *text = g_strdup(page->nodes[at].text);
        for (char *letter = text; *letter; letter++)
            if (g_ascii_isdigit(*letter))
                *letter = (char)('0' + below(shop, 10));
        edits[at].text = keep(shop, text);
    }
}

static bool touches_another_case(const workshop *shop, const lp_element *element, guint index)
{
    for (guint i = 0; i < shop->pair->cases->len; i++) {
        lp_node other = first_answer(case_at(shop, i));
        const lp_page *page = shop->pair->new_page;
        const lp_element *whole = element->control ? element->control->unit : element->unit;
        if (i != index && other != LP_NO_NODE &&
            (lp_page_contains(page, whole->node, other) ||
             lp_page_contains(page, other, whole->node) ||
             (element->label && lp_page_contains(page, element->label->node, other))))
            return true;
    }
    return false;
}

static void edit_answers(workshop *shop, bool is_numbered)
{
    const lp_page *page = shop->pair->new_page;
    g_autoptr(lp_lexicon) lexicon = lp_lexicon_new();
    lp_profile *profile = lp_profile_new(page, LP_ROOT, lexicon);
    g_autofree lp_node_edit *edits = no_edits(page);
    for (guint i = 0; i < shop->pair->cases->len; i++) {
        lp_case *labelled = case_at(shop, i);
        const lp_element *element = lp_profile_element(profile, first_answer(labelled));
        if (!element || touches_another_case(shop, element, i))
            continue;
        if (!page->is_list && element->size == 1 && element->parent == element->control &&
            lp_element_is_inner_caption(element) && chance(shop, 0.3)) {
            edits[element->node].fate = LP_UNWRAP;
            g_array_append_val(labelled->answers, element->control->node);
        } else if (chance(shop, 0.16)) {
            lp_edit_delete(page, labelled, edits);
            edits[(element->control ? element->control : element)->unit->node].fate = LP_DROP;
        } else if (!page->is_list && chance(shop, 0.12) &&
                   put_impostor(shop, profile, element, edits)) {
            g_array_set_size(labelled->answers, 0);
        } else {
            bool is_field = lp_role_is_field(element->role);
            bool keeps_code = chance(shop, is_field ? 0.35 : 0.55);
            if (!keeps_code)
                rename_identifiers(shop, element, edits);
            if (!page->is_list && !is_numbered && chance(shop, is_field ? 0.2 : 0.06))
                reword(shop, profile, element,
                       keeps_code && has_same_code(shop->pair, labelled->target, element->node),
                       edits);
            if (!element->control && element->traits[LP_ROW_KEY] != element->traits[LP_NAME] &&
                chance(shop, 0.5))
                change_digits(shop, page, element->node, edits);
        }
    }
    lp_profile_free(profile);
    rewrite(shop, (lp_page_edit){0}, (lp_page_edit){.nodes = edits});
}

/* Frameworks number the controls as they come, so a deletion passes each id to the next. */
static lp_node_edit *numbered_controls(workshop *shop, const lp_page *page, const char *prefix,
                                       bool gains_id)
{
    g_autoptr(lp_lexicon) lexicon = lp_lexicon_new();
    lp_profile *profile = lp_profile_new(page, LP_ROOT, lexicon);
    lp_node_edit *edits = no_edits(page);
    for (int i = 0, number = 0; i < profile->count; i++) {
        const lp_element *at = &profile->elements[i];
        if (!lp_role_is_field(at->role) && at->role != LP_ROLE_BUTTON)
            continue;
        const char *id = keep(shop, g_strdup_printf("%s-%d", prefix, ++number));
        edits[at->node] = (lp_node_edit){.word = id, .gains_id = gains_id};
        if (at->label && !gains_id)
            edits[at->label->node].word = id;
    }
    lp_profile_free(profile);
    return edits;
}

static void number_controls(workshop *shop)
{
    const char *prefix = any_word(shop);
    for (int gains_id = 0; gains_id < 2; gains_id++) {
        g_autofree lp_node_edit *old =
            numbered_controls(shop, shop->pair->old_page, prefix, gains_id);
        g_autofree lp_node_edit *new =
            numbered_controls(shop, shop->pair->new_page, prefix, gains_id);
        rewrite(shop, (lp_page_edit){.nodes = old}, (lp_page_edit){.nodes = new});
    }
}

static void keep_only_targets(workshop *shop)
{
    const lp_page *page = shop->pair->old_page;
    g_autofree lp_node_edit *edits = no_edits(page);
    for (lp_node node = 1; node < page->count; node++)
        edits[node].fate = LP_DROP;
    for (guint i = 0; i < shop->pair->cases->len; i++)
        for (lp_node at = case_at(shop, i)->target; at != LP_ROOT; at = page->nodes[at].parent)
            edits[at].fate = at == case_at(shop, i)->target || edits[at].fate == LP_KEEP
                                 ? LP_KEEP
                                 : LP_ANONYMISE;
    rewrite(shop, (lp_page_edit){.nodes = edits, .makes_list = true}, (lp_page_edit){0});
}

static void change_markup(workshop *shop, bool is_tree, bool is_unchanged)
{
    mutate(shop, is_unchanged);
    bool is_numbered =
        is_tree && shop->pair->new_page->count < SMALL_PAGE_NODES && chance(shop, 0.12);
    edit_answers(shop, is_numbered);
    if (is_numbered)
        number_controls(shop);
}

lp_pair *lp_pair_vary(const lp_pair *pair, const lp_wordings *wordings, uint32_t seed)
{
    g_autoptr(GRand) random = g_rand_new_with_seed(seed);
    g_autoptr(GStringChunk) strings = g_string_chunk_new(1024);
    workshop shop = {NULL, random, wordings, strings};
    bool is_tree = !pair->old_page->is_list && !pair->new_page->is_list;
    bool only_rewords = is_tree && chance(&shop, 0.33);
    bool is_unchanged = is_tree && chance(&shop, only_rewords ? 0.5 : 0.6);
    shop.pair =
        is_unchanged
            ? pair_with_itself(&shop, pair, chance(&shop, 0.5) ? pair->old_page : pair->new_page)
            : lp_pair_rewrite(pair, &(lp_page_edit){0}, &(lp_page_edit){0});
    bool is_cropped = is_tree && shop.pair->cases->len && chance(&shop, is_unchanged ? 0.75 : 0.2);
    if (is_cropped)
        crop(&shop);
    if (is_unchanged && is_cropped && chance(&shop, 0.18))
        drop_labels(&shop);
    if (is_unchanged && chance(&shop, is_cropped ? 0.5 : 0.1))
        give_ids(&shop);
    keep_some_cases(&shop, is_cropped ? 1 + below(&shop, 4) : MAX_CASES, only_rewords ? 0.4 : 0.9);
    if (!only_rewords)
        change_markup(&shop, is_tree, is_unchanged);
    if (is_tree && is_unchanged && chance(&shop, 0.25)) {
        g_autoptr(lp_pair) before = shop.pair;
        shop.pair = lp_pair_reframe(before, wordings, random);
    }
    lp_page_edit view = {.drops_layout = chance(&shop, is_tree ? 0.4 : 0.15),
                         .drops_styling = is_unchanged && chance(&shop, is_cropped ? 0.4 : 0.1)};
    rewrite(&shop, view, view);
    if (is_tree && (only_rewords || chance(&shop, 0.3))) {
        g_autoptr(lp_pair) before = shop.pair;
        shop.pair =
            lp_pair_reword(before, wordings, random, only_rewords ? (is_cropped ? 0.9 : 0.7) : 0.3);
    }
    if (is_tree && !is_cropped && chance(&shop, is_unchanged ? 0.1 : 0.4))
        keep_only_targets(&shop);
    return shop.pair;
}
