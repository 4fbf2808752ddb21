/* Spells names and values so that XPath, CSS and JavaScript read them back unchanged. */
#ifndef LP_LOCATOR_QUERY_SPELL_H
#define LP_LOCATOR_QUERY_SPELL_H

#include "page/page.h"

char *lp_spell_xpath_string(const char *text);
char *lp_spell_css_string(const char *text);
char *lp_spell_css_name(const char *name);
char *lp_spell_js_string(const char *text);

/* "div", or "*[local-name()='svg']" where a browser would not match the plain name. */
char *lp_spell_xpath_tag(const lp_node_data *element);

/* "@id", or "@*[name()='v-on:click']". */
char *lp_spell_xpath_attribute(const char *name);

/* "@id='value'" */
char *lp_spell_xpath_equals(const char *name, const char *value);

#endif
