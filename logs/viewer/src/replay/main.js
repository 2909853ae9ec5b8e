/** The replay page. It starts with the log that it holds, if any, and opens others. */
import { embeddedGame, embeddedJson, isEmbedded } from "#src/log/embedded.js";
import { LogError } from "#src/log/limits.js";
import { fingerprint } from "#src/log/game-summary.js";
import { readLog } from "#src/log/read.js";
import { watchForLogs } from "#src/replay/log-input.js";
import { createReplay } from "#src/replay/replay.js";
import { addressFields, onAddressChange, replaceAddress } from "#src/ui/address.js";
import { button, fill, html, notice, withCodeSpans, setText } from "#src/ui/dom.js";
import { counted } from "#src/ui/format.js";
import { logo } from "#src/ui/icons.js";
import { pageHeader, setTitle } from "#src/ui/page-header.js";

/** @import { Game } from "#src/log/game.js" */
/** @import { Child } from "#src/ui/dom.js" */

const subject = html("span");
/** About the file that was chosen last, and about the game on the screen. */
const fileMessage = html("div", { class: "messages" });
const gameMessages = html("div", { class: "messages" });
const content = html("main");
const picker = watchForLogs(open);
/** @type {ReturnType<typeof createReplay> | undefined} */
let replay;
/** @type {Blob | undefined} The log chosen last. It wins over one that is still being read. */
let wanted;
/** @type {string | null | undefined} The `id` of the opened log that the page shows, or waits for. */
let currentId;
/** @type {URLSearchParams[]} The addresses that the page came to, until their logs are opened. */
let awaitedLinks = [];

/**
 * Asks for a log.
 * @param {string} heading
 * @param {Child[]} request
 * @param {Child[]} aside
 */
function askForLog(heading, request, aside) {
  replay?.close();
  replay = undefined;
  setText(subject, "Replay viewer");
  fill(fileMessage);
  fill(gameMessages);
  const card = html(
    "section",
    { class: "welcome card" },
    logo(),
    html("h1", {}, heading),
    html("p", {}, ...request),
    button({ class: "primary" }, () => picker.click(), "Choose a file"),
    html("p", { class: "aside" }, ...aside),
  );
  fill(content, card);
}

/**
 * @param {Game} game
 * @param {string} title
 */
function show(game, title) {
  const { seed, game: number, dice, notices = [] } = game.header;
  const details = [
    counted(game.playerCount, "player"),
    seed !== undefined && `seed ${seed}`,
    number !== undefined && `game ${number}`,
    dice === "classic" && "classic dice",
  ];
  const notInTitle = details.filter((it) => it && !` ${title.toLowerCase()} `.includes(` ${it} `));
  fill(subject, html("bdi", {}, title), ...notInTitle.map((detail) => ` · ${detail}`));
  setTitle(title);
  replay?.close();
  replay = createReplay(game, document.documentElement);
  const warnings = game.warnings.map((warning) => notice(`Note: ${warning}.`));
  fill(fileMessage);
  fill(gameMessages, replay.linkNotice, ...warnings, ...notices.map(notice));
  fill(content, replay.element);
  replay.element.focus({ preventScroll: true });
}

/**
 * A log that cannot be read leaves the present replay in place.
 * @param {Blob} log
 * @param {string} title
 */
async function open(log, title) {
  wanted = log;
  fill(fileMessage, notice(`Reading ${title}…`));
  try {
    const game = await readLog(log);
    if (wanted !== log) return;
    const id = fingerprint(game);
    // The place in an address is kept only if it was meant for this game.
    const link = awaitedLinks.find((fields) => (fields.get("id") ?? id) === id);
    if (link) awaitedLinks = awaitedLinks.slice(0, awaitedLinks.indexOf(link));
    else if (awaitedLinks.length > 0)
      game.warnings.push("this is not the game that the link is to");
    // The address now goes to this game, so the history keeps the other links for a reload.
    history.replaceState(awaitedLinks.map(String), "");
    replaceAddress({ ...Object.fromEntries(link ?? []), log: title, id });
    currentId = id;
    show(game, title);
  } catch (error) {
    if (wanted === log) refuse(title, error);
  }
}

/**
 * @param {string} title
 * @param {unknown} error
 */
function refuse(title, error) {
  const reason =
    error instanceof LogError ? error.message : `the browser could not read it (${error})`;
  fill(
    fileMessage,
    html(
      "p",
      { class: "notice refusal", role: "alert" },
      html("strong", {}, `Cannot open ${title}: `),
      ...withCodeSpans(reason),
    ),
  );
}

function showOwnGame() {
  try {
    const { title, ...notes } = /** @type {{ title: string }} */ (embeddedJson("notes"));
    show(Object.assign(embeddedGame("game"), notes), title);
    awaitedLinks = [];
  } catch (error) {
    refuse("the game in this page", error);
  }
}

/** An address with a `log` is of one that was opened from a file, and is not in the page. */
function followAddress() {
  const fields = addressFields();
  const id = fields.has("log") ? fields.get("id") : null;
  if (id === currentId) return;
  currentId = id;
  /** @type {string[]} */
  const earlier = history.state ?? [];
  awaitedLinks = [...earlier.map((link) => new URLSearchParams(link)), fields];
  if (currentId !== null) {
    const log = html("strong", {}, html("bdi", {}, fields.get("log")));
    askForLog(
      "This link needs its log",
      ["It is a place in ", log, ", which is not part of this page. Open that log to go there."],
      [isEmbedded("game") && html("a", { href: "#" }, "Watch this page's own game instead")],
    );
    return;
  }
  askForLog(
    "Watch a game",
    [
      "Drop a log here or paste its text. Both log.out and the JSON log work, and the log never leaves this page.",
    ],
    withCodeSpans("No log yet? `wbw play` writes one."),
  );
  if (isEmbedded("game")) showOwnGame();
}

document.body.append(
  pageHeader(
    subject,
    button({ class: "plain" }, () => picker.click(), "Open a log"),
  ),
  fileMessage,
  gameMessages,
  content,
  picker,
);
onAddressChange(followAddress);
followAddress();
