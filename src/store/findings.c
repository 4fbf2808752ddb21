#include "store/findings.h"

#include "base/text.h"

/* The names are those of format 1, which calls a screen "place". */
static const struct {
    const char *name;
    size_t offset;
} text_fields[] = {
    {"strategy", offsetof(lp_finding, strategy)},
    {"value", offsetof(lp_finding, value)},
    {"new_strategy", offsetof(lp_finding, new_strategy)},
    {"suggestion", offsetof(lp_finding, suggestion)},
    {"reason", offsetof(lp_finding, reason)},
    {"element", offsetof(lp_finding, element)},
    {"runner_up", offsetof(lp_finding, runner_up)},
    {"outcome_reason", offsetof(lp_finding, outcome_reason)},
    {"key", offsetof(lp_finding, key)},
    {"place", offsetof(lp_finding, screen)},
    {"before.page", offsetof(lp_finding, before.state)},
    {"after.page", offsetof(lp_finding, after.state)},
};

static char **text_field(const lp_finding *finding, size_t index)
{
    return (char **)((char *)finding + text_fields[index].offset);
}

static char *copy_member(json_object *object, const char *key)
{
    const char *text = lp_json_string(object, key);
    return g_strdup(text ? text : "");
}

static int int_member(json_object *object, const char *key)
{
    return json_object_get_int(lp_json_member(object, key));
}

char *lp_nodes_to_text(const GArray *nodes)
{
    GString *text = g_string_new("");
    for (unsigned i = 0; i < nodes->len; i++)
        g_string_append_printf(text, i ? ",%d" : "%d", g_array_index(nodes, lp_node, i));
    return g_string_free(text, false);
}

GArray *lp_nodes_from_text(const char *text)
{
    GArray *nodes = g_array_new(false, false, sizeof(lp_node));
    for (char *end; text && g_ascii_isdigit(*text); text = end + (*end == ',')) {
        lp_node node = (lp_node)strtol(text, &end, 10);
        g_array_append_val(nodes, node);
    }
    return nodes;
}

void lp_test_free(lp_test *test)
{
    g_free(test->name);
    g_free(test->file);
    g_free(test);
}

lp_result lp_test_result(const lp_test *test, lp_result of_run)
{
    return test ? test->result : of_run;
}

void lp_selection_copy(lp_selection *to, const lp_selection *from)
{
    g_free(to->state);
    if (to->nodes)
        g_array_unref(to->nodes);
    *to = (lp_selection){g_strdup(from->state), from->scope, g_array_copy(from->nodes)};
}

void lp_tests_add(GPtrArray *tests, const lp_test *test)
{
    for (unsigned i = 0; i < tests->len; i++)
        if (lp_text_equal(((lp_test *)tests->pdata[i])->name, test->name))
            return;
    lp_test *copy = g_new(lp_test, 1);
    *copy = (lp_test){g_strdup(test->name), g_strdup(test->file), test->line, test->result};
    g_ptr_array_add(tests, copy);
}

static json_object *tests_to_json(const GPtrArray *tests)
{
    json_object *array = json_object_new_array();
    for (unsigned i = 0; i < tests->len; i++) {
        const lp_test *test = tests->pdata[i];
        json_object *item = json_object_new_object();
        lp_json_set_string(item, "name", test->name);
        lp_json_set_string(item, "file", test->file);
        lp_json_set_int(item, "line", test->line);
        lp_json_set_int(item, "result", test->result);
        json_object_array_add(array, item);
    }
    return array;
}

static GPtrArray *tests_from_json(json_object *array)
{
    GPtrArray *tests = g_ptr_array_new_with_free_func((GDestroyNotify)lp_test_free);
    for (size_t i = 0; i < lp_json_length(array); i++) {
        json_object *item = lp_json_item(array, i);
        lp_test *test = g_new(lp_test, 1);
        *test = (lp_test){copy_member(item, "name"), copy_member(item, "file"),
                          int_member(item, "line"), (lp_result)int_member(item, "result")};
        g_ptr_array_add(tests, test);
    }
    return tests;
}

lp_lead *lp_lead_new(lp_lead_kind kind, const char *element)
{
    lp_lead *lead = g_new(lp_lead, 1);
    *lead = (lp_lead){kind, g_strdup(element), g_strdup(""), g_strdup(""), LP_NO_NODE, 0};
    return lead;
}

