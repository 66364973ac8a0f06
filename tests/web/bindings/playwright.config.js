// The npm package and the offline page, as tests/bindings/run has installed them.
import base from "../playwright.config.js";

const browsers = base.projects.filter(({ testDir }) => testDir === "page");

export default {
  ...base,
  outputDir: "../test-results",
  projects: [
    { name: "node", testMatch: "node.spec.js" },
    ...browsers.map((browser) => ({ ...browser, testDir: ".", testIgnore: "node.spec.js" })),
  ],
};
