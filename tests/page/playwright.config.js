import { execSync } from "node:child_process";
import { defineConfig } from "@playwright/test";

const chromium = execSync("command -v chromium || command -v chromium-browser").toString().trim();

export default defineConfig({
  globalSetup: "./serve.js",
  outputDir: "../../target/page-tests",
  reporter: "list",
  fullyParallel: true,
  forbidOnly: true,
  workers: 2,
  timeout: 90_000,
  expect: { timeout: 30_000 },
  use: { launchOptions: { executablePath: chromium }, viewport: { width: 1200, height: 800 } },
});
