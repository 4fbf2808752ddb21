/* A search for the cheapest changes, from the first piece to the last. A row of pieces is continued
 * only while it finds something on the way to the target. */
#include "locator/write/repair.h"

#include "base/text.h"
#include "locator/query/chain.h"
#include "locator/query/chain_find.h"
#include "locator/write/piece_changes.h"

enum { MOST_PIECES = 16, MOST_ANCESTORS = 24, MOST_TRIES = 500 };

static const float for_changing_what_holds = 1.5F;
/* A piece that found every row must not come to find one, or it would serve no other row. */
static const float for_losing_the_list = 1.5F;
/* Beyond these, a new locator is as good. With one piece there is no scope to save. */
static const float most_for_one_piece = 3.5F, most_by_names = 9.0F;

typedef struct {
    lp_locator_piece piece;
    lp_node old_subject; /* on the way to the old target, or LP_NO_NODE as for a sibling */
    bool found_many, is_last;
    GArray *changes; /* lp_piece_change, made on first use */
} place;

typedef struct {
    float cost;
    guint order, count;
    bool is_as_written; /* its last piece */
    lp_locator_piece pieces[MOST_PIECES];
} attempt;

typedef struct {
    const lp_broken_locator *broken;
    lp_syntax syntax;
    lp_target then, now;
    place places[MOST_PIECES];
    guint count, attempts;
    bool takes_first; /* of several, as the old locator did */
    GStringChunk *texts;
    GSequence *open; /* attempt, cheapest first */
} search;

static GArray *find(const search *s, lp_target *target, const char *locator)
{
    return s->syntax == LP_SYNTAX_PLAYWRIGHT
               ? lp_chain_find(locator, target->page, target->scope, &target->budget)
               : lp_target_find(target, locator);
}

/* The innermost of the elements that is the target or holds it. */
static lp_node on_the_way(const lp_target *target, const GArray *found, bool may_be_itself)
{
    for (guint i = found ? found->len : 0; i-- > 0;) {
        lp_node node = g_array_index(found, lp_node, i);
        if (node == *target->elements ? may_be_itself
                                      : lp_page_contains(target->page, node, *target->elements))
            return node;
    }
    return LP_NO_NODE;
}

static bool is_target(const search *s, const lp_target *target, const GArray *found)
{
    return found && (found->len == target->count || (s->takes_first && found->len)) &&
           memcmp(found->data, target->elements, target->count * sizeof(lp_node)) == 0;
}

static bool is_filter(const place *p)
{
    return p->piece.kind == LP_PIECE_FILTER;
}

/* With empty places for a scope before the last query, and for a filter after it. */
static bool lay_out(search *s, const GArray *pieces)
{
    guint last = pieces->len;
    while (last && g_array_index(pieces, lp_locator_piece, --last).kind == LP_PIECE_FILTER)
        continue;
    if (!pieces->len || pieces->len + 2 > MOST_PIECES)
        return false;
    for (guint i = 0; i < pieces->len; i++) {
        lp_locator_piece piece = g_array_index(pieces, lp_locator_piece, i), scope = piece;
        if (i == last && piece.kind != LP_PIECE_WHOLE && pieces->len > 1) {
            scope.text = NULL;
            scope.joint = piece.kind == LP_PIECE_QUERY ? "" : lp_piece_loose_joint(&piece);
            s->places[s->count++] = (place){scope, .old_subject = LP_NO_NODE};
        }
        s->places[s->count++] = (place){piece, .is_last = i >= last};
    }
    if (s->syntax == LP_SYNTAX_PLAYWRIGHT)
        s->places[s->count++] = (place){{"", .kind = LP_PIECE_FILTER}, .is_last = true};
    return true;
}

/* False unless the locator finds here what the browser found, which shows that it is understood. */
static bool study_old_page(search *s)
{
    lp_locator_piece pieces[MOST_PIECES];
    g_autoptr(GArray) found = NULL;
    for (guint i = 0; i < s->count; i++) {
        place *p = &s->places[i];
        pieces[i] = p->piece;
        if (!p->piece.text)
            continue;
        g_autofree char *text = lp_pieces_join(pieces, i + 1, s->syntax);
        g_clear_pointer(&found, g_array_unref);
        found = find(s, &s->then, text);
        p->old_subject = on_the_way(&s->then, found, true);
        p->found_many = found && found->len > 1;
    }
    s->takes_first = s->syntax != LP_SYNTAX_PLAYWRIGHT && !s->broken->wants_list &&
                     s->now.count == 1 && found && found->len > 1;
    return is_target(s, &s->then, found) ||
           (s->broken->wants_list && found && found->len >= s->then.count);
}

