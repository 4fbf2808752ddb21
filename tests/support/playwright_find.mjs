// Reads { browser, options, url, locators } as JSON, and prints for each Playwright locator the
// document-order numbers of the elements that it finds; -1 for one in a shadow root.
import { readFileSync } from "node:fs";
import { chromium } from "playwright-core";

const { browser, options, url, locators } = JSON.parse(readFileSync(0, "utf8"));
const running = await chromium.launch({ executablePath: browser, args: options });
try {
  const page = await running.newPage();
  await page.goto(url);
  const numbers = (found) => found.map((e) => [...e.ownerDocument.querySelectorAll("*")].indexOf(e));
  const answers = [];
  for (const locator of locators)
    answers.push(await new Function("page", `return page.${locator}`)(page).evaluateAll(numbers));
  console.log(JSON.stringify(answers));
} finally {
  await running.close();
}
