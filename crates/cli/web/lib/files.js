// Files on their way in and out.

import { askForFile } from "./api.js";
import { html } from "./dom.js";
import { sentence } from "./words.js";

/**
 * @param {Blob} blob
 * @returns {Promise<string>}
 */
export function base64Of(blob) {
  return new Promise((resolve, reject) => {
    const reader = new FileReader();
    reader.onload = () => resolve(String(reader.result).split("base64,").at(-1) ?? "");
    reader.onerror = () => reject(new Error("The file cannot be read."));
    reader.readAsDataURL(blob);
  });
}

/**
 * Has a file made and hands it to the browser. Returns what there is to say about it.
 * @param {"render" | "book"} operation
 * @param {{to: string, [field: string]: unknown}} request
 * @param {string} title
 * @param {AbortSignal} signal
 */
export async function download(operation, request, title, signal) {
  const { file, warnings } = await askForFile(operation, request, signal);
  const words = title.toLowerCase().match(/[\p{L}\p{N}]+/gu) ?? ["sudoku"];
  const name = `${words.join("-").slice(0, 60)}.${request.to}`;
  const href = URL.createObjectURL(file);
  html("a", { href, download: name }).click();
  setTimeout(() => URL.revokeObjectURL(href), 60_000);
  return [`Downloaded ${name}.`, ...warnings.map(sentence)].join(" ");
}