static void survey_filter(lp_piece_survey *survey)
{
    const char *text = survey->piece.text;
    if (!text)
        lp_survey_offer(survey, LP_PIECE_FILTER, g_strdup("filter({ visible: true })"),
                        LP_COST_OF_LOST_TEST);
    if (text && !g_str_has_prefix(text, "nth(") && !lp_text_has_word("first() last()", text))
        return;
    enum { MOST_RANKS = 12 };
    for (int rank = 0; rank < MOST_RANKS; rank++)
        lp_survey_offer(survey, LP_PIECE_FILTER,
                        rank ? g_strdup_printf("nth(%d)", rank) : g_strdup("first()"),
                        LP_COST_OF_POSITION + (text ? 0 : LP_COST_OF_LOST_PIECE));
}

static void survey_subjects(search *s, lp_piece_survey *survey)
{
    const lp_node_data *nodes = s->now.page->nodes;
    lp_node subject = survey->is_last ? *s->now.elements : nodes[*s->now.elements].parent;
    for (int height = 0; height < (survey->is_last ? 1 : MOST_ANCESTORS) && subject > s->now.scope;
         height++, subject = nodes[subject].parent) {
        if (nodes[subject].kind != LP_ELEMENT)
            continue;
        lp_survey_selectors(survey, subject);
        if (s->syntax == LP_SYNTAX_PLAYWRIGHT)
            lp_survey_queries(survey, subject);
    }
}

static void offer_loosened(lp_piece_survey *survey)
{
    const char *loose = lp_piece_loose_joint(&survey->piece);
    for (guint i = 0, count = survey->changes->len; i < count; i++) {
        lp_piece_change change = g_array_index(survey->changes, lp_piece_change, i);
        if (change.piece.kind > LP_PIECE_XPATH || lp_text_equal(loose, change.piece.joint))
            continue;
        change.piece.joint = loose;
        change.cost += LP_COST_OF_LOOSENING;
        g_array_append_val(survey->changes, change);
    }
}

static lp_conditions *conditions_of(const lp_locator_piece *piece)
{
    if (!piece->text || piece->kind == LP_PIECE_WHOLE)
        return NULL;
    lp_locator_piece alone = *piece;
    alone.joint = piece->kind == LP_PIECE_XPATH ? "//" : "";
    alone.starts_selector = true;
    g_autofree char *text = lp_pieces_join(&alone, 1, LP_SYNTAX_PLAYWRIGHT);
    return lp_conditions_read(LP_CHAIN_STRATEGY, text);
}

static const GArray *changes_at(search *s, place *p)
{
    if (p->changes)
        return p->changes;
    p->changes = g_array_new(false, false, sizeof(lp_piece_change));
    const char *text = p->piece.text;
    g_autoptr(lp_conditions) asked = conditions_of(&p->piece);
    lp_piece_survey survey = {s->broken, s->syntax,      p->piece, p->old_subject, p->is_last,
                              asked,     &s->now.budget, s->texts, p->changes};
    char *renamed = text ? lp_kept_conditions_rename(s->broken->kept, text) : NULL;
    if (renamed)
        lp_survey_offer(&survey, p->piece.kind, renamed, LP_COST_OF_RENAME / 2);
    if (is_filter(p))
        survey_filter(&survey);
    else if (p->piece.kind != LP_PIECE_WHOLE && (!text || p->old_subject != LP_NO_NODE))
        survey_subjects(s, &survey);
    offer_loosened(&survey);
    lp_piece_change dropped = {p->piece, LP_COST_OF_LOST_PIECE};
    dropped.piece.text = NULL;
    dropped.piece.is_dropped = true;
    if (text && (is_filter(p) || !p->is_last))
        g_array_append_val(p->changes, dropped);
    return p->changes;
}

static int compare_attempts(const void *a, const void *b, void *data G_GNUC_UNUSED)
{
    const attempt *left = a, *right = b;
    return left->cost != right->cost ? (left->cost > right->cost) - (left->cost < right->cost)
                                     : (left->order > right->order) - (left->order < right->order);
}

