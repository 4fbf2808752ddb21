/* Whatever is shaped like a key, a token or a card's number becomes a mask and a short hash, which
 * still compares. Ids and classes stay, since builds make up many that look so. Each call is linear
 * in the length, and changes nothing the second time. */
#ifndef LP_RECALL_KEYS_H
#define LP_RECALL_KEYS_H

char *lp_keys_hide(const char *text);
char *lp_keys_hide_in_locator(const char *locator);
char *lp_keys_hide_in_snapshot(const char *snapshot);

#endif
