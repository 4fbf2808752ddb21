#include "net/curl_handle.h"

#include "os/machine.h"

#include <glib.h>
#include <pthread.h>
#include <stdbool.h>

static const char *system_authorities;

static const char *setting(const char *name)
{
    const char *value = g_getenv(name);
    return value && *value ? value : NULL;
}

static void start_curl(void)
{
    system_authorities = lp_machine_certificates();
    curl_global_init(CURL_GLOBAL_DEFAULT);
}

CURL *lp_curl_new(void)
{
    static pthread_once_t once = PTHREAD_ONCE_INIT;
    pthread_once(&once, start_curl);
    CURL *curl = curl_easy_init();
    curl_easy_setopt(curl, CURLOPT_PROTOCOLS_STR, "http,https");
    curl_easy_setopt(curl, CURLOPT_NOSIGNAL, 1L);
    const char *file = setting("SSL_CERT_FILE"), *folder = setting("SSL_CERT_DIR");
    curl_easy_setopt(curl, CURLOPT_CAINFO, file ? file : system_authorities);
    if (folder)
        curl_easy_setopt(curl, CURLOPT_CAPATH, folder);
    return curl;
}

const char *lp_curl_explain(CURLcode code)
{
    bool trusts_none = !system_authorities && !setting("SSL_CERT_FILE") && !setting("SSL_CERT_DIR");
    if (code != CURLE_PEER_FAILED_VERIFICATION)
        return curl_easy_strerror(code);
    return trusts_none
               ? "this system has no certificates for HTTPS; install ca-certificates, or set "
                 "SSL_CERT_FILE"
               : "the peer certificate has expired, is another host's, or is not from a trusted "
                 "authority; SSL_CERT_FILE names your own";
}