lp_lead *lp_lead_copy(const lp_lead *lead)
{
    lp_lead *copy = g_memdup2(lead, sizeof *lead);
    copy->element = g_strdup(lead->element);
    copy->strategy = g_strdup(lead->strategy);
    copy->locator = g_strdup(lead->locator);
    return copy;
}

void lp_lead_free(lp_lead *lead)
{
    g_free(lead->element);
    g_free(lead->strategy);
    g_free(lead->locator);
    g_free(lead);
}

GPtrArray *lp_leads_new(void)
{
    return g_ptr_array_new_with_free_func((GDestroyNotify)lp_lead_free);
}

lp_lead *lp_leads_add(GPtrArray *leads, lp_lead_kind kind, const char *element)
{
    lp_lead *lead = lp_lead_new(kind, element);
    g_ptr_array_add(leads, lead);
    return lead;
}

static json_object *leads_to_json(const GPtrArray *leads)
{
    json_object *array = json_object_new_array();
    for (unsigned i = 0; i < leads->len; i++) {
        const lp_lead *lead = leads->pdata[i];
        json_object *item = lp_json_with("element", lead->element);
        lp_json_set_int(item, "kind", lead->kind);
        lp_json_set_string(item, "strategy", lead->strategy);
        lp_json_set_string(item, "locator", lead->locator);
        lp_json_set_int(item, "node", lead->node);
        lp_json_set_number(item, "score", lead->score);
        json_object_array_add(array, item);
    }
    return array;
}

static GPtrArray *leads_from_json(json_object *array)
{
    GPtrArray *leads = lp_leads_new();
    for (size_t i = 0; i < lp_json_length(array); i++) {
        json_object *item = lp_json_item(array, i);
        lp_lead *lead = g_new(lp_lead, 1);
        *lead = (lp_lead){(lp_lead_kind)CLAMP(int_member(item, "kind"), 0, LP_STEP_SHADOW),
                          copy_member(item, "element"),
                          copy_member(item, "strategy"),
                          copy_member(item, "locator"),
                          int_member(item, "node"),
                          json_object_get_double(lp_json_member(item, "score"))};
        g_ptr_array_add(leads, lead);
    }
    return leads;
}

json_object *lp_finding_to_json(const lp_finding *finding)
{
    json_object *object = json_object_new_object();
    for (size_t i = 0; i < G_N_ELEMENTS(text_fields); i++)
        lp_json_set_string(object, text_fields[i].name, *text_field(finding, i));
    lp_json_set_int(object, "kind", finding->kind);
    lp_json_set_int(object, "count", finding->count);
    lp_json_set_number(object, "confidence", finding->confidence);
    lp_json_set_int(object, "failed", finding->failed);
    lp_json_set_int(object, "works_elsewhere", finding->works_elsewhere);
    lp_json_set_int(object, "may_have_failed_test", finding->may_have_failed_test);
    lp_json_set_int(object, "checks_absence", finding->checks_absence);
    lp_json_set_int(object, "was_unusable", finding->was_unusable);
    lp_json_set_int(object, "outcome", finding->outcome);
    lp_json_set_int(object, "wants_list", finding->wants_list);
    lp_json_set_int(object, "decided", finding->decided);
    lp_json_set_int(object, "is_earlier", finding->is_earlier);
    lp_json_set_int(object, "first_listed", finding->first_listed);
    lp_json_set_int(object, "last_listed", finding->last_listed);
    json_object_object_add(object, "steps", leads_to_json(finding->steps));
    json_object_object_add(object, "candidates", leads_to_json(finding->candidates));
    json_object_object_add(object, "tests", tests_to_json(finding->tests));
    json_object_object_add(object, "working_tests", tests_to_json(finding->working_tests));
    lp_places_to_json(finding->places, object, "lines");
    lp_places_to_json(finding->working_places, object, "working_lines");
    g_autofree char *before = lp_nodes_to_text(finding->before.nodes);
    g_autofree char *after = lp_nodes_to_text(finding->after.nodes);
    lp_json_set_int(object, "before.scope", finding->before.scope);
    lp_json_set_string(object, "before.nodes", before);
    lp_json_set_int(object, "after.scope", finding->after.scope);
    lp_json_set_string(object, "after.nodes", after);
    return object;
}

