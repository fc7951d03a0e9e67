import { expect, test } from "./fixtures.js";
import { HARD, SMALL } from "./samples.js";

test("an explanation is stepped through, and the rating leads to its step", async ({
  user,
  page,
}) => {
  const [place, text] = [page.locator("#study-place"), page.locator("#study-text")];
  await user.play(HARD.puzzle);
  await user.button("Study").click();
  await expect(place).toHaveText(/^Step 1 of/);
  await user.press("ArrowRight", "ArrowRight", "ArrowRight");
  await user.button("Previous step").click();
  await expect(place).toHaveText(/^Step 3 of/);
  await expect(user.drawn("entry")).toHaveCount(2);
  await user.audit();
  await user.press("End");
  await expect(text).toHaveText(/^Solved in/);
  await expect(user.drawn("entry")).toHaveText(
    [...HARD.solution].filter((_, at) => HARD.puzzle[at] === "."),
  );

  await user.button("Rating").click();
  await user.sees("Its hardest step scores 4.2");
  await expect(page.locator("#rating-minutes")).toHaveText(
    /^A typical player needs about \d+\.\d /,
  );
  const stalls = page.locator("#rating-stalls li");
  await expect(
    stalls.filter({ hasText: /to fill r\dc\d.* by a wing or a chain\.$/ }),
  ).not.toHaveCount(0);
  await expect(page.locator("#rating-chart .stall")).toHaveCount(await stalls.count());
  await user.audit();
  await user.button("Show the hardest step").click();
  await expect(text).toHaveText(/^XY-wing \(4\.2/);
  await expect(user.drawn("elimination").first()).toBeAttached();

  await page.getByLabel("Method").selectOption("scan");
  await expect(place).toHaveText(/^Step 1 of/);
  await user.button("The end").click();
  await expect(text).toHaveText("This method gets no further.");
});

test("every method explains, and the lattice turns", async ({ user, page }) => {
  await user.play(SMALL.puzzle);
  await user.button("Study").click();
  for (const method of ["se", "scan", "muneta", "crook", "eppstein"]) {
    await page.getByLabel("Method").selectOption(method);
    await user.button("The end").click();
    await expect(user.drawn("entry")).toHaveCount(12);
  }
  await user.button("Lattice").click();
  await expect(user.drawn("vertex")).toHaveCount(16);
  const before = await user.drawn("vertex").first().getAttribute("cx");
  const targetPosition = { x: 40, y: 200 };
  await page.locator("#study-board").dragTo(page.locator("#study-board"), { targetPosition });
  await expect(user.drawn("vertex").first()).not.toHaveAttribute("cx", before);
});
