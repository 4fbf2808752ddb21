#include "lab/measure/fragility_report.h"

#include "base/json.h"
#include "base/text.h"
#include "report/html_page.h"

#include <stdio.h>

enum { FIGURES = 7, LONGEST_NAME = 40 };

static const char *const headings[FIGURES] = {"passed", "fragile", "obsolete", "several",
                                              "wrong",  "none",    "impostor"};

static const char legend[] =
    "fragile: the element is still there, and the locator does not find it first.\n"
    "obsolete: no locator could pass, as when the element is gone.\n"
    "several: of the passed, it now finds other elements too.\n"
    "wrong, none: of the fragile, it finds another element first, or there is no locator.\n"
    "impostor: of the obsolete, it finds another element in place of one that is gone.\n";

typedef struct {
    int of[FIGURES];
} figures;

static figures figures_of(lp_fates tally)
{
    return (figures){{lp_fates_passed(&tally), lp_fates_fragile(&tally), lp_fates_obsolete(&tally),
                      tally.of[LP_FATE_SEVERAL], tally.of[LP_FATE_WRONG],
                      tally.of[LP_FATE_NO_LOCATOR], tally.of[LP_FATE_OBSOLETE_WRONG]}};
}

/* The same in every column. */
static int live_trials(const lp_fragility_row *row)
{
    return lp_fates_passed(row->tallies) + lp_fates_fragile(row->tallies);
}

/* The paper's letters, in words. */
static char *row_label(const lp_fragility_row *row)
{
    static const char *const changes[] = {
        "attribute changed", "attribute removed",  "attribute renamed", "text changed",
        "text removed",      "moved in container", "moved in tree",     "moved to a template",
        "tag removed",       "tag renamed",        "tag inserted"};
    static const char *const relations[][2] = {{"alpha", "element"},
                                               {"beta", "parent"},
                                               {"gamma", "ancestor"},
                                               {"delta", "sibling"},
                                               {"epsilon", "template"}};
    const char *relation = row->relation;
    for (size_t i = 0; i < G_N_ELEMENTS(relations); i++)
        if (lp_text_equal(row->relation, relations[i][0]))
            relation = relations[i][1];
    bool is_letter = *row->change >= 'a' && *row->change <= 'k' && !row->change[1];
    g_autofree char *label = g_strconcat(*row->change ? row->change : "any", is_letter ? " " : "",
                                         is_letter ? changes[*row->change - 'a'] : "",
                                         *relation ? ": " : "", relation, NULL);
    return lp_text_printable(label, LONGEST_NAME);
}

void lp_fragility_print_text(const lp_fragility *map)
{
    printf("%-28s", "    locator");
    for (int i = 0; i < FIGURES; i++)
        printf("%9s", headings[i]);
    for (guint column = 0; column < map->columns->len; column++) {
        g_autofree char *name = lp_text_printable(map->columns->pdata[column], 24);
        printf("\n%2u  %-24s", column + 1, name);
        for (int i = 0; i < FIGURES; i++)
            printf("%9d", figures_of(lp_fragility_total(map, column)).of[i]);
    }
    printf("\n\n%s\nFragile trials, by change and by the number of the locator:\n\n%-32s%9s%9s",
           legend, "change", "obsolete", "others");
    for (guint column = 0; column < map->columns->len; column++)
        printf("%4u", column + 1);
    for (guint i = 0; i < map->rows->len; i++) {
        const lp_fragility_row *row = map->rows->pdata[i];
        g_autofree char *label = row_label(row);
        printf("\n%-32s%9d%9d", label, lp_fates_obsolete(row->tallies), live_trials(row));
        for (guint column = 0; column < map->columns->len; column++) {
            int fragile = lp_fates_fragile(&row->tallies[column]);
            if (fragile)
                printf(" %3d", fragile);
            else
                printf("%4s", live_trials(row) ? "." : "-");
        }
    }
    putchar('\n');
}

static json_object *json_of(lp_fates tally)
{
    json_object *object = json_object_new_object();
    for (int i = 0; i < FIGURES; i++)
        lp_json_set_int(object, headings[i], figures_of(tally).of[i]);
    return object;
}

