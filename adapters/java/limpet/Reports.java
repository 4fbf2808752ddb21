package limpet;

import java.io.FileOutputStream;
import java.io.IOException;
import java.io.OutputStream;
import java.lang.management.ManagementFactory;
import java.nio.charset.StandardCharsets;

/** Tells `limpet run` which test is running and how it ended; see docs/bridge.md. */
final class Reports {
    static final String FILE = System.getenv("LIMPET_TESTS");
    static final String PID = ManagementFactory.getRuntimeMXBean().getName().split("@")[0];

    private Reports() {}

    @SuppressWarnings("deprecation") // threadId() is not in Java 8
    static String thread() {
        return Long.toString(Thread.currentThread().getId());
    }

    /** `variant` tells apart the runs of one method, or is null. */
    static void start(String className, String method, String variant) {
        String name = className + "." + method + (variant == null ? "" : "[" + variant + "]");
        report("name", name);
    }

    static void end(String result) {
        report("result", result);
    }

    private static void report(String key, String value) {
        StringBuilder line = new StringBuilder("{\"pid\":" + PID + ",\"thread\":" + thread() + ",\"" + key + "\":\"");
        for (char letter : value.toCharArray()) {
            line.append(String.format("\\u%04x", (int) letter));
        }
        try (OutputStream file = new FileOutputStream(FILE, true)) {
            file.write(line.append("\"}\n").toString().getBytes(StandardCharsets.US_ASCII));
        } catch (IOException e) {
            // The run has ended.
        }
    }
}
