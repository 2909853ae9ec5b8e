/** Turns mouse, wheel and touch on the canvas into drags, zooms and taps. */

/**
 * @typedef {object} Gestures
 * @property {(dx: number, dy: number, isSecondary: boolean) => void} drag Secondary: with Shift or
 *   another button.
 * @property {(factor: number) => void} zoom
 * @property {(x: number, y: number) => void} tap
 * @property {(event: WheelEvent) => boolean} wantsWheel
 */

/** A press that strays fewer pixels than this is a tap. */
const TAP_SLACK = 5;
const PIXELS_TO_A_LINE = 30;

/**
 * @param {HTMLElement} surface
 * @param {Gestures} gestures
 */
export function watchGestures(surface, { drag, zoom, tap, wantsWheel }) {
  /** @type {Map<number, PointerEvent>} */
  const pointers = new Map();
  let strayed = 0;

  surface.addEventListener("pointerdown", (event) => {
    surface.setPointerCapture(event.pointerId);
    strayed = pointers.size === 0 ? 0 : Infinity;
    pointers.set(event.pointerId, event);
  });
  surface.addEventListener("pointermove", (event) => {
    const last = pointers.get(event.pointerId);
    if (!last) return;
    pointers.set(event.pointerId, event);
    const [dx, dy] = [event.clientX - last.clientX, event.clientY - last.clientY];
    strayed += Math.hypot(dx, dy);
    const other = [...pointers.values()].find((pointer) => pointer !== event);
    if (other) {
      zoom(spacing(event, other) / spacing(last, other));
    } else if (strayed > TAP_SLACK) {
      drag(dx, dy, event.shiftKey || event.buttons > 1);
    }
  });
  surface.addEventListener("pointerup", (event) => {
    if (pointers.delete(event.pointerId) && strayed <= TAP_SLACK) tap(event.offsetX, event.offsetY);
  });
  surface.addEventListener("pointercancel", (event) => pointers.delete(event.pointerId));
  surface.addEventListener("contextmenu", (event) => event.preventDefault());
  surface.addEventListener(
    "wheel",
    (event) => {
      if (!wantsWheel(event)) return;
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
