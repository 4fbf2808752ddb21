#include "lab/data/reworded_pair.h"

#include "base/text.h"
#include "lab/data/rewrite.h"
#include "lab/mutate/thesaurus.h"
#include "match/features/profile.h"

enum { OLD, NEW, SIDES, MAX_NAME_WORDS = 6, MOST_LINKS_TO_A_PAGE = 3 };

static const double same_share = 0.6;

typedef struct {
    const lp_wordings *wordings;
    GRand *random;
    GPtrArray *strings;
    lp_profile *profiles[SIDES];
    lp_node_edit *edits[SIDES];
    const lp_element *elements[SIDES]; /* of the case in hand */
    const lp_element *heading[SIDES];  /* one that both pages have, or NULL */
    GHashTable *changed_names; /* on the old page, to the element that each was changed for */
} rewriter;

static bool chance(const rewriter *run, double probability)
{
    return lp_chance(run->random, probability);
}

static const char *keep(const rewriter *run, char *text)
{
    g_ptr_array_add(run->strings, text);
    return text;
}

static const char *any_word(const rewriter *run)
{
    return lp_wordings_word(run->wordings, run->random);
}

static const char *any_words(const rewriter *run)
{
    const char *first = any_word(run);
    return chance(run, 0.5) ? first : keep(run, g_strjoin(" ", first, any_word(run), NULL));
}

static lp_node_edit *edit_of(const rewriter *run, int side, const lp_element *element)
{
    return &run->edits[side][element->node];
}

static bool is_action(const lp_element *element)
{
    return element->role == LP_ROLE_LINK || element->role == LP_ROLE_BUTTON;
}

static void set_caption(const rewriter *run, int side, const lp_element *element, const char *text)
{
    const lp_page *page = run->profiles[side]->page;
    lp_edit_text(page, (element->label ? element->label : element)->node, text, run->edits[side]);
    if (element->role == LP_ROLE_BUTTON && element->traits[LP_VALUE])
        edit_of(run, side, element)->address = text;
}

/* `icon` is its class. */
static void set_icon(const rewriter *run, int side, const lp_element *element, const char *icon)
{
    for (lp_node at = element->node + 1; at < run->profiles[side]->page->nodes[element->node].end;
         at++)
        run->edits[side][at].fate = LP_DROP;
    edit_of(run, side, element)->text = "";
    edit_of(run, side, element)->icon = icon;
}

static bool has_contents(const lp_page *page, const lp_element *element)
{
    return page->nodes[element->node].end > element->node + 1;
}

typedef void sign_setter(const rewriter *, int side, const lp_element *, const char *sign);

/* The "Delete" of every row changes at once. */
static void set_on_twins(const rewriter *run, int side, sign_setter *set, const char *sign)
{
    const lp_element *at = run->elements[side];
    while (at->twin_before)
        at = at->twin_before;
    for (; at; at = at->twin_after)
        if (set != set_icon || has_contents(run->profiles[side]->page, at))
            set(run, side, at, sign);
    set(run, side, run->elements[side], sign);
}

static const char *identifier_for(const rewriter *run, const char *sign, guint style)
{
    static const char *const affixes[][2] = {
        {"", ""}, {"", ""}, {"btn-", ""}, {"", "-button"}, {"action-", ""}};
    const char *const *affix = affixes[style % G_N_ELEMENTS(affixes)];
    const char *name = g_str_is_ascii(sign) && chance(run, 0.5) ? sign
                       : chance(run, 0.8)                       ? any_word(run)
                                          : keep(run, lp_thesaurus_hash(run->random, 4));
    return keep(run, g_strdelimit(g_strconcat(affix[0], name, affix[1], NULL), " ", '-'));
}

/* The old element is named after its new sign too, or its id would belie it. */
static void rename_code(const rewriter *run, lp_rewording signs, bool spares_address)
{
    guint style = g_rand_int(run->random);
    bool gains_id = !run->elements[OLD]->traits[LP_HREF] && run->elements[OLD]->twin_count == 1 &&
                    chance(run, 0.7);
    bool renames_class = chance(run, 0.2);
    for (int side = OLD; side < SIDES; side++) {
        const lp_element *element = run->elements[side];
        lp_node_edit *edit = edit_of(run, side, element);
        edit->word = identifier_for(run, side == OLD ? signs.before : signs.after,
                                    chance(run, 0.7) ? style : g_rand_int(run->random));
        edit->gains_id = gains_id && !element->label && !element->traits[LP_ID] &&
                         !element->traits[LP_SERIAL] && !element->traits[LP_FIELD] &&
                         !element->traits[LP_TEST_ID];
        if (element->label)
            edit_of(run, side, element->label)->word = edit->word;
        if (!spares_address && !edit->address)
            edit->address = edit->word;
        if (renames_class)
            edit->class = edit->word;
    }
}

