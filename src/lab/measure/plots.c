#include "lab/measure/plots.h"

#include "base/markup.h"
#include "lab/measure/table_formats.h"
#include "report/html_page.h"

#include <math.h>

enum { LEFT = 96, RIGHT = 420, TOP = 12, BOTTOM = 262, WIDTH = 440, HEIGHT = 306 };

static const char style[] =
    "body{font:15px/1.4 system-ui,sans-serif;margin:2em;color:#222;background:#fff}\n"
    "table{border-collapse:collapse;margin:.5em 0 1em;white-space:nowrap}\n"
    "td,th{padding:.15em .6em;border-bottom:1px solid #ddd;text-align:left}\n"
    ".n{text-align:right;font-variant-numeric:tabular-nums}\n"
    "details{overflow-x:auto}summary{font-weight:600;cursor:pointer;margin:.4em 0}\n"
    "figure{display:inline-block;margin:0 1em 1em 0}figcaption{text-align:center;font-weight:600}\n"
    "svg{max-width:100%;height:auto;font-size:12px}.key "
    "span{margin-right:1em;white-space:nowrap}\n";

static const char *const colours[] = {"#0072b2", "#d55e00", "#009e73", "#cc79a7",
                                      "#e69f00", "#56b4e9", "#000000", "#7f3c8d",
                                      "#8c8c8c", "#8a6d00", "#a50f15"};

/* The rows of the summary from `first` up to `end` are one set. */
typedef struct {
    const GPtrArray *tables;
    const lp_table *summary;
    size_t first, end;
    GString *out;
} drawing;

typedef struct {
    double low, high, step;
    bool is_logarithmic; /* then the three are powers of ten; otherwise shares */
} axis;

static const axis whole_axis = {0, 1, 0.2, false};

static double number(const lp_table *table, size_t row, const char *key)
{
    return lp_table_cell(table, row, key)->number;
}

static const char *word(const lp_table *table, size_t row, const char *key)
{
    return lp_table_cell(table, row, key)->word;
}

/* A matcher has one colour in every set. */
static const char *colour_of(const drawing *in, size_t row)
{
    size_t first = 0;
    while (word(in->summary, first, "matcher") != word(in->summary, row, "matcher"))
        first++;
    return colours[first % G_N_ELEMENTS(colours)];
}

static double x_at(axis x, double value)
{
    return LEFT + (RIGHT - LEFT) * (value - x.low) / (x.high - x.low);
}

static double y_at(double share)
{
    return BOTTOM - (BOTTOM - TOP) * share;
}

static void open_plot(GString *out, const char *title, axis x, const char *x_title,
                      const char *y_title)
{
    lp_markup(out,
              "<figure><figcaption>%s</figcaption><svg role=img aria-label=\"%s\" width=%d "
              "viewBox=\"0 0 %d %d\" text-anchor=middle>\n",
              title, title, WIDTH, WIDTH, HEIGHT);
    for (int i = 0; i <= lround((x.high - x.low) / x.step); i++) {
        double value = x.low + i * x.step;
        lp_markup(out, "<path d=\"M%.1f %dV%d\" stroke=\"#ddd\"/><text x=%.1f y=%d>%g</text>\n",
                  x_at(x, value), TOP, BOTTOM, x_at(x, value), BOTTOM + 16,
                  x.is_logarithmic ? pow(10, value) : 100 * value);
    }
    lp_markup(out, "<text x=%d y=%d>%s</text>\n", (LEFT + RIGHT) / 2, HEIGHT - 8, x_title);
    if (!y_title)
        return;
    for (int percent = 0; percent <= 100; percent += 20)
        lp_markup(out, "<path d=\"M%d %.1fH%d\" stroke=\"#ddd\"/><text x=%d y=%.1f>%d</text>\n",
                  LEFT, y_at(percent / 100.0), RIGHT, LEFT - 16, y_at(percent / 100.0) + 4,
                  percent);
    lp_markup(out, "<text transform=\"translate(%d %d) rotate(-90)\">%s</text>\n", LEFT - 42,
              (TOP + BOTTOM) / 2, y_title);
}

static void close_plot(GString *out)
{
    g_string_append(out, "</svg></figure>\n");
}

static void add_dot(const drawing *in, size_t row, double x, double y)
{
    if (isfinite(x) && isfinite(y))
        lp_markup(in->out, "<circle cx=%.1f cy=%.1f r=5 fill=\"%s\"><title>%s</title></circle>\n",
                  x, y, colour_of(in, row), word(in->summary, row, "matcher"));
}

