#include "fix/robot_clauses.h"

#include "base/pattern.h"
#include "fix/reading/robot_browser.h"
#include "fix/reading/robot_variables.h"
#include "locator/query/playwright_selector.h"

void lp_clauses_keep_engine(GString *clauses, const char *old)
{
    static lp_pattern not_css = {.text = "^[\\w:-]+\\s*=|^[/(\"' ]|^\\.\\."};
    if (!g_str_has_prefix(clauses->str, LP_THEN))
        return;
    const char *new = clauses->str + strlen(LP_THEN);
    bool is_css = g_str_has_prefix(old, "css=") && !lp_pattern_finds(&not_css, new);
    bool is_xpath = g_str_has_prefix(old, "xpath=") && strchr("/(", *new);
    if (is_css && g_str_has_prefix(new, "\\#"))
        g_string_erase(clauses, strlen(LP_THEN), 1);
    if (is_css || is_xpath)
        g_string_insert(clauses, strlen(LP_THEN), is_css ? "css=" : "xpath=");
}

bool lp_clauses_join(GString *clauses, const char *start, const char *end)
{
    g_autofree char *before = g_strndup(start, (size_t)(end - start));
    bool starts_anew = !*before || g_str_has_suffix(before, LP_INTO_FRAME);
    g_string_replace(clauses, LP_INTO_FRAME LP_THEN, LP_INTO_FRAME, 0);
    if (starts_anew && g_str_has_prefix(clauses->str, LP_THEN))
        g_string_erase(clauses, 0, strlen(LP_THEN));
    if (!*before && *clauses->str == '#')
        g_string_prepend_c(clauses, '\\');
    return !starts_anew || (clauses->len && !g_str_has_prefix(clauses->str, LP_INTO_FRAME));
}

bool lp_use_change_cell(lp_use *use, const lp_names *names, lp_mention cell, size_t start,
                        size_t end, GString *clauses)
{
    if (!lp_clauses_join(clauses, lp_robot_selector_start(cell),
                         cell.source->patch->bytes + start) ||
        g_str_has_suffix(clauses->str, LP_INTO_FRAME))
        return false;
    if (start == lp_source_token(cell.source, cell.token)->start && !lp_robot_is_selector(cell) &&
        lp_robot_names_parameter(names, NULL, clauses->str))
        g_string_replace(clauses, "=", "\\=", 1);
    lp_use_edit(use, (lp_source_edit){cell.source, cell.token, start, end, g_strdup(clauses->str)});
    return true;
}
