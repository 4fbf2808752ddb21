export class FileList {
  constructor(page) {
    this.page = page;
    this.newButton = page.locator("#new-dropdown-button");
    this.runningTab = page.getByRole("link", { name: "Running" });
    this.running = page.locator("#running");
    this.shutdownButton = this.running.getByRole("button", { name: "Shutdown" });
  }

  async newNotebook() {
    await this.newButton.click();
    const opened = this.page.waitForEvent("popup");
    await this.page.getByRole("menuitem", { name: "python3" }).click();
    return new Notebook(await opened);
  }
}

export class Notebook {
  constructor(page) {
    this.page = page;
    this.title = page.locator("#notebook_name");
    this.kernelName = page.locator(".kernel_indicator_name");
    this.kernelIdle = page.getByTitle("Kernel Idle");
    this.cells = page.locator("#notebook-container .cell");
    this.outputs = page.locator(".output_area pre");
    this.saveButton = page.getByTitle("Save and Checkpoint");
    this.insertButton = page.getByTitle("insert cell below");
    this.moveUpButton = page.getByTitle("move selected cells up");
  }

  async type(index, text) {
    await this.cells.nth(index).locator(".CodeMirror").click();
    await this.page.keyboard.type(text);
  }

  async runAll() {
    await this.page.getByRole("link", { name: "Cell", exact: true }).click();
    await this.page.getByText("Run All", { exact: true }).click();
  }

  async restartAndClear() {
    await this.page.getByRole("link", { name: "Kernel", exact: true }).click();
    await this.page.locator("#restart_clear_output").click();
    await this.page.getByRole("dialog").getByRole("button", { name: "Restart" }).click();
  }
}

export class TextEditor {
  constructor(page) {
    this.page = page;
    this.text = page.locator("#texteditor-container .CodeMirror-code");
  }

  async append(text) {
    await this.text.click();
    await this.page.keyboard.press("Control+End");
    await this.page.keyboard.type(text);
  }

  async save() {
    await this.page.getByRole("link", { name: "File", exact: true }).click();
    await this.page.getByRole("link", { name: "Save", exact: true }).click();
  }
}
