/* The published locator generators. Each writes a locator for one element of the document, or
 * returns NULL. strategy.c checks the result. docs/locators-figures.md lists the sources. */
#ifndef LP_LOCATOR_PUBLISHED_GENERATORS_H
#define LP_LOCATOR_PUBLISHED_GENERATORS_H

#include "locator/write/target.h"

char *lp_generate_id_xpath(lp_target *target);
char *lp_generate_relative(lp_target *target);
char *lp_generate_montoto(lp_target *target);
char *lp_generate_robula(lp_target *target);
char *lp_generate_robula_plus(lp_target *target);
char *lp_generate_katalon(lp_target *target);
char *lp_generate_selenium_xpath(lp_target *target);
char *lp_generate_selenium_css(lp_target *target);
char *lp_generate_hook(lp_target *target);

/* Hooks, and attributes that Angular and Vue make up, which no baseline is given. */
bool lp_attribute_is_withheld(const char *name);

#endif
