import { test, expect } from "@playwright/test";
import { Study, StudyList } from "./pages.mjs";

// A study's page stands still while it draws its six plots.
const PLOTS = { timeout: 25000 };

async function directions(request, name) {
  const { study_summaries: studies } = await (await request.get("/api/studies")).json();
  return studies.find((study) => study.study_name === name)?.directions;
}

test("creates a study that maximizes", async ({ page, request }) => {
  const list = new StudyList(page);
  await list.open();
  await list.startStudy("Single-objective", "recall");
  await list.dialog.getByLabel("Set maximize direction").check();
  await list.createButton.click();
  await expect(list.link("recall")).toBeVisible();
  expect(await directions(request, "recall")).toEqual(["maximize"]);
});

test("refuses a name that is taken", async ({ page }) => {
  const list = new StudyList(page);
  await list.open();
  await expect(list.link("quadratic")).toBeVisible();
  await list.startStudy("Single-objective", "quadratic");
  await expect(list.dialog.getByText('"quadratic" is already used')).toBeVisible();
  await expect(list.createButton).toBeDisabled();
  await list.dialog.getByRole("button", { name: "Cancel" }).click();
  await expect(list.dialog).toBeHidden();
});

test("deletes a study only when confirmed", async ({ page, request }) => {
  await request.post("/api/studies", { data: { study_name: "scratch", directions: ["minimize"] } });
  const list = new StudyList(page);
  await list.open();
  const remove = list.row("scratch").getByLabel("delete study");
  await remove.click();
  await list.dialog.getByRole("button", { name: "No" }).click();
  await expect(list.dialog).toBeHidden();
  expect(await directions(request, "scratch")).toEqual(["minimize"]);
  await remove.click();
  await list.dialog.getByRole("button", { name: "Yes" }).click();
  await expect(list.row("scratch")).toHaveCount(0);
  await expect.poll(() => directions(request, "scratch")).toBeUndefined();
});

test("searches by several words", async ({ page }) => {
  const list = new StudyList(page);
  await list.open();
  await expect(list.link("resnet-latency")).toBeVisible();
  await list.search.fill("resnet accuracy");
  await expect(list.link("resnet-latency")).toBeHidden();
  await expect(list.row("resnet-accuracy")).toContainText("maximize", { ignoreCase: true });
  await list.search.clear();
  await expect(list.link("quadratic")).toBeVisible();
});

test("sorts a study's trials by value", async ({ page }) => {
  const list = new StudyList(page);
  const study = new Study(page);
  await list.open();
  await list.link("quadratic").click(PLOTS);
  await expect(study.history).toBeVisible(PLOTS);
  await expect(study.heading("quadratic")).toBeVisible(PLOTS);
  await study.sortBy("Value");
  await expect(study.trials.locator("tbody tr").first()).toContainText("1.5");
  await study.sortBy("Value");
  await expect(study.trials.locator("tbody tr").first()).toContainText("16.5");
  await study.home.click();
  await expect(list.link("resnet-accuracy")).toBeVisible();
});