static bool settle_code(const rewriter *run, lp_rewording signs, bool are_same)
{
    if (!are_same || chance(run, 0.8))
        rename_code(run, signs, are_same && chance(run, 0.4));
    return are_same;
}

/* These return whether the element is still present. */

static bool change_caption(const rewriter *run)
{
    bool are_same = chance(run, same_share);
    lp_rewording captions = lp_wordings_captions(run->wordings, run->random, are_same);
    set_on_twins(run, OLD, set_caption, captions.before);
    set_on_twins(run, NEW, set_caption, captions.after);
    return settle_code(run, captions, are_same);
}

static const char *icon_class(const rewriter *run, const char *name, guint library)
{
    static const char *const prefixes[] = {"fa fa-",   "fa-solid fa-", "bi bi-",
                                           "mdi mdi-", "icon icon-",   "glyphicon glyphicon-",
                                           "ti ti-",   "icon-",        "lucide lucide-"};
    return keep(run, g_strconcat(prefixes[library % G_N_ELEMENTS(prefixes)], name, NULL));
}

static bool change_icon(const rewriter *run)
{
    bool are_same = chance(run, same_share), from_icon = chance(run, 0.4);
    lp_rewording signs = lp_wordings_icon(run->wordings, run->random, are_same, from_icon);
    guint library = g_rand_int(run->random);
    int first = chance(run, 0.8) ? OLD : NEW, second = first == OLD ? NEW : OLD;
    if (from_icon)
        set_on_twins(run, first, set_icon, icon_class(run, signs.before, library));
    else
        set_on_twins(run, first, set_caption, signs.before);
    library = chance(run, 0.7) ? g_rand_int(run->random) : library;
    set_on_twins(run, second, set_icon, icon_class(run, signs.after, library));
    return settle_code(run, first == OLD ? signs : (lp_rewording){signs.after, signs.before},
                       are_same);
}

/* An icon that was only clickable becomes a button with a name. */
static bool make_accessible(const rewriter *run)
{
    lp_rewording signs = lp_wordings_icon(run->wordings, run->random, true, false);
    const char *icon = icon_class(run, signs.after, g_rand_int(run->random));
    for (int side = OLD; side < SIDES; side++)
        set_on_twins(run, side, set_icon, icon);
    edit_of(run, NEW, run->elements[NEW])->label = chance(run, 0.5) ? signs.before : any_words(run);
    if (chance(run, 0.6))
        edit_of(run, OLD, run->elements[OLD])->tag = chance(run, 0.5) ? "div" : "span";
    return settle_code(run, signs, true);
}

/* The application has a new word for one of its things, which a heading shows too. */
static bool change_term(const rewriter *run)
{
    const char *old_term = any_word(run), *new_term = any_word(run);
    const char *frames[] = {chance(run, 0.3) ? "" : any_word(run), any_word(run)};
    const lp_element *other = run->heading[OLD];
    for (int side = OLD; side < SIDES; side++) {
        const char *term = side == OLD ? old_term : new_term;
        const char *frame = side == NEW && chance(run, 0.2) ? any_word(run) : frames[0];
        set_on_twins(run, side, set_caption, keep(run, g_strjoin(" ", frame, term, NULL)));
        set_caption(run, side, run->heading[side],
                    keep(run, g_strjoin(" ", frames[1], term, NULL)));
    }
    g_hash_table_insert(run->changed_names, (void *)other->traits[LP_NAME], (void *)other);
    return settle_code(run, (lp_rewording){old_term, new_term}, true);
}

static bool change_link_text(const rewriter *run)
{
    const char *name = run->elements[NEW]->traits[LP_NAME]->caption, *rest = strchr(name, ' ');
    const char *text = any_words(run);
    if (chance(run, 0.3))
        text = keep(run, g_strjoin(" ", text, rest ? rest + 1 : name, NULL));
    set_on_twins(run, NEW, set_caption, text);
    return true;
}

