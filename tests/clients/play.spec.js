// Plays PLAN (see test_clients.py) in Playwright Test.
const { test, expect } = require("@playwright/test");

async function play(page, step) {
  await page.goto(step.url);
  const frame = step.frame ? page.frameLocator(step.frame) : page;
  const scope = step.within ? frame.locator(step.within) : frame;
  const locator = scope.locator(step.by === "id" ? `#${step.value}` : step.value);
  if (!step.list) return [await locator.innerText()];
  await expect(locator).toHaveText(step.list.split(" "), { timeout: 3000 });
  return step.list.split(" ");
}

test("the plan", async ({ page }) => {
  const seen = [];
  for (const step of JSON.parse(process.env.PLAN)) seen.push(await play(page, step).catch(() => []));
  console.log(`\n${JSON.stringify(seen)}`);
});
