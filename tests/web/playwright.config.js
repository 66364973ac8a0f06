import { existsSync } from "node:fs";
import { delimiter, join } from "node:path";
import { defineConfig } from "@playwright/test";

const onPath = (name) =>
  process.env.PATH.split(delimiter)
    .map((folder) => join(folder, name))
    .find(existsSync);

export default defineConfig({
  // Generous, since a test must not depend on the machine's speed.
  timeout: 180_000,
  expect: { timeout: 30_000 },
  workers: 1,
  reporter: "list",
  use: { locale: "en-GB", viewport: { width: 1280, height: 860 } },
  projects: [
    { name: "state", testDir: "state" },
    { name: "clients", testIgnore: ["**/web/page/**", "**/web/state/**", "**/web/bindings/**"] },
    {
      name: "chromium",
      testDir: "page",
      use: { launchOptions: { executablePath: process.env.CHROMIUM ?? onPath("chromium") } },
    },
    {
      // A stock Firefox is driven over WebDriver BiDi. From 1.65 on, Playwright sends a command that
      // Firefox ESR 153 lacks (`emulation.setMediaFeaturesOverride`), so package.json holds it back.
      name: "firefox",
      testDir: "page",
      use: {
        browserName: "firefox",
        channel: "moz-firefox",
        launchOptions: { executablePath: process.env.FIREFOX ?? onPath("firefox-esr") },
      },
    },
  ],
});
