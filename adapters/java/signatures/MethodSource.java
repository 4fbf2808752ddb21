package org.junit.platform.engine.support.descriptor;

public abstract class MethodSource {
    public abstract String getClassName();

    public abstract String getMethodName();
}
