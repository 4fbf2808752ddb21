/* One literal serves a locator on every page, so its replacement must suit them all. This tries
 * each suggestion on the pages where the run saw the locator otherwise, and notes where it would
 * do. */
#ifndef LP_FIX_AGREEMENT_H
#define LP_FIX_AGREEMENT_H

#include "store/store.h"

/* Heals of one locator take the first of their suggestions that finds what each of them found. A
 * refusal takes it too if it finds nothing there, since no failure is then hidden. A heal no longer
 * `works_elsewhere` if its suggestion finds the same elements there. Heals whose locators differ in
 * one quoted text agree likewise, each with its own text. */
void lp_findings_seek_agreement(const GPtrArray *findings, lp_store *store);

#endif
