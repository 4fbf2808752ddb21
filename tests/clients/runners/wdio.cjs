/* global describe, it, browser, $ */
async function click(name) {
  await browser.url(process.env.SITE);
  await $(`#${name}`).click();
}

describe("shop", () => {
  it("passes", () => click("passes"));
  it("fails", () => click("fails").then(() => Promise.reject(new Error("no"))));
});
