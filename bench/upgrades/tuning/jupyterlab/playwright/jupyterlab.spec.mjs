import { test, expect } from "@playwright/test";
import { Lab, Notebook } from "./pages.mjs";

const stored = async (request, path) => (await request.get(`/api/contents/${path}`)).json();

let lab;

test.beforeEach(async ({ page }, { line }) => {
  lab = new Lab(page);
  await lab.open(`test-${line}`);
});

test("writes a notebook and saves it under a name", async ({ page, request }) => {
  const notebook = new Notebook(page);
  await lab.launch("Notebook", "Python 3");
  await lab.waitForKernel();
  await notebook.cellType.selectOption("markdown");
  await notebook.write(0, "# Findings");
  await notebook.run.click();
  await expect(notebook.panel.getByRole("heading", { name: "Findings" })).toBeVisible();
  await lab.menu("File", "Save Notebook As…");
  await lab.dialog.getByRole("textbox").fill("findings.ipynb");
  await lab.dialog.getByRole("button", { name: "Save" }).click();
  await expect
    .poll(async () => (await stored(request, "findings.ipynb")).content?.cells[0].source)
    .toBe("# Findings");
});

test("runs code in a console and shuts its kernel down", async ({ page, request }) => {
  await lab.launch("Console", "Python 3");
  await lab.waitForKernel();
  await page.locator(".jp-CodeConsole-promptCell .jp-InputArea-editor").click();
  await page.keyboard.insertText("sum(range(10))");
  await page.keyboard.press("Shift+Enter");
  await expect(page.locator(".jp-CodeConsole .jp-OutputArea-output")).toHaveText("45");
  await page.getByRole("tab", { name: "Running Terminals and Kernels" }).click();
  const kernels = page.locator(".jp-RunningSessions-section", { hasText: "Kernels" });
  await kernels.getByRole("button", { name: "Shut Down All" }).click();
  await lab.dialog.getByRole("button", { name: "Shut Down All" }).click();
  await expect.poll(async () => (await request.get("/api/kernels")).json()).toEqual([]);
});

test("uploads a file and opens it", async ({ page, request }) => {
  const choosing = page.waitForEvent("filechooser");
  await lab.files.getByRole("button", { name: "Upload Files" }).click();
  const buffer = Buffer.from("Bring the projector.");
  await (await choosing).setFiles({ name: "agenda.txt", mimeType: "text/plain", buffer });
  await lab.file("agenda.txt").dblclick();
  await expect(page.locator(".jp-FileEditor .CodeMirror-line")).toHaveText("Bring the projector.");
  await lab.tab("agenda.txt").locator(".lm-TabBar-tabCloseIcon").click();
  await expect(lab.tab("agenda.txt")).toBeHidden();
  expect((await stored(request, "agenda.txt")).content).toBe("Bring the projector.");
});

test("filters a folder and goes back up", async () => {
  const filter = lab.files.getByPlaceholder("Filter files by name");
  await lab.file("reports").dblclick();
  await expect(lab.file("summary.md")).toBeVisible();
  await filter.fill("cities");
  await expect(lab.file("summary.md")).toBeHidden();
  await expect(lab.file("cities.csv")).toBeVisible();
  await filter.clear();
  await lab.files.locator(".jp-BreadCrumbs-home").click();
  await expect(lab.file("todo.txt")).toBeVisible();
});

test("creates a Markdown file from the command palette", async ({ page, request }) => {
  await lab.menu("View", "Activate Command Palette");
  const palette = page.locator("#modal-command-palette");
  await palette.getByPlaceholder("SEARCH").fill("new markdown");
  await palette.getByText("New Markdown File", { exact: true }).click();
  await expect(lab.tab("untitled.md")).toBeVisible();
  await expect(palette).toBeHidden();
  expect((await stored(request, "untitled.md")).type).toBe("file");
});
