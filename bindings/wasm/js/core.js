// `kagiru`: solve, check, hint, rate and generate, for puzzles without further rules.

import * as glue from "../wasm/core.js";
import { load } from "./engine.js";

export * from "./shared.js";

await load(glue, new URL("../wasm/core_bg.wasm", import.meta.url));
