package org.junit.platform.launcher;

public abstract class TestIdentifier {
    public abstract boolean isTest();

    public abstract String getUniqueId();

    public abstract String getDisplayName();

    public abstract java.util.Optional<Object> getSource();
}