static bool change_value(const rewriter *run)
{
    const lp_element *element = run->elements[NEW];
    const char *class = lp_page_attribute(run->profiles[NEW]->page, element->node, "class");
    set_caption(run, NEW, element, any_words(run));
    if (class && chance(run, 0.5)) {
        const char *modifier = strrchr(class, ' ');
        edit_of(run, NEW, element)->class =
            keep(run, g_strdup_printf("%.*s %s", modifier ? (int)(modifier - class) : G_MAXINT,
                                      class, any_word(run)));
    }
    return true;
}

static bool keeps_lone(const rewriter *run, lp_trait trait)
{
    const lp_phrase *value = run->elements[OLD]->traits[trait];
    return value == run->elements[NEW]->traits[trait] &&
           lp_profile_holders(run->profiles[OLD], trait, value) == 1 &&
           lp_profile_holders(run->profiles[NEW], trait, value) == 1;
}

/* Where links differ only in their queries, it is the query that names the page. */
static bool has_own_path(const lp_profile *profile, const lp_element *link)
{
    for (const lp_element *at = profile->elements; at < profile->elements + profile->count; at++)
        if (at != link && at->traits[LP_PATH] == link->traits[LP_PATH])
            return false;
    return true;
}

/* A menu and a footer often link to the same page, and a query often only counts clicks. */
static bool keeps_address(const rewriter *run)
{
    const lp_element *old = run->elements[OLD]->control, *new = run->elements[NEW]->control;
    return old && new && old->traits[LP_PATH] && old->traits[LP_PATH] == new->traits[LP_PATH] &&
           (new == run->elements[NEW] || lp_element_is_inner_caption(run->elements[NEW])) &&
           lp_profile_holders(run->profiles[OLD], LP_HREF, old->traits[LP_HREF]) <=
               MOST_LINKS_TO_A_PAGE &&
           (old->traits[LP_HREF] == new->traits[LP_HREF] || has_own_path(run->profiles[OLD], old));
}

static bool shows_value(const rewriter *run)
{
    const lp_element *element = run->elements[NEW];
    return !element->control && element->role != LP_ROLE_LABEL &&
           element->end_run - element->first_run == 1 &&
           element->traits[LP_ROW_KEY] != element->traits[LP_NAME] &&
           (keeps_lone(run, LP_ID) || keeps_lone(run, LP_TEST_ID) || element->traits[LP_COLUMN] ||
            (element->role != LP_ROLE_HEADING && keeps_lone(run, LP_CLASS)));
}

static bool has_own_caption(const lp_element *element)
{
    const lp_element *source = element->label ? element->label : element;
    if (source->end_run - source->first_run > 1)
        return false;
    if (lp_role_is_field(element->role))
        return element->label || element->traits[LP_HINT];
    return is_action(element) || element->role == LP_ROLE_HEADING || element->role == LP_ROLE_LABEL;
}

typedef bool change(const rewriter *);

static change *choose_change(const rewriter *run)
{
    const lp_element *old = run->elements[OLD], *new = run->elements[NEW];
    if (shows_value(run))
        return change_value;
    if (keeps_address(run) && chance(run, 0.45))
        return change_link_text;
    if (!has_own_caption(old) || !has_own_caption(new))
        return NULL;
    if (old->twin_count != new->twin_count || old->traits[LP_NAME] != new->traits[LP_NAME])
        return NULL;
    bool takes_icon = is_action(old) && is_action(new) &&
                      has_contents(run->profiles[OLD]->page, old) &&
                      has_contents(run->profiles[NEW]->page, new);
    if (takes_icon && chance(run, 0.28))
        return chance(run, 0.3) ? make_accessible : change_icon;
    bool has_heading =
        run->heading[OLD] && !lp_element_overlaps(run->heading[OLD], old) &&
        !g_hash_table_contains(run->changed_names, run->heading[OLD]->traits[LP_NAME]);
    return has_heading && chance(run, 0.15) ? change_term : change_caption;
}

