module.exports = {
  testIgnore: "**/clients/suites/**",
  outputDir: `${process.cwd()}/results`,
  reporter: "null",
  use: {
    actionTimeout: 2000,
    launchOptions: {
      executablePath: process.env.BROWSER,
      args: JSON.parse(process.env.BROWSER_ARGUMENTS),
    },
  },
};
