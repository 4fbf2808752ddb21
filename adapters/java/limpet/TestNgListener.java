package limpet;

import org.testng.IInvokedMethod;
import org.testng.IInvokedMethodListener;
import org.testng.ITestResult;

/** Reports each test of TestNG. It is called on the test's own thread. */
public final class TestNgListener implements IInvokedMethodListener {
    @Override
    public void beforeInvocation(IInvokedMethod method, ITestResult result) {
        if (method.isTestMethod()) {
            int earlier = result.getMethod().getCurrentInvocationCount();
            String variant = result.getParameters().length > 0 ? Integer.toString(earlier + 1) : null;
            Reports.start(result.getInstanceName(), result.getMethod().getMethodName(), variant);
        }
    }

    @Override
    public void afterInvocation(IInvokedMethod method, ITestResult result) {
        if (method.isTestMethod()) {
            int status = result.getStatus();
            Reports.end(status == ITestResult.SUCCESS ? "passed" : status == ITestResult.FAILURE ? "failed" : "skipped");
        }
    }
}
