// Starts the page with the puzzle in its address, or else the last game, or else a new one.

import "./theme.js";
import "./dialogs/book.js";
import "./dialogs/share.js";
import { Dialog } from "./dialogs/dialog.js";
import { generate } from "./dialogs/new.js";
import { read } from "./dialogs/open.js";
import { onClick } from "./lib/dom.js";
import { drawIcons } from "./lib/icons.js";
import { Job } from "./lib/job.js";
import { isLink } from "./lib/link.js";
import { complain, messageOf, notify } from "./lib/notice.js";
import { Session, games } from "./play/session.js";
import { lastView, onScreen, takeUp } from "./views.js";

const FIRST_ORDER = { level: "easy", shape: "3x3", rules: "" };

const job = new Job("job");

/** @param {AbortSignal} signal */
async function followLink(signal) {
  const { records } = await read(location.href, signal);
  const session = await Session.begin(records[0], null, signal);
  // The game is saved from here on, and a reload should find it rather than the link.
  history.replaceState(null, "", location.pathname + location.search);
  return session;
}

/** @param {AbortSignal} signal */
async function start(signal) {
  let trouble = "";
  const noting = (/** @type {string} */ words) => (/** @type {unknown} */ error) => {
    trouble = `${words} ${messageOf(error)}`;
  };
  const linked =
    isLink(location.href) && (await followLink(signal).catch(noting("The link was not opened.")));
  if (linked) return takeUp(linked);

  const saved = games.current();
  const resumed =
    saved &&
    (await Session.resume(saved, signal).catch(noting("The saved game was left as it is.")));
  if (!saved && games.countUnreadable())
    trouble ||= "This release cannot read the saved game, and has left it as it is.";
  const session = resumed || (await generate(FIRST_ORDER, signal));
  takeUp(session, lastView);
  if (trouble) notify(trouble);
}

drawIcons();
new Dialog("help");
onClick("set-play", () => {
  job.run("Opening", async (signal) =>
    takeUp(await Session.begin((await onScreen()).puzzle, null, signal)),
  );
});
addEventListener("hashchange", () => {
  if (isLink(location.href))
    job.run("Opening", (signal) => followLink(signal).then(takeUp, complain));
});
job.run("Starting", start);
