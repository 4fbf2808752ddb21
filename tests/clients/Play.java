// Plays PLAN (see test_clients.py) in Selenium for Java.
import java.util.*;
import org.openqa.selenium.*;
import org.openqa.selenium.chrome.*;
import org.openqa.selenium.json.Json;

public class Play {
  static List<String> play(WebDriver driver, Map<String, String> step) {
    driver.get(step.get("url"));
    if (step.containsKey("frame"))
      driver.switchTo().frame(driver.findElement(By.cssSelector(step.get("frame"))));
    SearchContext scope =
        step.containsKey("within") ? driver.findElement(By.cssSelector(step.get("within"))) : driver;
    String value = step.get("value");
    By by = Map.of("id", By.id(value), "xpath", By.xpath(value))
        .getOrDefault(step.get("by"), By.cssSelector(value));
    try {
      var found = step.containsKey("list") ? scope.findElements(by) : List.of(scope.findElement(by));
      return found.stream().map(WebElement::getText).toList();
    } catch (org.openqa.selenium.NoSuchElementException missing) {
      return List.of();
    }
  }

  public static void main(String[] unused) {
    Json json = new Json();
    List<String> arguments = json.toType(System.getenv("BROWSER_ARGUMENTS"), List.class);
    List<Map<String, String>> plan = json.toType(System.getenv("PLAN"), List.class);
    WebDriver driver = new ChromeDriver(new ChromeOptions().addArguments(arguments));
    var seen = plan.stream().map(step -> play(driver, step)).toList();
    driver.quit();
    System.out.println(json.toJson(seen).replaceAll("\n *", ""));
  }
}
