/** Opens pages from `file://`, and fails any test whose page logs an error or makes a stray request. */
import assert from "node:assert/strict";
import { after, afterEach } from "node:test";
import { pathToFileURL } from "node:url";
import { launchChromium } from "./browsers.js";

const browser = await launchChromium();
const complaints = [];
after(() => browser.close());
afterEach(async () => {
  await Promise.all(browser.contexts().map((context) => context.close()));
  assert.deepEqual(complaints.splice(0), []);
});

export const PHONE = { viewport: { width: 360, height: 720 }, hasTouch: true, isMobile: true };
export const SIDEWAYS_PHONE = { ...PHONE, viewport: { width: 720, height: 320 } };
export const MARKUP = "</script><img src=x onerror=alert(1)>";

/** Keeps the texts of the canvas's latest picture, which begins with `setTransform`. */
function recordCanvasText() {
  const context = CanvasRenderingContext2D.prototype;
  const { fillText, setTransform } = context;
  context.setTransform = function (...args) {
    window.canvasTexts = [];
    setTransform.apply(this, args);
  };
  context.fillText = function (text, x, y) {
    window.canvasTexts.push({ text, x, y, width: this.measureText(text).width });
    fillText.call(this, text, x, y);
  };
}

/** With reduced motion, the default here, a page starts paused and each change takes one frame. */
export async function visit(path, { fragment = "", ...options } = {}) {
  const address = pathToFileURL(path).href;
  const folder = new URL(".", address).href;
  const page = await browser.newPage({
    viewport: { width: 1280, height: 800 },
    reducedMotion: "reduce",
    ...options,
  });
  page.on("console", (message) => complaints.push(`console: ${message.text()}`));
  page.on("pageerror", (error) => complaints.push(`error: ${error.stack}`));
  page.on("dialog", (dialog) => {
    complaints.push(`dialog: ${dialog.message()}`);
    return dialog.dismiss();
  });
  page.on("request", (request) => {
    const isSibling = request.isNavigationRequest() && new URL(".", request.url()).href === folder;
    const isSiteGame = request.url().startsWith(`${folder}games/`);
    if (!isSibling && !isSiteGame && !request.url().startsWith("data:"))
      complaints.push(`request: ${request.url()}`);
  });
  await page.addInitScript(recordCanvasText);
  await page.goto(address + fragment);
  return page;
}

/** A number as the pages write it. */
export const numberIn = (text) => Number(text.replace("−", "-").replace(/[,%<>]/g, ""));

export const shownStep = async (page) =>
  numberIn(await page.locator(".current-step").textContent());
export const shownScores = async (page) =>
  (await page.locator(".score-row .score").allTextContents()).map(numberIn);
export const shownNames = (page) => page.locator(".score-row .name-tag").allTextContents();
export const scrubTo = (page, step) =>
  page.getByRole("slider", { name: "Step" }).fill(String(step));
export const press = (page, name) => page.getByRole("button", { name, exact: true }).click();
export const overflowsSideways = (page) =>
  page
    .evaluate(() => document.documentElement.scrollWidth)
    .then((width) => width > page.viewportSize().width);
export const brightness = (page) =>
  page.evaluate(() => Number(getComputedStyle(document.body).backgroundColor.match(/\d+/)[0]));
export const boxesOf = (locator) =>
  locator.evaluateAll((all) => all.map((element) => element.getBoundingClientRect().toJSON()));

/** Whether a person would see it now: on the screen, and neither covered nor scrolled away. */
export const isOnScreen = (locator) =>
  locator.evaluate((element) => {
    const { left, top, width, height } = element.getBoundingClientRect();
    return [top + 2, top + height - 2].every((y) =>
      element.contains(document.elementFromPoint(left + width / 2, y)),
    );
  });

/** The names and scores in a small scoreboard. */
export async function rankingIn(page, selector) {
  const scores = await page.locator(`${selector} li strong`).allTextContents();
  const names = await page.locator(`${selector} li .name-tag`).allTextContents();
  return names.map((name, row) => [name, numberIn(scores[row])]);
}

export async function pick(page, path) {
  const [chooser] = await Promise.all([
    page.waitForEvent("filechooser"),
    press(page, "Open a log"),
  ]);
  await chooser.setFiles(path);
}

export const nextPicture = (page) =>
  page.evaluate(
    () => new Promise((done) => requestAnimationFrame(() => requestAnimationFrame(done))),
  );

export async function canvasTexts(page) {
  await nextPicture(page);
  return page.evaluate(() => window.canvasTexts);
}

export async function canvasPixels(page) {
  await nextPicture(page);
  return page.locator(".viewport canvas").evaluate((canvas) => canvas.toDataURL());
}

/** The names that are cut short, and the texts that are under 11 px. */
export const hardToRead = (page) =>
  page.evaluate(() => {
    const isCut = (part) => part.scrollWidth > part.clientWidth;
    const isTiny = (element) =>
      element.checkVisibility() &&
      element.children.length === 0 &&
      element.textContent !== "" &&
      Number.parseFloat(getComputedStyle(element).fontSize) < 11;
    return [
      ...[...document.querySelectorAll(".name-tag bdi span")].filter(isCut),
      ...[...document.querySelectorAll("body *")].filter(isTiny),
    ].map(
      (element) =>
        `${element.textContent} in ${element.closest("div[class], section[id]").className}`,
    );
  });
