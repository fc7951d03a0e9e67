// What the page's own tests leave out: the site's workers and cache, and the package in a browser.

import { fileURLToPath } from "node:url";
import { expect, test } from "@playwright/test";

import serve from "../../../tests/page/serve.js";

const HARD = "8..........36......7..9.2...5...7.......457.....1...3...1....68..85...1..9....4..";

/** Serves a built folder, opens a file in it, and returns what stops the host. */
async function open(page, folder, file = "") {
  process.env.KAGIRU_SITE = fileURLToPath(new URL(`../../../target/${folder}`, import.meta.url));
  const stop = await serve();
  await page.goto(process.env.KAGIRU_PAGE + file);
  return stop;
}

test("the site loads and works with its host and the network gone", async ({ page, context }) => {
  const stop = await open(page, "site");
  await page.waitForFunction(() => navigator.serviceWorker.controller);
  stop();
  await context.setOffline(true);
  await page.evaluate(() => localStorage.clear());
  for (const load of [
    () => page.reload(),
    () => page.goto(`${process.env.KAGIRU_PAGE}index.html?a`),
  ]) {
    await load();
    await expect(page.getByRole("gridcell")).toHaveCount(81);
  }
  const type = await page.evaluate(async () => {
    const { call } = await import("./transport.js");
    const { file } = await call("book", { manifest: { sections: [{ order: "2 easy" }] } });
    return file.type;
  });
  expect(type).toBe("application/pdf");
});

test("endless work holds up no other call, and cancelling ends its worker", async ({ page }) => {
  const stop = await open(page, "site", "icon.svg");
  const outcome = await page.evaluate(async (puzzle) => {
    const { call } = await import("./transport.js");
    const controller = new AbortController();
    const endless = { puzzle: ".".repeat(81), timeout: 1e6 };
    const long = call("count", endless, { signal: controller.signal }).catch(({ name }) => name);
    // More than there are workers.
    const replies = await Promise.all(Array.from({ length: 12 }, () => call("solve", { puzzle })));
    controller.abort();
    const refusal = await call("solve", { puzzle: "1" });
    return [await long, ...new Set(replies.map(({ status }) => status)), refusal.field];
  }, HARD);
  expect(outcome).toEqual(["AbortError", "unique", "puzzle"]);
  await expect.poll(() => page.workers().length).toBeLessThanOrEqual(2);
  stop();
});

test("the package runs in a page and in a worker, with no bundler", async ({ page }) => {
  const stop = await open(page, "npm", "js/types.js");
  const loaded = [];
  page.on("request", (request) => loaded.push(request.url()));
  const solution = await page.evaluate(
    async (puzzle) => String((await import("./core.js")).solve(puzzle)),
    HARD,
  );
  expect(solution).toMatch(/^812753649/);
  expect(loaded.filter((url) => url.includes("full"))).toEqual([]);
  const count = await page.evaluate(() => {
    const source = `import { enumerate } from "${new URL("full.js", location.href)}";
      postMessage(enumerate({ shape: "2x2" }));`;
    const url = URL.createObjectURL(new Blob([source], { type: "text/javascript" }));
    const worker = new Worker(url, { type: "module" });
    return new Promise((resolve) => (worker.onmessage = ({ data }) => resolve(data)));
  });
  expect(count).toBe(288n);
  stop();
});
