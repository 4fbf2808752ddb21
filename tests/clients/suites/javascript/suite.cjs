const { Builder, By } = require("selenium-webdriver");
const chrome = require("selenium-webdriver/chrome");

async function main() {
  const options = new chrome.Options().addArguments(...JSON.parse(process.env.BROWSER_ARGUMENTS));
  const driver = await new Builder().forBrowser("chrome").setChromeOptions(options).build();
  try {
    await driver.get(process.env.SITE);
    await driver.findElement({ name: "city" }).sendKeys("Oslo");
    await driver.findElement(By.id("1st:zip")).sendKeys("1");
    await driver.findElement(By.className("primary")).click();
    await driver.findElement(By.xpath(`//button[@id="go"]`)).click();
    await driver.findElement(By.linkText("Ask for help")).click();
  } finally {
    await driver.quit();
  }
}

main();
