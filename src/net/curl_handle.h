/* Where every libcurl handle comes from. Any thread may ask; release with curl_easy_cleanup.
 * A handle speaks only HTTP and HTTPS, raises no signal, and trusts the authorities in
 * SSL_CERT_FILE, or else the system's, and those in SSL_CERT_DIR.
 * Redirects, limits and address checks are the caller's. */
#ifndef LP_NET_CURL_HANDLE_H
#define LP_NET_CURL_HANDLE_H

#include <curl/curl.h>

CURL *lp_curl_new(void);

/* Why a handle failed, in words. */
const char *lp_curl_explain(CURLcode code);

#endif