void lp_fragility_print_jsonl(const lp_fragility *map)
{
    for (guint column = 0; column < map->columns->len; column++) {
        g_autoptr(json_object) line = json_of(lp_fragility_total(map, column));
        json_object *cells = json_object_new_array();
        lp_json_set_string(line, "strategy", map->columns->pdata[column]);
        json_object_object_add(line, "changes", cells);
        for (guint i = 0; i < map->rows->len; i++) {
            const lp_fragility_row *row = map->rows->pdata[i];
            json_object *cell = json_of(row->tallies[column]);
            lp_json_set_string(cell, "change", row->change);
            lp_json_set_string(cell, "relationship", row->relation);
            json_object_array_add(cells, cell);
        }
        puts(lp_json_text(line));
    }
}

static void append_element(GString *html, const char *start, const char *text, const char *end)
{
    g_autofree char *valid = g_utf8_make_valid(text, -1);
    g_autofree char *escaped = g_markup_escape_text(valid, -1);
    g_string_append_printf(html, "%s%s%s", start, escaped, end);
}

static void append_heat(GString *html, const lp_fates *tally)
{
    int fragile = lp_fates_fragile(tally), live = fragile + lp_fates_passed(tally);
    if (live == 0)
        g_string_append(html, "<td class=obsolete>–");
    else
        g_string_append_printf(
            html, "<td style='background:hsl(12 90%% %d%%)' title='%d of %d fragile'>%d",
            fragile ? 92 - 34 * fragile / live : 100, fragile, live, fragile);
}

static void append_totals(GString *html, const lp_fragility *map)
{
    g_string_append(html, "<table id=totals><caption>All trials</caption><tr><th>locator");
    for (int i = 0; i < FIGURES; i++)
        g_string_append_printf(html, "<th>%s", headings[i]);
    for (guint column = 0; column < map->columns->len; column++) {
        append_element(html, "\n<tr><th scope=row>", map->columns->pdata[column], "");
        for (int i = 0; i < FIGURES; i++)
            g_string_append_printf(html, "<td>%d",
                                   figures_of(lp_fragility_total(map, column)).of[i]);
    }
    append_element(html, "</table>\n<p class=legend>", legend, "</p>\n");
}

GString *lp_fragility_html(const lp_fragility *map, const char *source)
{
    static const char style[] =
        "body{font:14px system-ui,sans-serif;margin:2em;color:#1b1b1b;background:#fff}"
        "table{border-collapse:collapse;margin:1.5em 0}caption{text-align:left;padding:.5em 0}"
        "td,th{border:1px solid #ddd;padding:.25em .6em;text-align:right}"
        "th[scope=row],th:first-child{text-align:left;white-space:nowrap}"
        "th[scope=row]{font-weight:400}"
        "thead th{position:sticky;top:0;background:#fff;vertical-align:bottom}"
        "thead span{writing-mode:vertical-rl;rotate:180deg}"
        ".obsolete{background:#eee}.legend{white-space:pre-line;color:#555}";
    GString *html = lp_html_page_begin("Fragility map", style, NULL);
    append_element(html, "<h1>Fragility map of ", source, "</h1>\n");
    append_totals(html, map);
    g_string_append(html, "<table id=map><caption>Fragile trials by change: the darker, the larger "
                          "their share. A dash: every trial is obsolete.</caption>\n<thead><tr>"
                          "<th>change<th><span>obsolete</span><th><span>others</span>");
    for (guint column = 0; column < map->columns->len; column++)
        append_element(html, "<th><span>", map->columns->pdata[column], "</span>");
    g_string_append(html, "</thead>");
    for (guint i = 0; i < map->rows->len; i++) {
        const lp_fragility_row *row = map->rows->pdata[i];
        g_autofree char *label = row_label(row);
        append_element(html, "\n<tr><th scope=row>", label, "");
        g_string_append_printf(html, "<td>%d<td>%d", lp_fates_obsolete(row->tallies),
                               live_trials(row));
        for (guint column = 0; column < map->columns->len; column++)
            append_heat(html, &row->tallies[column]);
    }
    return g_string_append(html, "</table>\n");
}
