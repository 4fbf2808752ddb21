export class Sidebar {
  constructor(page) {
    this.page = page;
    this.tree = page.locator("#storybook-explorer-tree");
    this.menu = page.getByRole("button", { name: "Shortcuts" });
  }

  group(name) {
    return this.tree.getByRole("button", { name, exact: true });
  }

  story(name) {
    return this.tree.getByRole("link", { name });
  }

  async choose(item) {
    await this.menu.click();
    await this.page.getByTestId("tooltip").getByText(item).click();
  }
}

export class Toolbar {
  constructor(page) {
    this.page = page;
    this.viewport = page.getByTitle("Change the size of the preview");
    this.grid = page.getByRole("button", { name: "Apply a grid to the preview" });
    this.outline = page.getByTitle("Apply outlines to the preview");
  }

  async chooseViewport(name) {
    await this.viewport.click();
    await this.page.getByText(name, { exact: true }).click();
  }
}

export class Addons {
  constructor(page) {
    this.panel = page.locator("#storybook-panel-root");
    this.controlsTab = page.getByRole("tab", { name: "Controls" });
    this.hide = page.getByTitle("Hide addons");
    this.amount = this.panel.getByPlaceholder("Edit number...");
    this.disabled = this.panel.locator("label[for='control-disabled']");
  }

  unit(name) {
    return this.panel.getByRole("radio", { name });
  }
}

export class Canvas {
  constructor(page) {
    this.frame = page.locator("#storybook-preview-iframe");
    this.body = this.frame.contentFrame().locator("body");
    this.button = this.body.locator(".shop-button");
    this.price = this.body.locator(".shop-price");
  }
}
