export class Explorer {
  constructor(page) {
    this.pane = page.locator(".splitpanes__pane").first();
    this.search = this.pane.getByPlaceholder("Search...");
    this.runAll = this.pane.locator("button:has([class='i-carbon:play'])");
    this.showDashboard = page.getByRole("button", { name: "Show dashboard" });
    this.failedGroup = this.pane.getByText("FAIL (1)");
  }

  file(name) {
    return this.pane.getByText(`${name}.check.mjs`);
  }
}

export class Dashboard {
  constructor(page) {
    this.passed = page.getByTestId("pass-entry");
    this.skipped = page.getByTestId("skipped-entry");
    this.total = page.getByTestId("total-entry");
  }
}

export class FileDetail {
  constructor(page) {
    this.page = page;
    this.name = page.getByTestId("filenames");
    this.report = page.getByTestId("report");
    this.consoleTab = page.getByRole("button", { name: "Console" });
    this.output = page.getByTestId("console").locator("pre");
    this.graphTab = page.getByText("Module Graph");
    this.modules = page.getByTestId("graph").locator("text.node__label");
  }

  check(name) {
    return this.page.locator(".scrolls span", { hasText: name });
  }
}
