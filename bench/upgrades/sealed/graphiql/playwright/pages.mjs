export class Workbench {
  constructor(page) {
    this.page = page;
    this.query = page.getByRole("region", { name: "Query Editor" });
    this.result = page.getByLabel("Result Window");
    this.runButton = page.getByTitle("Execute Query (Ctrl-Enter)");
    this.toolbar = page.getByRole("toolbar", { name: "Editor Commands" });
    this.headersTab = page.getByText("Request Headers");
    this.headers = page.locator(".secondary-editor");
  }

  async replace(editor, text) {
    await editor.locator(".CodeMirror:visible").click();
    await this.page.keyboard.press("Control+a");
    await this.page.keyboard.insertText(text);
  }

  async run(query) {
    await this.replace(this.query, query);
    // GraphiQL parses and stores an edit after a delay; until then it would run the previous parse.
    await this.page.waitForFunction(
      (text) => globalThis.localStorage.getItem("graphiql:query") === text,
      query,
    );
    await this.runButton.click();
  }

  command(name) {
    return this.toolbar.getByRole("button", { name });
  }
}

export class History {
  constructor(page) {
    this.toggle = page.getByRole("button", { name: "History", exact: true });
    this.panel = page.getByRole("region", { name: "History" });
  }

  entry(name) {
    return this.panel.getByRole("listitem").filter({ hasText: name });
  }
}

export class Docs {
  constructor(page) {
    this.toggle = page.getByRole("button", { name: "Open Documentation Explorer" });
    this.panel = page.getByRole("region", { name: "Documentation Explorer" });
    this.search = page.getByPlaceholder("Search Schema...");
    this.title = this.panel.locator(".doc-explorer-title");
  }

  match(name) {
    return this.panel.locator(`.doc-category-item .field-name:text-is("${name}")`);
  }
}
