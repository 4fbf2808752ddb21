package limpet;

import java.io.File;
import java.io.FileOutputStream;
import java.lang.instrument.Instrumentation;
import java.nio.charset.StandardCharsets;
import java.util.LinkedHashMap;
import java.util.Map;
import java.util.jar.JarEntry;
import java.util.jar.JarFile;
import java.util.jar.JarOutputStream;

/** `limpet run` has every JVM load this. It changes no class, and only offers services. */
public final class Agent {
    private static final String HTTP_FACTORY = "webdriver.http.factory";

    private Agent() {}

    public static void premain(String options, Instrumentation instrumentation) {
        try {
            offerServices(instrumentation);
        } catch (Exception | LinkageError e) {
            // The suite runs as it would alone.
        }
    }

    private static boolean hasClass(String name) {
        return ClassLoader.getSystemResource(name.replace('.', '/') + ".class") != null;
    }

    /** A service whose interface is in another class loader would fail to link, and end the run. */
    private static void offerServices(Instrumentation instrumentation) throws Exception {
        Map<String, String> services = new LinkedHashMap<>();
        services.put("org.junit.platform.launcher.TestExecutionListener", "limpet.JUnitListener");
        services.put("org.testng.ITestNGListener", "limpet.TestNgListener");
        // A Grid that the suite starts has the same client, and its sessions are watched already.
        boolean isGrid = System.getProperty("sun.java.command", "").matches(".*selenium(-server|\\.grid).*");
        boolean detours = !isGrid && System.getProperty(HTTP_FACTORY, DetourFactory.USUAL).equals(DetourFactory.USUAL)
                && hasClass("org.openqa.selenium.remote.http.jdk.JdkHttpClient");
        if (detours) {
            services.put("org.openqa.selenium.remote.http.HttpClient$Factory", "limpet.DetourFactory");
        }
        services.keySet().removeIf(name -> !hasClass(name));
        if (services.isEmpty()) {
            return;
        }
        File file = File.createTempFile("services", ".jar", new File(Reports.FILE).getParentFile());
        try (JarOutputStream jar = new JarOutputStream(new FileOutputStream(file))) {
            for (Map.Entry<String, String> service : services.entrySet()) {
                jar.putNextEntry(new JarEntry("META-INF/services/" + service.getKey()));
                jar.write(service.getValue().getBytes(StandardCharsets.UTF_8));
            }
        }
        instrumentation.appendToSystemClassLoaderSearch(new JarFile(file));
        if (detours) {
            System.setProperty(HTTP_FACTORY, DetourFactory.OWN);
        }
    }
}
