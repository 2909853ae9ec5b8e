/** The small pieces that the site's pages share. */
import { rangeOf } from "#src/report/results.js";
import { addressOf, entrantNamed } from "#src/site/league.js";
import { html } from "#src/ui/dom.js";
import { counted, ordinal, whole } from "#src/ui/format.js";
import { named, nameTag } from "#src/ui/badges.js";

/** @import { Entrant, Move, Placing, Round, Site } from "#src/site/league.js" */

const dates = new Intl.DateTimeFormat("en-GB", { dateStyle: "medium", timeZone: "UTC" });

/** @param {Round} round */
export function dateOf({ date }) {
  return dates.format(new Date(date));
}

/**
 * An entrant's icon and name, which lead to its page.
 * @param {Site} site
 * @param {string} name
 */
export function entrantTag(site, name) {
  const href = addressOf(site, { bot: name });
  return html("a", { class: "bot-link", href }, nameTag(entrantNamed(site, name)));
}

/**
 * The same inside a sentence.
 * @param {Site} site
 * @param {string} name
 */
export function entrantLink(site, name) {
  return html("a", { href: addressOf(site, { bot: name }) }, named({ name }));
}

/**
 * @param {string} text
 * @param {string} [kind] Its class: `fresh` or `warning`.
 */
export function chip(text, kind = "") {
  return html("span", { class: `chip ${kind}` }, text);
}

/** @param {Move | null | undefined} move */
export function moveSign(move) {
  if (!move) return undefined;
  if (move.kind !== "moved") return chip(move.kind, "fresh");
  const { places, is_clear } = move;
  /** @type {(text: string, kind: string, words: string) => HTMLElement} */
  const sign = (text, kind, words) =>
    html("span", { class: `sign ${kind}`, role: "img", title: words, "aria-label": words }, text);
  if (places === 0) return sign("=", "aside", "No move");
  const words = `${places > 0 ? "Up" : "Down"} ${counted(Math.abs(places), "place")}`;
  const text = `${places > 0 ? "▲" : "▼"}${Math.abs(places)}`;
  return is_clear
    ? sign(text, places > 0 ? "gain" : "loss", words)
    : sign(text, "aside", `${words}, which may be chance`);
}

/**
 * Its author and its address, where it has them.
 * @param {Pick<Entrant, "author" | "url">} entrant
 */
export function authorAndLink({ author, url }) {
  const link = url !== null && html("a", { href: url, title: url, rel: "noreferrer" }, "link");
  return [
    author !== null && html("span", { class: "author" }, "by ", html("bdi", {}, author)),
    link,
  ];
}

/**
 * Such as "3rd (2–5) of 12".
 * @param {Placing & { round: Round }} placing
 */
export function placeInWords(placing) {
  const range = rangeOf(placing);
  return `${ordinal(placing.place)}${range ? ` (${range})` : ""} of ${whole(placing.round.bots)}`;
}
