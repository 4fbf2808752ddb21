package org.testng;

public interface IInvokedMethodListener {
    void beforeInvocation(IInvokedMethod method, ITestResult result);

    void afterInvocation(IInvokedMethod method, ITestResult result);
}
