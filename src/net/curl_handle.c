#include "net/curl_handle.h"

#include "os/machine.h"

#include <glib.h>
#include <pthread.h>

static const char *system_authorities;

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
    const char *file = g_getenv("SSL_CERT_FILE"), *folder = g_getenv("SSL_CERT_DIR");
    curl_easy_setopt(curl, CURLOPT_CAINFO, file && *file ? file : system_authorities);
    if (folder && *folder)
        curl_easy_setopt(curl, CURLOPT_CAPATH, folder);
    return curl;
}
