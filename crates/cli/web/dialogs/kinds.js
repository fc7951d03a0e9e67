// The sizes and variants that the forms offer.

import { html } from "../lib/dom.js";

/** By the shape of a box. */
export const SIZES = {
  "2x2": "4×4",
  "2x3": "6×6",
  "2x4": "8×8",
  "3x3": "9×9",
  "3x4": "12×12",
  "4x4": "16×16",
};

/** By their `rules` in an order. */
export const VARIANTS = {
  "": "Classic",
  killer: "Killer",
  jigsaw: "Jigsaw",
  thermo: "Thermo",
  arrow: "Arrow",
  kropki: "Kropki",
  xv: "XV",
  "greater-than": "Greater than",
  sandwich: "Sandwich",
  diagonal: "Diagonal",
  windoku: "Windoku",
  "anti-knight": "Anti-knight",
  "anti-king": "Anti-king",
  "non-consecutive": "Non-consecutive",
  samurai: "Samurai",
};

/**
 * @param {string} kind The lists have it as their `data-options`.
 * @param {Record<string, string>} labels
 * @param {string} usual
 */
function fill(kind, labels, usual) {
  for (const list of document.querySelectorAll(`select[data-options=${kind}]`)) {
    for (const [value, label] of Object.entries(labels)) {
      list.append(html("option", value === usual ? { value, selected: "" } : { value }, label));
    }
  }
}

fill("sizes", SIZES, "3x3");
fill("variants", VARIANTS, "");
