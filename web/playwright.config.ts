import { defineConfig } from "@playwright/test";

import { launchOptions } from "./bench/programs.js";

export default defineConfig({
  testDir: "tests",
  fullyParallel: true,
  workers: 2,
  timeout: 120_000,
  expect: { timeout: 15_000 },
  reporter: "dot",
  use: { viewport: { width: 1100, height: 700 } },
  projects: [
    { name: "chromium", use: { launchOptions } },
    {
      // Mozilla's own build, which tells of downloads in 157 but not in 153.
      // From 1.65 on, Playwright sends it a command that Firefox 157 lacks.
      name: "firefox",
      testIgnore: ["package.test.ts", "search.test.ts"],
      use: {
        browserName: "firefox",
        channel: "moz-firefox",
        launchOptions: { executablePath: process.env.FIREFOX },
      },
    },
  ],
});
