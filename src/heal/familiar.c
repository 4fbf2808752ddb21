#include "heal/familiar.h"

#include "base/limits.h"
#include "base/text.h"

const lp_recording *lp_familiar_recording(const lp_entry *entry, const char *signature)
{
    for (unsigned i = 0; i < entry->recorded->len; i++) {
        const lp_recording *recording = entry->recorded->pdata[i];
        if (recording->spot.nodes->len && recording->spot.scope == LP_ROOT &&
            lp_text_equal(recording->signature, signature))
            return recording;
    }
    return NULL;
}

static const lp_recording *find_stand_in(const lp_entry *entry, const char *signature)
{
    const char *place = g_hash_table_lookup(entry->checked_before, signature);
    for (unsigned i = entry->seen->len; place && i--;) {
        const lp_recording *seen = entry->seen->pdata[i];
        if (seen->spot.nodes->len && lp_text_equal(seen->place, place))
            return seen;
    }
    return NULL;
}

bool lp_familiar_was_checked(const lp_entry *entry, const char *signature)
{
    return find_stand_in(entry, signature);
}

void lp_familiar_note(lp_entry *entry, const char *signature, const lp_find *find)
{
    const lp_recording *stand_in = find_stand_in(entry, signature);
    lp_entry_end_wait(entry, find->wait);
    g_hash_table_add(entry->found_by, (void *)find->test);
    g_hash_table_add(g_hash_table_lookup(entry->seen_by, stand_in), (void *)find->test);
    lp_familiar_remember(entry, signature, stand_in->place);
}

void lp_familiar_remember(lp_entry *entry, const char *signature, const char *place)
{
    if (g_hash_table_size(entry->checked) < LP_MAX_LOCATOR_RECORDINGS)
        g_hash_table_insert(entry->checked, g_strdup(signature), g_strdup(place));
}
