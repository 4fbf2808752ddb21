package limpet;

import java.io.UnsupportedEncodingException;
import java.lang.reflect.InvocationTargetException;
import java.lang.reflect.Proxy;
import java.net.URI;
import java.net.URLEncoder;
import java.nio.charset.StandardCharsets;
import java.util.Base64;
import org.openqa.selenium.UsernameAndPassword;
import org.openqa.selenium.remote.http.ClientConfig;
import org.openqa.selenium.remote.http.HttpClient;
import org.openqa.selenium.remote.http.HttpClientName;
import org.openqa.selenium.remote.http.HttpRequest;
import org.openqa.selenium.remote.http.HttpResponse;

/** Sends Selenium's requests through limpet, to where they were going. */
@HttpClientName(DetourFactory.OWN)
public final class DetourFactory implements HttpClient.Factory {
    static final String OWN = "limpet";
    static final String USUAL = "jdk-http-client";
    /** limpet leaves such a request to the suite. */
    private static final int DECLINED = 421;

    @Override
    public HttpClient createClient(ClientConfig config) {
        HttpClient.Factory usual = HttpClient.Factory.create(USUAL);
        HttpClient direct = usual.createClient(config);
        try {
            // limpet would go around a proxy that only the suite knows of.
            boolean isPlain = config.proxy() == null && config.baseUri().getScheme().startsWith("http");
            return isPlain ? join(direct, usual.createClient(config.baseUri(detour(config.baseUri()))), login(config)) : direct;
        } catch (Exception | LinkageError e) {
            return direct;
        }
    }

    private static URI detour(URI base) throws UnsupportedEncodingException {
        String origin = base.getScheme() + "://" + base.getRawAuthority().replaceFirst(".*@", "");
        return URI.create(System.getenv("LIMPET_CONTROL") + "/driver/" + Reports.PID + "/"
                + URLEncoder.encode(origin, "UTF-8") + base.getRawPath());
    }

    /** The JDK gives a password only when it is asked for one, and limpet does not ask. */
    private static String login(ClientConfig config) {
        Object given = config.credentials();
        String login = given instanceof UsernameAndPassword
                ? ((UsernameAndPassword) given).username() + ":" + ((UsernameAndPassword) given).password()
                : config.baseUri().getUserInfo();
        return login == null ? null : "Basic " + Base64.getEncoder().encodeToString(login.getBytes(StandardCharsets.UTF_8));
    }

    /** A proxy, since the interface gains methods from one release to the next. */
    private static HttpClient join(HttpClient direct, HttpClient toLimpet, String login) {
        Class<?>[] interfaces = {HttpClient.class};
        return (HttpClient) Proxy.newProxyInstance(HttpClient.class.getClassLoader(), interfaces, (self, method, arguments) -> {
            try {
                if (method.getName().equals("close")) {
                    method.invoke(toLimpet, arguments);
                } else if (method.getName().equals("execute")) {
                    HttpRequest request = (HttpRequest) arguments[0];
                    request.setHeader("Limpet-Thread", Reports.thread());
                    if (login != null) {
                        request.setHeader("Authorization", login);
                    }
                    HttpResponse response = (HttpResponse) method.invoke(toLimpet, request);
                    if (response.getStatus() != DECLINED) {
                        return response;
                    }
                    request.removeHeader("Limpet-Thread");
                }
                return method.invoke(direct, arguments);
            } catch (InvocationTargetException e) {
                throw e.getCause();
            }
        });
    }
}
