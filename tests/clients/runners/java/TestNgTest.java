import org.testng.SkipException;
import org.testng.annotations.Test;

public class TestNgTest {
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
        throw new SkipException("not today");
    }
}
