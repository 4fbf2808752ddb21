package org.junit.platform.engine;

public abstract class TestExecutionResult {
    public enum Status {}

    public abstract Status getStatus();
}
