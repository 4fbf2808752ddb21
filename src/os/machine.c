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

const char *lp_machine_certificates(void)
{
    static const char *const bundles[] = {
        "/etc/ssl/certs/ca-certificates.crt",                /* Debian, Ubuntu, Arch, NixOS */
        "/etc/pki/ca-trust/extracted/pem/tls-ca-bundle.pem", /* Fedora, RHEL, Amazon Linux */
        "/etc/pki/tls/certs/ca-bundle.crt",                  /* their older releases */
        "/etc/ssl/ca-bundle.pem",                            /* SUSE */
        "/etc/ssl/cert.pem",                                 /* macOS, the BSDs, Void */
    };
    for (size_t i = 0; i < G_N_ELEMENTS(bundles); i++)
        if (access(bundles[i], R_OK) == 0)
            return bundles[i];
    return NULL;
}

double lp_machine_memory_bytes(void)
{
    return (double)sysconf(_SC_PHYS_PAGES) * (double)sysconf(_SC_PAGESIZE);
}
