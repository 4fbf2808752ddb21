// FreeMarker. round_trip.py describes what an engine does.
import freemarker.template.*;
import java.io.*;
import java.nio.file.*;
import java.util.*;

public class Run {
    /** A value that has every property and one item, and can be called. */
    record Anything(boolean truth) implements TemplateHashModel, TemplateScalarModel,
            TemplateBooleanModel, TemplateSequenceModel, TemplateMethodModelEx {
        public TemplateModel get(String key) { return this; }
        public TemplateModel get(int index) { return this; }
        public int size() { return 1; }
        public boolean isEmpty() { return !truth; }
        public String getAsString() { return "1"; }
        public boolean getAsBoolean() { return truth; }
        @SuppressWarnings("rawtypes")
        public Object exec(List arguments) { return this; }
    }

    public static void main(String[] arguments) throws IOException {
        var configuration = new Configuration(Configuration.VERSION_2_3_34);
        configuration.setDirectoryForTemplateLoading(new File("."));
        configuration.setOutputFormat(freemarker.core.HTMLOutputFormat.INSTANCE);
        configuration.setLogTemplateExceptions(false);
        configuration.setTemplateExceptionHandler(TemplateExceptionHandler.IGNORE_HANDLER);
        for (String path : new String(System.in.readAllBytes()).lines().toList()) {
            Template template;
            try {
                template = configuration.getTemplate(path);
            } catch (IOException error) {
                Files.writeString(Path.of(path + ".error"), error.toString());
                continue;
            }
            for (int number = 0; number < 2; number++) {
                try {
                    var output = new StringWriter();
                    template.process(new Anything(number == 1), output);
                    Files.writeString(Path.of(path + ".output" + number), output.toString());
                } catch (TemplateException | IOException needsRealData) {
                    continue;
                }
            }
        }
    }
}
