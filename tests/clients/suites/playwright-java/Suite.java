import com.microsoft.playwright.*;
import com.microsoft.playwright.options.AriaRole;
import java.nio.file.Path;
import java.util.List;
import org.openqa.selenium.json.Json;

public class Suite {
    public static void main(String[] arguments) {
        List<String> switches = new Json().toType(System.getenv("BROWSER_ARGUMENTS"), List.class);
        try (Playwright playwright = Playwright.create()) {
            var options = new BrowserType.LaunchOptions().setArgs(switches).setExecutablePath(Path.of(System.getenv("BROWSER")));
            Page page = playwright.chromium().launch(options).newPage();
            page.setDefaultTimeout(3000);
            page.navigate(System.getenv("SITE"));
            page.locator("[name=city]").fill("Oslo");
            page.locator("[id='1st:zip']").fill("1");
            page.locator("p").locator(".primary").first().click();
            page.click("//button[@id='go']");
            page.getByRole(AriaRole.LINK, new Page.GetByRoleOptions().setName("Ask for help")).click();
        }
    }
}
