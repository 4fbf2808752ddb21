/* global describe, it */
const { click } = require("./remote.cjs");

describe("shop", () => {
  it("passes", () => click("passes"));
  it("fails", () => click("fails").then(() => Promise.reject(new Error("no"))));
  it("skips", async function () {
    await click("skips");
    this.skip();
  });
});
