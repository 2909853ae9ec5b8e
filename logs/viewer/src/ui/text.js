/** Users' text, made fit to show. */

/** What could move, hide or reverse the text around it. Tabs and newlines are only spaces here. */
const CONTROL_CHARACTERS = /(?![\t\n])[\p{Cc}\p{Bidi_Control}\p{Zl}\p{Zp}\u200b\u2060\ufeff]/gu;

/**
 * Spells out control and direction characters.
 * @param {string} text
 */
export function escapeControls(text) {
  return text
    .replaceAll("\r\n", "\n")
    .replace(CONTROL_CHARACTERS, (character) => `\\u{${character.charCodeAt(0).toString(16)}}`);
}

/** @type {Intl.Segmenter | undefined} Slow to make, and most pages have only plain names. */
let segmenter;

/**
 * The characters as people count them, which is where text may be cut.
 * @param {string} text
 */
export function lettersOf(text) {
  if (/^[ -~]*$/.test(text)) return [...text];
  segmenter ??= new Intl.Segmenter();
  return Array.from(segmenter.segment(text), ({ segment }) => segment);
}
