// Stock waits in Selenium for JavaScript: node waits.js SITE BROWSER_ARGUMENTS
const { Builder, By, until } = require("selenium-webdriver");
const chrome = require("selenium-webdriver/chrome");

async function main(site, browserArguments) {
  const options = new chrome.Options().addArguments(...JSON.parse(browserArguments));
  const driver = await new Builder().forBrowser("chrome").setChromeOptions(options).build();
  try {
    await driver.get(`${site}/spinner`);
    await driver.wait(async () => !(await driver.findElements(By.css(".spinner"))).length, 10000);
    await driver.get(`${site}/done`);
    const done = await driver.wait(until.elementLocated(By.id("done")), 10000).getAttribute("id");
    await driver.get(`${site}/total`);
    console.log(done, await driver.wait(until.elementLocated(By.id("total")), 10000).getText());
  } finally {
    await driver.quit();
  }
}

main(...process.argv.slice(2));
