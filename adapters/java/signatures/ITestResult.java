package org.testng;

public interface ITestResult {
    int SUCCESS = 1;
    int FAILURE = 2;

    int getStatus();

    String getInstanceName();

    Object[] getParameters();

    ITestNGMethod getMethod();
}
