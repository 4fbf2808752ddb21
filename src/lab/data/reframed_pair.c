#include "lab/data/reframed_pair.h"

#include "base/text.h"
#include "lab/data/rewrite.h"
#include "page/accessibility.h"
#include "page/role.h"

enum { MOST_DROPPED_NODES = 12, BLOCK_NODES = 60 };

typedef struct {
    const lp_pair *pair;
    const lp_wordings *wordings;
    GRand *random;
    GStringChunk *strings;
    GHashTable *components; /* "tag class" -> the lp_node_edit of all such elements */
} framework;

static bool chance(framework *f, double probability)
{
    return g_rand_double(f->random) < probability;
}

static const char *other_tag(framework *f, const char *tag)
{
    static const struct {
        const char *from, *to[4];
    } families[] = {
        {"a", {"button", "button", "button", "div"}},
        {"button", {"a", "button", "summary", "div"}},
        {"li", {"div", "div", "button", "span"}},
        {"ul ol nav section header footer aside form", {"div", "div", "section", "nav"}},
        {"div span p b strong small h1 h2 h3 h4 h5 dd dt", {"div", "span", "p", "h2"}},
    };
    for (size_t i = 0; i < G_N_ELEMENTS(families); i++)
        if (lp_text_has_word(families[i].from, tag))
            return families[i].to[g_rand_int_range(f->random, 0, 4)];
    return NULL;
}

/* Elements that were built alike are rebuilt alike. */
static lp_node_edit component_for(framework *f, const lp_page *page, lp_node element)
{
    const char *tag = page->nodes[element].tag;
    g_autofree char *kind = g_strjoin(" ", tag, lp_page_attribute(page, element, "class"), NULL);
    lp_node_edit *edit = g_hash_table_lookup(f->components, kind);
    if (edit)
        return *edit;
    const char *block = lp_wordings_word(f->wordings, f->random);
    const char *part = lp_wordings_word(f->wordings, f->random);
    g_autofree char *class =
        g_strdup_printf("%s-%s flex px-%d", block, part, g_rand_int_range(f->random, 1, 5));
    edit = g_new0(lp_node_edit, 1);
    edit->class = g_string_chunk_insert(f->strings, class);
    edit->tag = chance(f, 0.6) ? other_tag(f, tag) : NULL;
    edit->fate = chance(f, 0.3) ? LP_UNWRAP : LP_KEEP;
    edit->is_bare = edit->tag || chance(f, 0.7);
    g_hash_table_insert(f->components, g_steal_pointer(&kind), edit);
    return *edit;
}

/* Whether the node is an answer, or with `or_is_in`, holds one or is inside one. */
static bool touches_answer(const lp_pair *pair, lp_node node, bool or_is_in)
{
    for (guint i = 0; i < pair->cases->len; i++) {
        const GArray *answers = g_array_index(pair->cases, lp_case, i).answers;
        for (guint k = 0; k < answers->len; k++) {
            lp_node answer = g_array_index(answers, lp_node, k);
            if (or_is_in ? lp_page_contains(pair->new_page, node, answer) ||
                               lp_page_contains(pair->new_page, answer, node)
                         : answer == node)
                return true;
        }
    }
    return false;
}

static lp_node_edit *rebuild(framework *f)
{
    const lp_page *page = f->pair->new_page;
    lp_node_edit *edits = g_new0(lp_node_edit, (size_t)page->count);
    double drop_share = 0.12 * g_rand_double(f->random);
    for (lp_node at = 1; at < page->count; at++) {
        const lp_node_data *node = &page->nodes[at];
        if (node->kind != LP_ELEMENT || node->depth < 3)
            continue;
        lp_role role = lp_role_of(page, at);
        edits[at] = component_for(f, page, at);
        /* A field keeps its tie to its label. */
        edits[at].is_bare &= !lp_role_is_field(role) && role != LP_ROLE_LABEL;
        if (role != LP_ROLE_NONE || touches_answer(f->pair, at, false) ||
            lp_page_shadow_root(page, at) != LP_NO_NODE)
            edits[at].fate = LP_KEEP;
        if (node->end - at <= MOST_DROPPED_NODES && role != LP_ROLE_LABEL && role != LP_ROLE_CELL &&
            chance(f, drop_share) && !touches_answer(f->pair, at, true) &&
            (node->flags & LP_HIDDEN || lp_role_of(page, node->parent) != LP_ROLE_CELL))
            edits[at].fate = LP_DROP;
    }
    return edits;
}

/* Each block moves and grows as a whole. */
static void lay_out_again(lp_page *page, GRand *random)
{
    for (lp_node at = 1; at < page->count;) {
        lp_node end = page->nodes[at].end - at <= BLOCK_NODES ? page->nodes[at].end : at + 1;
        lp_rect corner = page->nodes[at].rect;
        float right = (float)g_rand_double_range(random, -80, 240),
              down = (float)g_rand_double_range(random, -40, 160),
              wider = (float)g_rand_double_range(random, 0.6, 1.7),
              higher = (float)g_rand_double_range(random, 0.8, 1.6);
        for (; at < end; at++) {
            lp_rect *box = &page->nodes[at].rect;
            if (box->width > 1)
                *box = (lp_rect){MAX(0, corner.x + right) + (box->x - corner.x) * wider,
                                 MAX(0, corner.y + down) + (box->y - corner.y) * higher,
                                 box->width * wider, box->height * higher};
        }
    }
}

lp_pair *lp_pair_reframe(const lp_pair *pair, const lp_wordings *wordings, GRand *random)
{
    g_autoptr(GStringChunk) strings = g_string_chunk_new(1024);
    g_autoptr(GHashTable) components =
        g_hash_table_new_full(g_str_hash, g_str_equal, g_free, g_free);
    g_autofree lp_node_edit *edits =
        rebuild(&(framework){pair, wordings, random, strings, components});
    lp_pair *next = lp_pair_rewrite(pair, &(lp_page_edit){0}, &(lp_page_edit){.nodes = edits});
    lay_out_again(next->new_page, random);
    for (guint i = next->cases->len; i-- > 0;) {
        g_autofree char *name =
            lp_element_name(next->old_page, g_array_index(next->cases, lp_case, i).target);
        if (!*name)
            g_array_remove_index(next->cases, i);
    }
    return next;
}
