// Plays PLAN (see test_clients.py) in WebdriverIO, whose finds travel over BiDi.
const { remote } = require("webdriverio");

async function play(browser, step) {
  await browser.url(step.url);
  if (step.frame) await browser.switchFrame(await browser.$(step.frame));
  const scope = step.within ? await browser.$(step.within) : browser;
  const selector = step.by === "id" ? `#${step.value}` : step.value;
  const found = step.list ? [...(await scope.$$(selector))] : [await scope.$(selector)];
  const texts = [];
  for (const element of found) if (element.elementId) texts.push(await element.getText());
  if (step.frame) await browser.switchFrame(null);
  return texts;
}

async function main() {
  const options = { binary: process.env.BROWSER, args: JSON.parse(process.env.BROWSER_ARGUMENTS) };
  const capabilities = { browserName: "chrome", "goog:chromeOptions": options };
  const browser = await remote({ logLevel: "silent", capabilities });
  if (!browser.isBidi) throw new Error("the session does not use BiDi");
  const seen = [];
  for (const step of JSON.parse(process.env.PLAN)) seen.push(await play(browser, step));
  await browser.deleteSession();
  console.log(JSON.stringify(seen));
}

main();
