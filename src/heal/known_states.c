#include "heal/known_states.h"

#include "base/limits.h"
#include "base/text.h"

const lp_recording *lp_known_state_recording(const lp_locator_log *entry, const char *state_hash)
{
    for (unsigned i = 0; i < entry->recorded->len; i++) {
        const lp_recording *recording = entry->recorded->pdata[i];
        if (recording->selection.nodes->len && recording->selection.scope == LP_ROOT &&
            lp_text_equal(recording->state_hash, state_hash))
            return recording;
    }
    return NULL;
}

static const lp_recording *find_stand_in(const lp_locator_log *entry, const char *state_hash)
{
    const char *screen = g_hash_table_lookup(entry->checked_before, state_hash);
    for (unsigned i = entry->seen->len; screen && i--;) {
        const lp_recording *seen = entry->seen->pdata[i];
        if (seen->selection.nodes->len && lp_text_equal(seen->screen, screen))
            return seen;
    }
    return NULL;
}

bool lp_known_state_was_checked(const lp_locator_log *entry, const char *state_hash)
{
    return find_stand_in(entry, state_hash);
}

void lp_known_state_note(lp_locator_log *entry, const char *state_hash, const lp_find *find)
{
    const lp_recording *stand_in = find_stand_in(entry, state_hash);
    lp_locator_log_arrive(entry, find->wait);
    g_hash_table_add(g_hash_table_lookup(entry->seen_by, stand_in), (void *)find->test);
    lp_known_state_remember(entry, state_hash, stand_in->screen);
}

void lp_known_state_remember(lp_locator_log *entry, const char *state_hash, const char *screen)
{
    if (g_hash_table_size(entry->checked) < LP_MAX_LOCATOR_RECORDINGS)
        g_hash_table_insert(entry->checked, g_strdup(state_hash), g_strdup(screen));
}