lp_finding *lp_finding_from_json(json_object *object)
{
    lp_finding *finding = g_new0(lp_finding, 1);
    for (size_t i = 0; i < G_N_ELEMENTS(text_fields); i++)
        *text_field(finding, i) = copy_member(object, text_fields[i].name);
    finding->kind = (lp_finding_kind)CLAMP(int_member(object, "kind"), LP_HEALED, LP_DRIFTED);
    finding->count = int_member(object, "count");
    finding->confidence = json_object_get_double(lp_json_member(object, "confidence"));
    finding->failed = int_member(object, "failed");
    finding->works_elsewhere = int_member(object, "works_elsewhere");
    finding->may_have_failed_test = int_member(object, "may_have_failed_test");
    finding->checks_absence = int_member(object, "checks_absence");
    finding->was_unusable = int_member(object, "was_unusable");
    finding->outcome = (lp_outcome)CLAMP(int_member(object, "outcome"), 0, LP_CONTRADICTED);
    finding->wants_list = int_member(object, "wants_list");
    finding->decided = (lp_decided)CLAMP(int_member(object, "decided"), 0, LP_REJECTED);
    finding->is_earlier = int_member(object, "is_earlier");
    finding->first_listed = json_object_get_int64(lp_json_member(object, "first_listed"));
    finding->last_listed = json_object_get_int64(lp_json_member(object, "last_listed"));
    finding->steps = leads_from_json(lp_json_member(object, "steps"));
    finding->candidates = leads_from_json(lp_json_member(object, "candidates"));
    finding->tests = tests_from_json(lp_json_member(object, "tests"));
    finding->working_tests = tests_from_json(lp_json_member(object, "working_tests"));
    finding->places = lp_places_from_json(object, "lines");
    finding->working_places = lp_places_from_json(object, "working_lines");
    finding->before.scope = int_member(object, "before.scope");
    finding->before.nodes = lp_nodes_from_text(lp_json_string(object, "before.nodes"));
    finding->after.scope = int_member(object, "after.scope");
    finding->after.nodes = lp_nodes_from_text(lp_json_string(object, "after.nodes"));
    return finding;
}

lp_finding *lp_finding_new(lp_finding_kind kind)
{
    lp_finding *finding = lp_finding_from_json(NULL);
    finding->kind = kind;
    return finding;
}

lp_finding *lp_finding_copy(const lp_finding *finding)
{
    g_autoptr(json_object) object = lp_finding_to_json(finding);
    return lp_finding_from_json(object);
}

void lp_finding_free(lp_finding *finding)
{
    if (!finding)
        return;
    for (size_t i = 0; i < G_N_ELEMENTS(text_fields); i++)
        g_free(*text_field(finding, i));
    g_ptr_array_unref(finding->steps);
    g_ptr_array_unref(finding->candidates);
    g_ptr_array_unref(finding->tests);
    g_ptr_array_unref(finding->working_tests);
    lp_places_forget(&finding->places);
    lp_places_forget(&finding->working_places);
    g_array_unref(finding->before.nodes);
    g_array_unref(finding->after.nodes);
    g_free(finding);
}

char *lp_finding_warning(const lp_finding *finding)
{
    if (!finding->may_have_failed_test)
        return NULL;
    g_autofree char *quoted = g_shell_quote(finding->value);
    return g_strdup_printf("this heal may have failed the test; if the test only asks whether the "
                           "element is there, stop the heal with --ignore %s",
                           quoted);
}

static int compare_findings(const void *left, const void *right)
{
    const lp_finding *a = *(lp_finding *const *)left, *b = *(lp_finding *const *)right;
    int order = (int)a->kind - (int)b->kind;
    order = order ? order : strcmp(a->value, b->value);
    order = order ? order : strcmp(a->strategy, b->strategy);
    order = order ? order : a->checks_absence - b->checks_absence;
    if (!order && a->kind == LP_REFUSED && !a->checks_absence)
        return strcmp(a->reason, b->reason);
    order = order ? order : (int)a->steps->len - (int)b->steps->len;
    for (unsigned i = 0; !order && i < a->steps->len; i++)
        order = strcmp(((lp_lead *)a->steps->pdata[i])->locator,
                       ((lp_lead *)b->steps->pdata[i])->locator);
    return order ? order : strcmp(a->suggestion, b->suggestion);
}

