#include "lab/measure/environment.h"

#include "base/json.h"
#include "os/machine.h"

#include <stdlib.h>
#include <sys/utsname.h>

void lp_environment_add(lp_table *table, const char *name, const char *format, ...)
{
    va_list arguments;
    va_start(arguments, format);
    g_autofree char *value = g_strdup_vprintf(format, arguments);
    va_end(arguments);
    LP_TABLE_WORDS(table, name, value);
}

lp_table *lp_tabulate_environment(GPtrArray *tables)
{
    static const lp_column columns[] = {LP_COLUMN(name, WORD), LP_COLUMN(value, WORD), {0}};
    lp_table *table = lp_table_add(tables, "environment", "Environment", columns);
    g_autoptr(GDateTime) now = g_date_time_new_now_utc();
    g_autofree char *date = g_date_time_format(now, "%FT%TZ"), *processor = lp_machine_processor();
    g_autofree char *system = g_get_os_info(G_OS_INFO_KEY_PRETTY_NAME);
    struct utsname kernel = {0};
    uname(&kernel);
    double load = 0;
    getloadavg(&load, 1);
    LP_TABLE_WORDS(table, "date", date, "limpet", LP_VERSION, "compiler", __VERSION__, "system",
                   system);
    lp_environment_add(table, "kernel", "%s %s, %s", kernel.sysname, kernel.release,
                       kernel.machine);
    lp_environment_add(table, "processor", "%s, %u threads", processor, g_get_num_processors());
    lp_environment_add(table, "memory", "%.1f GiB", lp_machine_memory_bytes() / (1 << 30));
    lp_environment_add(table, "load average", "%.1f", load);
    lp_environment_add(table, "libraries", "GLib %u.%u.%u, json-c %s", glib_major_version,
                       glib_minor_version, glib_micro_version, json_c_version());
    return table;
}