static void plot_accuracy(const drawing *in)
{
    open_plot(in->out, "Accuracy", whole_axis, "top-1, with its 95% interval", NULL);
    for (size_t row = in->first; row < in->end; row++) {
        double y = TOP + (BOTTOM - TOP) * ((double)(row - in->first) + 0.5) /
                             (double)(in->end - in->first);
        lp_markup(in->out, "<text x=%d y=%.1f text-anchor=end>%s</text>\n", LEFT - 6, y + 4,
                  word(in->summary, row, "matcher"));
        if (!isnan(number(in->summary, row, "low")))
            lp_markup(in->out, "<path d=\"M%.1f %.1fH%.1f\" stroke=\"%s\" stroke-width=\"2\"/>\n",
                      x_at(whole_axis, number(in->summary, row, "low")), y,
                      x_at(whole_axis, number(in->summary, row, "high")), colour_of(in, row));
        add_dot(in, row, x_at(whole_axis, number(in->summary, row, "top1")), y);
    }
    close_plot(in->out);
}

static void plot_precision(const drawing *in)
{
    const lp_table *curves = lp_tables_find(in->tables, "curves");
    const lp_table *accepting =
        lp_tables_find(in->tables, "accepting"); /* has the summary's rows */
    open_plot(in->out, "Precision against coverage", whole_axis,
              "coverage; a dot is the matcher's own verdict", "precision");
    for (size_t row = in->first; row < in->end; row++) {
        lp_markup(in->out, "<polyline fill=none stroke=\"%s\" points=\"", colour_of(in, row));
        for (size_t i = 0; i < lp_table_rows(curves); i++)
            if (word(curves, i, "set") == word(in->summary, row, "set") &&
                word(curves, i, "matcher") == word(in->summary, row, "matcher") &&
                !isnan(number(curves, i, "coverage") + number(curves, i, "precision")))
                lp_markup(in->out, "%.1f,%.1f ", x_at(whole_axis, number(curves, i, "coverage")),
                          y_at(number(curves, i, "precision")));
        g_string_append(in->out, "\"/>\n");
        add_dot(in, row, x_at(whole_axis, number(accepting, row, "coverage")),
                y_at(number(accepting, row, "precision")));
    }
    close_plot(in->out);
}

static void plot_time(const drawing *in)
{
    axis x = {0, 1, 1, true};
    for (size_t row = in->first; row < in->end; row++) {
        double power = log10(number(in->summary, row, "ms"));
        if (isfinite(power))
            x = (axis){fmin(x.low, floor(power)), fmax(x.high, ceil(power)), 1, true};
    }
    open_plot(in->out, "Accuracy against time", x, "processor milliseconds a query", "top-1");
    for (size_t row = in->first; row < in->end; row++)
        add_dot(in, row, x_at(x, log10(number(in->summary, row, "ms"))),
                y_at(number(in->summary, row, "top1")));
    close_plot(in->out);
}

static void add_plots(drawing in)
{
    for (; in.first < lp_table_rows(in.summary); in.first = in.end) {
        const char *set = word(in.summary, in.first, "set");
        lp_markup(in.out, "<h2>%s</h2>\n<p class=key>", set);
        for (; in.end < lp_table_rows(in.summary) && word(in.summary, in.end, "set") == set;
             in.end++)
            lp_markup(in.out, "<span><b style=\"color:%s\">&#9679;</b> %s</span> ",
                      colour_of(&in, in.end), word(in.summary, in.end, "matcher"));
        g_string_append(in.out, "</p>\n");
        plot_accuracy(&in);
        plot_precision(&in);
        plot_time(&in);
    }
}

GString *lp_results_page(const GPtrArray *tables)
{
    GString *out = lp_html_page_begin("limpet eval", style, NULL);
    g_string_append(out, "<h1>limpet eval</h1>\n");
    const lp_table *summary = lp_tables_find(tables, "summary");
    if (summary)
        add_plots((drawing){.tables = tables, .summary = summary, .out = out});
    for (guint i = 0; i < tables->len; i++) {
        const lp_table *table = tables->pdata[i];
        if (table->is_raw || lp_table_rows(table) == 0)
            continue;
        lp_markup(out, "<details%s><summary>%s</summary>\n", i == 0 ? " open" : "", table->title);
        lp_table_write_html(table, out);
        g_string_append(out, "</details>\n");
    }
    return out;
}