/* Continues the first `count` pieces of an attempt. */
static void add_attempt(search *s, const attempt *from, guint count, const lp_piece_change *change)
{
    attempt *next = g_memdup2(from, sizeof *from);
    next->pieces[count] = change->piece;
    next->count = count + 1;
    next->cost += change->cost;
    next->order = s->attempts++;
    next->is_as_written = change->cost == 0;
    g_sequence_insert_sorted(s->open, next, compare_attempts, NULL);
}

static bool is_on_course(const search *s, const attempt *a, const GArray *found)
{
    const place *p = &s->places[a->count - 1];
    if (!a->pieces[a->count - 1].text)
        return true;
    if (p->piece.text && p->old_subject == LP_NO_NODE)
        return found && found->len;
    /* A later step may climb, so what stood for the target itself may do so again. */
    lp_node subject = on_the_way(&s->now, found, p->is_last || p->old_subject == *s->then.elements);
    return p->is_last ? subject == *s->now.elements : subject != LP_NO_NODE;
}

/* The locator, if the attempt is a whole one that will do. Otherwise adds what follows from it. */
static char *try_attempt(search *s, attempt *a)
{
    place *p = &s->places[a->count - 1];
    g_autofree char *text = lp_pieces_join(a->pieces, a->count, s->syntax);
    bool is_whole = a->count == s->count;
    g_autoptr(GArray) found =
        a->pieces[a->count - 1].text || is_whole ? find(s, &s->now, text) : NULL;
    bool holds = is_on_course(s, a, found);
    if (is_whole && is_target(s, &s->now, found) &&
        lp_kept_claims_are_as_tested(s->broken->kept, text, s->syntax))
        return g_steal_pointer(&text);
    const GArray *changes = a->is_as_written ? changes_at(s, p) : NULL;
    for (guint i = 0; changes && i < changes->len; i++) {
        lp_piece_change change = g_array_index(changes, lp_piece_change, i);
        change.cost += holds && !(p->is_last && is_filter(p)) ? for_changing_what_holds : 0;
        add_attempt(s, a, a->count - 1, &change);
    }
    if (!a->is_as_written && p->found_many && found && found->len == 1)
        a->cost += for_losing_the_list;
    if (holds && !is_whole)
        add_attempt(s, a, a->count, &(lp_piece_change){p[1].piece, 0});
    return NULL;
}

static char *run(search *s, float most, bool *counts)
{
    add_attempt(s, &(attempt){0}, 0, &(lp_piece_change){s->places->piece, 0});
    for (int tries = 0;
         tries < MOST_TRIES && !g_sequence_is_empty(s->open) && !lp_budget_spent(&s->now.budget);
         tries++) {
        GSequenceIter *cheapest = g_sequence_get_begin_iter(s->open);
        attempt a = *(attempt *)g_sequence_get(cheapest);
        g_sequence_remove(cheapest);
        *counts = a.cost >= LP_COST_OF_POSITION;
        /* Past the limit, only a place that counts may still be tried. */
        bool is_too_far = a.cost - (*counts ? LP_COST_OF_POSITION : 0) > most;
        char *text = is_too_far ? NULL : try_attempt(s, &a);
        tries -= is_too_far;
        if (text)
            return text;
    }
    return NULL;
}

static bool is_path_from_root(const lp_locator_piece *first)
{
    return lp_text_equal(first->joint, "/") || lp_text_equal(first->text, "html");
}

char *lp_repair(const lp_broken_locator *broken, lp_syntax syntax, bool *counts)
{
    g_autoptr(GStringChunk) texts = g_string_chunk_new(4096);
    g_autoptr(GSequence) open = g_sequence_new(g_free);
    g_autoptr(GArray) pieces = lp_pieces_split(broken->value, syntax, texts);
    search s = {broken, syntax, broken->then, broken->now, .texts = texts, .open = open};
    s.then.syntax = s.now.syntax = syntax;
    s.then.budget = s.now.budget = lp_budget_of(LP_MAX_SUGGEST_WORK);
    if (!lay_out(&s, pieces) || is_path_from_root((lp_locator_piece *)(void *)pieces->data) ||
        !study_old_page(&s))
        return NULL;
    char *text = run(&s, pieces->len == 1 ? most_for_one_piece : most_by_names, counts);
    for (guint i = 0; i < s.count; i++)
        g_clear_pointer(&s.places[i].changes, g_array_unref);
    return text;
}
