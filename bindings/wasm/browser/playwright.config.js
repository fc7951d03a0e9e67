import config from "../../../tests/page/playwright.config.js";

// Each test has a host of its own, which it may stop.
export default { ...config, globalSetup: undefined, outputDir: "../../../target/wasm-tests" };
