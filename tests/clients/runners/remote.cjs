const { Builder, By } = require("selenium-webdriver");

exports.click = async (name) => {
  const options = { binary: process.env.BROWSER, args: JSON.parse(process.env.BROWSER_ARGUMENTS) };
  const capabilities = { browserName: "chrome", "goog:chromeOptions": options };
  const driver = await new Builder().usingServer(process.env.GRID).withCapabilities(capabilities).build();
  await driver.get(process.env.SITE);
  await driver.findElement(By.id(name)).click();
  await driver.quit();
};
