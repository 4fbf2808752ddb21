#include "os/machine.h"

#include "base/file.h"

#include <unistd.h>

char *lp_machine_processor(void)
{
    g_auto(GStrv) lines = lp_file_read_lines("/proc/cpuinfo", NULL);
    for (char **line = lines; line && *line; line++)
        if (g_str_has_prefix(*line, "model name") && strchr(*line, ':'))
            return g_strdup(g_strstrip(strchr(*line, ':') + 1));
    return g_strdup("unknown");
}

double lp_machine_memory_bytes(void)
{
    return (double)sysconf(_SC_PHYS_PAGES) * (double)sysconf(_SC_PAGESIZE);
}
