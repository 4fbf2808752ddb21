import java.net.URL;
import java.util.List;
import org.openqa.selenium.*;
import org.openqa.selenium.chrome.ChromeOptions;
import org.openqa.selenium.json.Json;
import org.openqa.selenium.remote.RemoteWebDriver;

class Remote {
    static void click(String name) throws Exception {
        List<String> switches = new Json().toType(System.getenv("BROWSER_ARGUMENTS"), List.class);
        WebDriver driver = new RemoteWebDriver(new URL(System.getenv("GRID")), new ChromeOptions().addArguments(switches));
        driver.get(System.getenv("SITE"));
        driver.findElement(By.id(name)).click();
        driver.quit();
    }
}
