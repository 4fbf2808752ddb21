/* Whatever is shaped like a key, a token or a card's number becomes a mask and a short hash, which
 * still compares. In an id or a class it must be a UUID or one long word, since builds make up many
 * shorter ones. Each call is linear in the length, and changes nothing the second time. */
#ifndef LP_PAGE_KEYS_H
#define LP_PAGE_KEYS_H

char *lp_keys_hide(const char *text);
char *lp_keys_hide_in_locator(const char *locator);
/* An attribute that people do not read and limpet does not know keeps its value only if that is a
 * few plain words, as a locator might name. Any other becomes a hash as a whole. */
char *lp_keys_hide_in_attribute(const char *name, const char *value);
char *lp_keys_hide_in_snapshot(const char *snapshot);

#endif
