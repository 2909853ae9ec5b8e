/** Turns mouse, wheel and touch into drags, zooms and taps. A swipe up or down is the page's. */

/**
 * @typedef {object} Gestures
 * @property {(dx: number, dy: number, event: PointerEvent) => void} drag
 * @property {(event: PointerEvent) => void} tap
 * @property {(factor: number) => void} [zoom]
 */

/** A press that strays fewer pixels than this is a tap. Fingers are less steady than mice. */
const MOUSE_TAP_PIXELS = 4;
const FINGER_TAP_PIXELS = 10;
const PIXELS_TO_A_LINE = 30;

/**
 * @param {HTMLElement} surface
 * @param {Gestures} gestures
 */
export function watchGestures(surface, { drag, tap, zoom }) {
  /** @type {Map<number, PointerEvent>} Where each was pressed, or last had an effect. */
  const pointers = new Map();
  /** @type {"tap" | "drag" | "scroll"} */
  let intent = "tap";

  surface.style.touchAction = "pan-y";
  surface.addEventListener("pointerdown", (event) => {
    surface.setPointerCapture(event.pointerId);
    intent = pointers.size === 0 ? "tap" : "drag";
    pointers.set(event.pointerId, event);
  });
  surface.addEventListener("pointermove", (event) => {
    const last = pointers.get(event.pointerId);
    if (!last) return;
    const [dx, dy] = [event.clientX - last.clientX, event.clientY - last.clientY];
    const isFinger = event.pointerType !== "mouse";
    if (intent === "tap" && Math.hypot(dx, dy) > (isFinger ? FINGER_TAP_PIXELS : MOUSE_TAP_PIXELS))
      intent = isFinger && Math.abs(dy) > Math.abs(dx) ? "scroll" : "drag";
    if (intent !== "drag") return;
    pointers.set(event.pointerId, event);
    const other = [...pointers.values()].find((pointer) => pointer !== event);
    if (other) zoom?.(spacing(event, other) / spacing(last, other));
    else drag(dx, dy, event);
  });
  surface.addEventListener("pointerup", (event) => {
    if (pointers.delete(event.pointerId) && intent === "tap") tap(event);
  });
  surface.addEventListener("pointercancel", (event) => pointers.delete(event.pointerId));
  surface.addEventListener("contextmenu", (event) => event.preventDefault());
  if (!zoom) return;
  surface.addEventListener(
    "wheel",
    (event) => {
      event.preventDefault();
      zoom(Math.exp((-event.deltaY * (event.deltaMode ? PIXELS_TO_A_LINE : 1)) / 500));
    },
    { passive: false },
  );
}

/**
 * @param {PointerEvent} a
 * @param {PointerEvent} b
 */
function spacing(a, b) {
  return Math.max(1, Math.hypot(a.clientX - b.clientX, a.clientY - b.clientY));
}
