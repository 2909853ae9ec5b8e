/** The three ways to hand the page a log: the file picker, a drop, and a paste. */
import { html } from "#src/ui/dom.js";

/**
 * @param {(log: Blob, title: string) => void} open
 * @returns {HTMLInputElement} The file picker, which must be put in the page.
 */
export function watchForLogs(open) {
  const picker = html("input", { type: "file", hidden: true });
  picker.addEventListener("change", () => {
    const file = picker.files?.[0];
    if (file) open(file, file.name);
    // Otherwise choosing the same file again, after a new game, would not count as a change.
    picker.value = "";
  });

  /** @param {DataTransfer | null} transfer */
  const receive = (transfer) => {
    const file = transfer?.files[0];
    const text = transfer?.getData("text/plain");
    if (file) open(file, file.name);
    else if (text) open(new Blob([text]), "pasted log");
  };
  const { classList } = document.body;
  addEventListener("paste", (event) => receive(event.clipboardData));
  addEventListener("dragover", (event) => {
    event.preventDefault();
    classList.add("dropping");
  });
  addEventListener("dragleave", () => classList.remove("dropping"));
  addEventListener("drop", (event) => {
    event.preventDefault();
    classList.remove("dropping");
    receive(event.dataTransfer);
  });
  return picker;
}
