const { chromium } = require("playwright-core");

async function main() {
  const browser = await chromium.launch({ executablePath: process.env.BROWSER, args: JSON.parse(process.env.BROWSER_ARGUMENTS) });
  const page = await browser.newPage();
  page.setDefaultTimeout(3000);
  await page.goto(process.env.SITE);
  await page.locator("[name=city]").fill("Oslo");
  await page.fill('[id="1st:zip"]', "1");
  await page.locator("p").locator(".primary").first().click();
  await page.locator("//button[@id='go']").click();
  await page.getByRole("link", { name: "Ask for help" }).click();
  await browser.close();
}

main();
