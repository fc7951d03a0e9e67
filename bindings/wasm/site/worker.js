// Answers one request at a time for `transport.js`.

import initialise, { call } from "./wasm/full.js";

/**
 * @param {string} operation
 * @param {string} request
 */
function answer(operation, request) {
  const reply = call(operation, request);
  const [type, warnings] = [reply.media_type(), reply.warnings().split("\n").filter(Boolean)];
  const body = /** @type {Uint8Array<ArrayBuffer>} */ (reply.into_body());
  if (type === "application/json") return JSON.parse(new TextDecoder().decode(body));
  return { file: new Blob([body], { type }), warnings };
}

addEventListener("message", async ({ data: { module, operation, body } }) => {
  try {
    await initialise({ module_or_path: module });
    postMessage(answer(operation, body));
  } catch (cause) {
    const error = `Kagiru ran out of memory or met a fault of its own (${cause})`;
    postMessage({ status: "failed", error });
  }
});
