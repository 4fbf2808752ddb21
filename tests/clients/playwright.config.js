module.exports = {
  testIgnore: ["**/clients/suites/**", "**/clients/runners/**"],
  outputDir: `${process.cwd()}/results`,
  timeout: 200000,
  reporter: "dot",
  use: {
    actionTimeout: 2000,
    launchOptions: {
      executablePath: process.env.BROWSER,
      args: JSON.parse(process.env.BROWSER_ARGUMENTS),
    },
  },
};
