export class Lab {
  constructor(page) {
    this.page = page;
    this.dialog = page.locator(".jp-Dialog");
    this.statusBar = page.locator("#jp-main-statusbar");
    this.files = page.getByRole("region", { name: "File Browser Section" });
  }

  async open(workspace) {
    await this.page.goto(`/lab/workspaces/${workspace}`);
    await this.page.locator(".jp-Launcher").waitFor({ timeout: 40000 });
    await this.page.locator("#jupyterlab-splash").waitFor({ state: "hidden" });
  }

  async launch(category, label) {
    const cards = this.page.locator(`.jp-LauncherCard[data-category="${category}"]`);
    await cards.filter({ hasText: label }).click();
  }

  async menu(title, item) {
    await this.page.getByRole("menuitem", { name: title, exact: true }).click();
    await this.page.getByRole("menu").getByText(item, { exact: true }).click();
  }

  file(name) {
    return this.files.getByRole("listitem").filter({ hasText: name });
  }

  tab(name) {
    return this.page.getByRole("main").getByRole("tab", { name });
  }

  async waitForKernel() {
    await this.statusBar.getByText("| Idle").waitFor({ timeout: 30000 });
  }
}

export class Notebook {
  constructor(page) {
    this.page = page;
    this.panel = page.locator(".jp-NotebookPanel");
    this.cells = this.panel.locator(".jp-Cell");
    this.toolbar = this.panel.getByRole("navigation", { name: "notebook actions" });
    this.cellType = this.toolbar.getByLabel("Cell type");
    this.run = this.toolbar.getByTitle("Run the selected cells and advance");
  }

  async write(index, text) {
    await this.cells.nth(index).locator(".CodeMirror").click();
    await this.page.keyboard.insertText(text);
  }
}
