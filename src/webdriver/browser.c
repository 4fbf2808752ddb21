#include "webdriver/browser.h"

#include "base/limits.h"
#include "base/text.h"
#include "capture/capture.h"
#include "page/snapshot.h"
#include "webdriver/driver.h"
#include "webdriver/protocol.h"

#include <signal.h>
#include <sys/wait.h>
#include <unistd.h>

enum { SETTLE_MS = 150, SETTLE_ROUNDS = 10 };

struct lp_browser {
    pid_t process;
    lp_client *driver;
    char *session;
};

static char *describe_session(const lp_browser_options *options)
{
    g_autoptr(json_object) arguments = json_object_new_array();
    static const char *const usual[] = {"--headless", "--window-size=1280,900",
                                        "--disable-dev-shm-usage", "--disable-component-update"};
    for (size_t i = 0; i < G_N_ELEMENTS(usual); i++)
        json_object_array_add(arguments, json_object_new_string(usual[i]));
    if (geteuid() == 0) /* Chrome will not start as root otherwise. */
        json_object_array_add(arguments, json_object_new_string("--no-sandbox"));
    for (const char *const *extra = options->arguments; extra && *extra; extra++)
        json_object_array_add(arguments, json_object_new_string(*extra));
    int seconds = options->timeout_seconds ? options->timeout_seconds : LP_MAX_PAGE_LOAD_SECONDS;
    return g_strdup_printf("{\"capabilities\":{\"alwaysMatch\":{"
                           "\"unhandledPromptBehavior\":\"dismiss\","
                           "\"timeouts\":{\"pageLoad\":%ld},\"goog:chromeOptions\":"
                           "{\"prefs\":{\"download_restrictions\":3},\"args\":%s}}}}",
                           seconds * 1000L, lp_json_text(arguments));
}

lp_browser *lp_browser_open(const lp_browser_options *options, lp_error *err)
{
    g_autoptr(lp_driver) driver =
        lp_driver_find(lp_driver_kinds, options->driver, options->environment, err);
    if (!driver)
        return NULL;
    g_autoptr(lp_browser) browser = g_new0(lp_browser, 1);
    int port;
    browser->process = lp_driver_start(driver, NULL, options->environment,
                                       LP_PROCESS_QUIET | LP_PROCESS_OWN_GROUP, &port, err);
    if (!browser->process)
        return NULL;
    g_autofree char *address = g_strdup_printf("http://127.0.0.1:%d", port);
    browser->driver = lp_client_new(address, err);
    g_autofree char *wanted = describe_session(options);
    g_autoptr(json_object) answer =
        lp_webdriver_demand(browser->driver, "POST", "/session", wanted, err);
    if (!answer) {
        lp_error_prefix(err, "cannot start a browser");
        return NULL;
    }
    const char *id = lp_json_string(lp_json_member(answer, "value"), "sessionId");
    browser->session = g_strconcat("/session/", id, NULL);
    return g_steal_pointer(&browser);
}

void lp_browser_free(lp_browser *browser)
{
    if (!browser)
        return;
    if (browser->session)
        json_object_put(lp_webdriver_send(browser->driver, "DELETE", browser->session, NULL, NULL));
    if (browser->process) {
        kill(-browser->process, SIGTERM);
        waitpid(browser->process, NULL, 0);
    }
    lp_client_free(browser->driver);
    g_free(browser->session);
    g_free(browser);
}

static char *take_snapshot(lp_browser *browser, lp_error *err)
{
    g_autoptr(json_object) request = json_object_new_object();
    json_object_object_add(request, "raw", json_object_new_boolean(true));
    g_autoptr(json_object) answer =
        lp_webdriver_call(browser->driver, browser->session, lp_capture_function(), request, err);
    g_autoptr(lp_capture) capture =
        answer ? lp_capture_read(lp_json_string(answer, "value"), err) : NULL;
    return capture ? g_steal_pointer(&capture->snapshot) : NULL;
}

lp_page *lp_browser_capture(lp_browser *browser, const char *url, lp_error *err)
{
    g_autoptr(json_object) target = json_object_new_object();
    lp_json_set_string(target, "url", url);
    g_autofree char *path = g_strconcat(browser->session, "/url", NULL);
    g_autoptr(json_object) loaded =
        lp_webdriver_demand(browser->driver, "POST", path, lp_json_text(target), err);
    g_autofree char *snapshot = loaded ? take_snapshot(browser, err) : NULL;
    for (int round = 0; snapshot && round < SETTLE_ROUNDS; round++) {
        g_usleep(SETTLE_MS * G_TIME_SPAN_MILLISECOND);
        g_autofree char *earlier = snapshot;
        snapshot = take_snapshot(browser, err);
        if (lp_text_equal(earlier, snapshot))
            break;
    }
    g_autoptr(lp_page) page = snapshot ? lp_snapshot_read(snapshot, strlen(snapshot), err) : NULL;
    if (page && g_str_has_prefix(page->url, "chrome-error:")) {
        lp_fail(err, LP_E_IO, "the browser could not load the page");
        return NULL;
    }
    return g_steal_pointer(&page);
}

static json_object *use_devtools(lp_browser *browser, const char *command, const char *parameters,
                                 lp_error *err)
{
    g_autofree char *path = g_strconcat(browser->session, "/goog/cdp/execute", NULL);
    g_autofree char *body = g_strdup_printf("{\"cmd\":\"%s\",\"params\":%s}", command, parameters);
    g_autoptr(json_object) answer = lp_webdriver_demand(browser->driver, "POST", path, body, err);
    return json_object_get(lp_json_member(answer, "value"));
}

GBytes *lp_browser_screenshot(lp_browser *browser, lp_error *err)
{
    g_autoptr(json_object) sizes = use_devtools(browser, "Page.getLayoutMetrics", "{}", err);
    if (!sizes)
        return NULL;
    json_object *window = lp_json_member(sizes, "cssLayoutViewport");
    int height =
        json_object_get_int(lp_json_member(lp_json_member(sizes, "cssContentSize"), "height"));
    g_autofree char *area =
        g_strdup_printf("{\"captureBeyondViewport\":true,\"clip\":"
                        "{\"x\":0,\"y\":0,\"width\":%d,\"height\":%d,\"scale\":1}}",
                        json_object_get_int(lp_json_member(window, "clientWidth")),
                        CLAMP(height, 1, LP_MAX_SCREENSHOT_HEIGHT));
    g_autoptr(json_object) shot = use_devtools(browser, "Page.captureScreenshot", area, err);
    const char *encoded = lp_json_string(shot, "data");
    if (!encoded) {
        if (shot)
            lp_fail(err, LP_E_IO, "the browser took no screenshot");
        return NULL;
    }
    gsize length;
    guchar *png = g_base64_decode(encoded, &length);
    return g_bytes_new_take(png, length);
}

bool lp_browser_stop_scripts(lp_browser *browser, lp_error *err)
{
    g_autoptr(json_object) done =
        use_devtools(browser, "Emulation.setScriptExecutionDisabled", "{\"value\":true}", err);
    return done;
}
