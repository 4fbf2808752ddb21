package org.junit.platform.launcher;

public interface TestExecutionListener {
    void executionStarted(TestIdentifier test);

    void executionFinished(TestIdentifier test, org.junit.platform.engine.TestExecutionResult result);
}
