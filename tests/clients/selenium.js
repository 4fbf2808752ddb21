// Plays PLAN (see test_clients.py) in Selenium for JavaScript.
const { Builder, By, error } = require("selenium-webdriver");
const chrome = require("selenium-webdriver/chrome");

async function play(driver, step) {
  await driver.get(step.url);
  if (step.frame) await driver.switchTo().frame(await driver.findElement(By.css(step.frame)));
  const scope = step.within ? await driver.findElement(By.css(step.within)) : driver;
  const by = step.by === "id" ? By.id(step.value) : new By(step.by, step.value);
  try {
    const found = step.list ? await scope.findElements(by) : [await scope.findElement(by)];
    return await Promise.all(found.map((element) => element.getText()));
  } catch (failure) {
    if (failure instanceof error.NoSuchElementError) return [];
    throw failure;
  }
}

async function main() {
  const options = new chrome.Options().addArguments(...JSON.parse(process.env.BROWSER_ARGUMENTS));
  const driver = await new Builder().forBrowser("chrome").setChromeOptions(options).build();
  const seen = [];
  for (const step of JSON.parse(process.env.PLAN)) seen.push(await play(driver, step));
  await driver.quit();
  console.log(JSON.stringify(seen));
}

main();
