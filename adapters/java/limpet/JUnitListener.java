package limpet;

import org.junit.platform.engine.TestExecutionResult;
import org.junit.platform.engine.support.descriptor.MethodSource;
import org.junit.platform.launcher.TestExecutionListener;
import org.junit.platform.launcher.TestIdentifier;

/** Reports each test on the JUnit Platform. It is called on the test's own thread. */
public final class JUnitListener implements TestExecutionListener {
    @Override
    public void executionStarted(TestIdentifier test) {
        Object source = test.getSource().orElse(null);
        if (test.isTest() && source instanceof MethodSource) {
            MethodSource method = (MethodSource) source;
            // A display name may hold arguments that differ in each run. The id only counts them.
            String[] parts = test.getUniqueId().split(":#");
            String variant = parts.length > 1 ? parts[parts.length - 1].replace("]", "") : null;
            Reports.start(method.getClassName(), method.getMethodName(), variant);
        } else if (test.isTest()) {
            Reports.start(test.getUniqueId(), test.getDisplayName(), null);
        }
    }

    @Override
    public void executionFinished(TestIdentifier test, TestExecutionResult result) {
        String status = String.valueOf(result.getStatus());
        if (test.isTest()) {
            Reports.end(status.equals("SUCCESSFUL") ? "passed" : status.equals("FAILED") ? "failed" : "skipped");
        }
    }
}