static void join(lp_finding *group, const lp_finding *finding)
{
    /* Of checks for absence, the one that overlooks an element has most to say. */
    if (group->checks_absence && !*group->element && *finding->element) {
        lp_text_take(&group->element, g_strdup(finding->element));
        lp_text_take(&group->reason, g_strdup(finding->reason));
        lp_selection_copy(&group->after, &finding->after);
    }
    if (finding->outcome > group->outcome) {
        group->outcome = finding->outcome;
        lp_text_take(&group->outcome_reason, g_strdup(finding->outcome_reason));
    }
    group->count += finding->count;
    group->decided = group->decided == finding->decided ? group->decided : LP_UNDECIDED;
    group->is_earlier &= finding->is_earlier;
    group->first_listed = MIN(group->first_listed, finding->first_listed);
    group->last_listed = MAX(group->last_listed, finding->last_listed);
    group->confidence = MIN(group->confidence, finding->confidence);
    group->failed &= finding->failed;
    group->works_elsewhere |= finding->works_elsewhere;
    group->may_have_failed_test |= finding->may_have_failed_test;
    for (unsigned i = 0; i < finding->tests->len; i++)
        lp_tests_add(group->tests, finding->tests->pdata[i]);
    for (unsigned i = 0; i < finding->working_tests->len; i++)
        lp_tests_add(group->working_tests, finding->working_tests->pdata[i]);
    lp_places_join(&group->places, finding->places);
    lp_places_join(&group->working_places, finding->working_places);
}

GPtrArray *lp_findings_group(const GPtrArray *findings)
{
    g_autoptr(GPtrArray) sorted = g_ptr_array_new();
    g_ptr_array_extend(sorted, (GPtrArray *)findings, NULL, NULL);
    g_ptr_array_sort(sorted, compare_findings);
    GPtrArray *groups = g_ptr_array_new_with_free_func((GDestroyNotify)lp_finding_free);
    for (unsigned i = 0; i < sorted->len; i++) {
        if (i && compare_findings(&sorted->pdata[i - 1], &sorted->pdata[i]) == 0) {
            join(groups->pdata[groups->len - 1], sorted->pdata[i]);
        } else {
            g_ptr_array_add(groups, lp_finding_copy(sorted->pdata[i]));
        }
    }
    return groups;
}

const char *lp_finding_kind_name(lp_finding_kind kind)
{
    return kind == LP_HEALED ? "healed" : kind == LP_REFUSED ? "refused" : "drifted";
}

const char *lp_outcome_name(lp_outcome outcome)
{
    static const char *const names[] = {"unconfirmed", "confirmed", "failed", "contradicted"};
    return names[outcome];
}

unsigned lp_findings_count(const GPtrArray *findings, lp_finding_kind kind)
{
    unsigned count = 0;
    for (unsigned i = 0; i < findings->len; i++)
        count += ((lp_finding *)findings->pdata[i])->kind == kind;
    return count;
}

static void add_outcome_count(GString *text, const GPtrArray *findings, lp_outcome outcome)
{
    unsigned count = 0;
    for (unsigned i = 0; i < findings->len; i++) {
        const lp_finding *finding = findings->pdata[i];
        count += finding->kind == LP_HEALED && finding->outcome == outcome;
    }
    if (count)
        g_string_append_printf(text, "%s%u %s", text->len ? ", " : " (", count,
                               lp_outcome_name(outcome));
}

char *lp_findings_headline(const GPtrArray *findings)
{
    g_autoptr(GString) wrong = g_string_new("");
    add_outcome_count(wrong, findings, LP_CONTRADICTED);
    add_outcome_count(wrong, findings, LP_ACTION_FAILED);
    return g_strdup_printf("%u healed%s%s, %u refused, %u drifted",
                           lp_findings_count(findings, LP_HEALED), wrong->str,
                           wrong->len ? ")" : "", lp_findings_count(findings, LP_REFUSED),
                           lp_findings_count(findings, LP_DRIFTED));
}
