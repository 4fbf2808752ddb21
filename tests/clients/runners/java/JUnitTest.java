import org.junit.jupiter.api.*;

public class JUnitTest {
    @Test
    public void passes() throws Exception {
        Remote.click("passes");
    }

    @Test
    public void fails() throws Exception {
        Remote.click("fails");
        throw new AssertionError();
    }

    @Test
    public void skips() throws Exception {
        Remote.click("skips");
        Assumptions.abort();
    }
}
