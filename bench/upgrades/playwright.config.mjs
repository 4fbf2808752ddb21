// The settings of every Playwright suite. The harness copies this file beside the suite.
export default {
  testDir: "playwright",
  workers: 1,
  retries: 0,
  timeout: 60000,
  expect: { timeout: 8000 },
  reporter: [["list"], ["junit", { outputFile: "results.xml", stripANSIControlSequences: true }]],
  use: {
    baseURL: process.env.BASE_URL,
    actionTimeout: 8000,
    viewport: { width: 1280, height: 900 },
    launchOptions: {
      executablePath: process.env.BROWSER,
      args: JSON.parse(process.env.BROWSER_ARGUMENTS),
    },
  },
};
