import { defineConfig } from "@playwright/test";

import { launchOptions } from "./bench/programs.js";

export default defineConfig({
  testDir: "tests",
  fullyParallel: true,
  workers: 2,
  timeout: 120_000,
  expect: { timeout: 15_000 },
  reporter: "dot",
  use: { launchOptions, viewport: { width: 1100, height: 700 } },
});
