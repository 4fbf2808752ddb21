import java.util.List;
import org.openqa.selenium.*;
import org.openqa.selenium.chrome.*;
import org.openqa.selenium.json.Json;
import org.openqa.selenium.support.*;

public class Suite {
    public static class Page {
        @FindBy(name = "city")
        WebElement city;
    }

    private static final String HELP = "Ask for help";

    public static void main(String[] arguments) {
        List<String> switches = new Json().toType(System.getenv("BROWSER_ARGUMENTS"), List.class);
        WebDriver driver = new ChromeDriver(new ChromeOptions().addArguments(switches));
        try {
            driver.get(System.getenv("SITE"));
            PageFactory.initElements(driver, Page.class).city.sendKeys("Oslo");
            driver.findElement(By.id("1st:zip")).sendKeys("1");
            driver.findElement(By.className("primary")).click();
            driver.findElement(By.xpath("//button" + "[@id=\"go\"]")).click();
            driver.findElement(By.linkText(HELP)).click();
        } finally {
            driver.quit();
        }
    }
}
