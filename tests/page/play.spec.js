import { expect, test } from "./fixtures.js";
import { HARD, SMALL, record } from "./samples.js";

test("a puzzle is played to the end, past a mistake", async ({ user, page }) => {
  await user.play(HARD.puzzle);
  await user.fill(`1${HARD.solution.slice(1)}`);
  await user.sees("The grid is full, but something is wrong.");
  await expect(user.drawn("mistake")).toHaveCount(0);
  await user.button("Check").click();
  await user.finds("r1c1", "1, mistake");
  await expect(user.drawn("mistake").first()).toBeVisible();
  await user.type("r1c1", "7");
  await expect(page.locator("#play-outcome")).toContainText(/Solved in \d+:\d\d/);
  await user.audit();
});

test("hints grow stronger, are drawn, and can be applied", async ({ user, page }) => {
  const advice = page.locator("#play-advice-text");
  await user.play(HARD.puzzle);
  await user.button("Where").click();
  await expect(advice).toHaveText(/^Look at/);
  await expect(user.drawn("highlight").first()).toBeVisible();
  await expect(user.drawn("placement")).toHaveCount(0);
  await user.press("h");
  await expect(advice).toHaveText(/^Hidden single: look at/);
  await user.press("h");
  await expect(user.drawn("placement").first()).toBeVisible();
  await user.audit();
  for (let placed = 1; placed <= 6; placed++) {
    await user.button("Apply").click();
    await expect(user.drawn("entry")).toHaveCount(placed);
    await user.button("How").click();
  }
  await expect(advice).toHaveText(/^Pointing.*Remove 3 from r3c3 and r6c3/);
  await user.button("Apply").click();
  await user.finds("r3c3", "centre marks( [^3])+");
  await user.button("How").click();
  await expect(advice).toHaveText(/Remove 3 from r1c6 and r3c6/);
});

test("marks and colours go in several cells, and are undone", async ({ user, page }) => {
  await user.play(SMALL.puzzle);
  await user.drag("r1c1", "r1c3");
  await user.press("Shift+Digit2", "Control+Digit4", "Control+Shift+Digit1");
  await user.finds("r1c2", "corner marks 2, centre marks 4, coloured red");
  await expect(user.drawn("cell-colour")).toHaveCount(3);
  await user.type("r1c1", "4");
  await user.finds("r1c3", "corner marks 2, coloured red");
  await user.press("Control+z", "Control+z");
  await user.finds("r1c1", "corner marks 2, centre marks 4");
  await user.button("Redo").click();
  await user.press("Delete");
  await user.finds("r1c1", "corner marks 2, coloured red");
  await user.type("r2c1", "4", "Delete");
  await user.finds("r2c1", "given 1");

  await page.getByLabel("Automatic candidates").check();
  await user.finds("r1c1", "candidates 2 4, coloured red");
  await user.type("r1c1", "Shift+Digit2");
  await user.finds("r1c1", "candidates 4, coloured red");
});

test("symbols of two keys can be typed", async ({ user }) => {
  const symbols = Array.from({ length: 12 }, (_, index) => String(index + 1));
  await user.play(record({ board: { height: 12, width: 12 }, symbols }));
  await user.sees("This puzzle has more than one solution.");
  await user.type("r1c1", "1", "2", "ArrowRight", "1", "ArrowRight", "2", "ArrowRight", "1");
  for (const [index, symbol] of ["12", "1", "2", "1"].entries()) {
    await user.finds(`r1c${index + 1}`, symbol);
  }
});

test("the timer stops while the game is paused", async ({ user, page }) => {
  await page.clock.install();
  await user.play(SMALL.puzzle);
  await page.clock.fastForward("10:00");
  await user.button("Pause").click();
  await expect(user.cell("r1c1")).toBeHidden();
  await page.clock.fastForward("30:00");
  await user.button("Resume").click();
  await page.clock.fastForward("10:00");
  await expect(page.getByRole("timer")).toHaveText(/^2[01]:\d\d$/);
});

test("long work is cancelled, and a new puzzle is made to order", async ({ user, page }) => {
  const dialog = page.getByRole("dialog");
  await user.visit();
  await user.button("New").click();
  await dialog.getByLabel("Extreme").check();
  await dialog.getByLabel("Variant").selectOption("Samurai");
  await user.button("Start").click();
  await user.button("Cancel").click();
  await expect(user.button("Cancel")).toBeHidden();
  await user.audit();
  await dialog.getByLabel("Easy").check();
  await dialog.getByLabel("Variant").selectOption("Thermo");
  await dialog.getByLabel("Size").selectOption("6×6");
  await user.button("Start").click();
  await expect(page.getByRole("heading", { name: "Thermo Sudoku 6×6" })).toBeVisible();
  await expect(page.getByRole("gridcell")).toHaveCount(36);
  await expect(user.drawn("thermometer").first()).toBeAttached();
});

test.describe("on a phone in the dark", () => {
  test.use({
    viewport: { width: 320, height: 700 },
    hasTouch: true,
    isMobile: true,
    colorScheme: "dark",
  });

  test("taps select and write, and every view fits", async ({ user, page }) => {
    await user.play(HARD.puzzle);
    await user.button("Several").tap();
    for (const name of ["r1c1", "r3c3"]) await user.cell(name).tap();
    for (const name of ["Centre", "7"]) await user.button(name).tap();
    for (const name of ["r1c1", "r3c3"]) await user.finds(name, "centre marks 7");
    await expect(user.drawn("given").first()).toHaveCSS("fill", "rgb(243, 244, 246)");
    await user.audit();
    for (const [view, text] of [
      ["Study", "Step 1 of"],
      ["Set", "solutions"],
      ["Play", "Rules"],
    ]) {
      await user.button(view).tap();
      await user.sees(text);
      expect(await page.evaluate(() => document.documentElement.scrollWidth)).toBe(320);
    }
    await user.button("Light or dark").tap();
    await expect(user.drawn("given").first()).toHaveCSS("fill", "rgb(0, 0, 0)");
  });
});
