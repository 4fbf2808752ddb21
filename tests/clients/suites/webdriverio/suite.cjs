const { remote } = require("webdriverio");

async function main() {
  const options = { binary: process.env.BROWSER, args: JSON.parse(process.env.BROWSER_ARGUMENTS) };
  const capabilities = { browserName: "chrome", "goog:chromeOptions": options };
  const browser = await remote({ logLevel: "silent", capabilities });
  try {
    await browser.url(process.env.SITE);
    await browser.$("[name=city]").setValue("Oslo");
    await browser.$('[id="1st:zip"]').setValue("1");
    await browser.$(".primary").click();
    await browser.$(`//button[@id="go"]`).click();
    await browser.$("=Ask for help").click();
    await browser.$("a=Ask for help").click();
    await browser.$("a*=Ask for").click();
    await browser.$("aria/Ask for help").click();
  } finally {
    await browser.deleteSession();
  }
}

main();