static bool reads_another_case(const lp_pair *pair, const lp_case *own, const lp_element *element)
{
    for (guint i = 0; i < pair->cases->len; i++) {
        const lp_case *other = &g_array_index(pair->cases, lp_case, i);
        if (other != own &&
            (lp_page_contains(pair->old_page, element->node, other->target) ||
             (element->label &&
              lp_page_contains(pair->old_page, element->label->node, other->target))))
            return true;
    }
    return false;
}

static bool is_short(const lp_element *element)
{
    return element && element->traits[LP_NAME] &&
           element->traits[LP_NAME]->word_count <= MAX_NAME_WORDS;
}

/* Returns whether the element is still present. */
static bool reword_case(rewriter *run, const lp_pair *pair, const lp_case *labelled)
{
    run->elements[OLD] = lp_profile_element(run->profiles[OLD], labelled->target);
    run->elements[NEW] =
        lp_profile_element(run->profiles[NEW], g_array_index(labelled->answers, lp_node, 0));
    if (!is_short(run->elements[OLD]) || !is_short(run->elements[NEW]) ||
        reads_another_case(pair, labelled, run->elements[OLD]))
        return true;
    const lp_phrase *name = run->elements[OLD]->traits[LP_NAME];
    change *chosen = choose_change(run);
    if (!chosen || g_hash_table_contains(run->changed_names, name))
        return true;
    g_hash_table_insert(run->changed_names, (void *)name, (void *)run->elements[OLD]);
    return chosen(run);
}

static const lp_element *heading_named(const lp_profile *profile, const lp_phrase *name)
{
    for (const lp_element *at = profile->elements; at < profile->elements + profile->count; at++)
        if (at->role == LP_ROLE_HEADING && is_short(at) && (!name || at->traits[LP_NAME] == name))
            return at;
    return NULL;
}

static void find_heading(rewriter *run)
{
    const lp_element *old = heading_named(run->profiles[OLD], NULL);
    run->heading[NEW] = old ? heading_named(run->profiles[NEW], old->traits[LP_NAME]) : NULL;
    run->heading[OLD] = run->heading[NEW] ? old : NULL;
}

lp_pair *lp_pair_reword(const lp_pair *pair, const lp_wordings *wordings, GRand *random,
                        double share)
{
    g_autoptr(lp_lexicon) lexicon = lp_lexicon_new();
    g_autoptr(GPtrArray) strings = g_ptr_array_new_with_free_func(g_free);
    g_autoptr(GHashTable) changed_names = g_hash_table_new(NULL, NULL);
    g_autofree lp_node_edit *old = g_new0(lp_node_edit, (size_t)pair->old_page->count),
                            *new = g_new0(lp_node_edit, (size_t)pair->new_page->count);
    rewriter run = {.wordings = wordings,
                    .random = random,
                    .strings = strings,
                    .profiles = {lp_profile_new(pair->old_page, LP_ROOT, lexicon),
                                 lp_profile_new(pair->new_page, LP_ROOT, lexicon)},
                    .edits = {old, new},
                    .changed_names = changed_names};
    find_heading(&run);
    g_autofree bool *is_gone = g_new0(bool, pair->cases->len);
    for (guint i = 0; i < pair->cases->len; i++) {
        const lp_case *labelled = &g_array_index(pair->cases, lp_case, i);
        is_gone[i] = labelled->answers->len && lp_chance(random, share) &&
                     !reword_case(&run, pair, labelled);
    }
    /* A case that only shared a changed name has lost its label. */
    g_autoptr(lp_pair) cases = lp_pair_new(pair);
    for (guint i = 0; i < pair->cases->len; i++) {
        const lp_case *labelled = &g_array_index(pair->cases, lp_case, i);
        const lp_element *target = lp_profile_element(run.profiles[OLD], labelled->target);
        const lp_element *changed = g_hash_table_lookup(changed_names, target->traits[LP_NAME]);
        if (changed && changed != target)
            continue;
        lp_case *added = lp_pair_add_case(cases, labelled->target, labelled->kind);
        if (!is_gone[i])
            g_array_append_vals(added->answers, labelled->answers->data, labelled->answers->len);
    }
    lp_profile_free(run.profiles[OLD]);
    lp_profile_free(run.profiles[NEW]);
    lp_pair borrowing = *pair;
    borrowing.cases = cases->cases;
    return lp_pair_rewrite(&borrowing, &(lp_page_edit){.nodes = old},
                           &(lp_page_edit){.nodes = new});
}
