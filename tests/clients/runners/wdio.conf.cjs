const grid = new URL(process.env.GRID);
const options = { binary: process.env.BROWSER, args: JSON.parse(process.env.BROWSER_ARGUMENTS) };

exports.config = {
  hostname: grid.hostname,
  port: Number(grid.port),
  specs: ["./wdio.cjs"],
  capabilities: [{ browserName: "chrome", "goog:chromeOptions": options }],
  logLevel: "silent",
  mochaOpts: { timeout: 60000 },
};
