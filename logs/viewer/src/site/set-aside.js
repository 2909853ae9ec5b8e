/** Entries that failed their check-in. */
import { section } from "#src/report/parts.js";
import { authorAndLink, entrantLink } from "#src/site/parts.js";
import { named } from "#src/ui/badges.js";
import { html, withCodeSpans } from "#src/ui/dom.js";
import { counted } from "#src/ui/format.js";

/** @import { SetAside, Site } from "#src/site/league.js" */

/** With more entries than this, what their compilers wrote starts folded. */
const MOST_OPEN = 3;

/**
 * The reason's first line is the league's. Any others are a compiler's or a bot's, and keep their
 * layout.
 * @param {Site} site
 * @param {SetAside} entry
 * @param {boolean} open
 */
export function asideCard(site, { path, reason, name, author }, open) {
  const [first, ...rest] = reason.trim().split(/\r?\n/);
  const entrant = name === null ? undefined : site.entrants.get(name);
  const hasLink = entrant !== undefined && name !== site.own;
  const lastGood = entrant?.plays_last_good && entrant.versions.at(-1);
  return html(
    "div",
    { class: "card fault set-aside" },
    html(
      "header",
      {},
      path !== "" && html("code", {}, path),
      hasLink ? entrantLink(site, entrant.name) : name !== null && named({ name }),
      ...authorAndLink({ author, url: null }),
    ),
    html("p", {}, ...withCodeSpans(first)),
    lastGood &&
      html(
        "p",
        {},
        html("strong", {}, `It plays on with its last good version, ${lastGood.number}.`),
      ),
    rest.length > 0 &&
      html(
        "details",
        { open },
        html("summary", {}, counted(rest.length, "more line")),
        html("pre", {}, rest.join("\n")),
      ),
  );
}

/** @param {Site} site */
export function setAside(site) {
  const entries = site.league.set_aside;
  const explanation =
    entries.length > 0
      ? "These entries did not pass the check-in. Each is tried again in the next round, and until then only an earlier good version of it can play."
      : "Nothing. Every entry passed the check-in.";
  const cards = entries.map((entry) => asideCard(site, entry, entries.length <= MOST_OPEN));
  return section("set-aside", "Set aside", explanation, ...cards);
}
