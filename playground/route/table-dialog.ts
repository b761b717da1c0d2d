/** Asks what a table's numbers mean, since tools disagree on that. */
import { GridrayError, type MapOptions } from "../../bindings/js/src/index.js";
import { attempt } from "../board.js";
import { find, part, sentence } from "../dom.js";

function optionsOf(form: HTMLFormElement, button: HTMLElement | null): MapOptions {
  const cells = button?.dataset.cells as MapOptions["cells"];
  const labels = find("table-labels", HTMLSelectElement).value as MapOptions["labels"] | "";
  const floor = form.querySelector("input")?.valueAsNumber ?? NaN;
  return { cells, ...(labels && { labels }), ...(cells === "walls" && !isNaN(floor) && { floor }) };
}

/** Stays open, with the engine's complaint, until `read` takes the answers. */
export function askAboutTable<Result>(
  name: string,
  read: (options: MapOptions) => Result,
): Promise<Result> {
  const dialog = find("table-dialog", HTMLDialogElement);
  const form = find("table-form", HTMLFormElement);
  const more = find("table-more", HTMLDetailsElement);
  form.reset();
  part("table-name").textContent = name;
  part("table-fault").textContent = "";
  more.open = false;
  dialog.showModal();
  return new Promise((resolve, reject) => {
    dialog.onclose = () => reject(new GridrayError("input", "the table was not opened"));
    form.onsubmit = (event) => {
      event.preventDefault();
      const result = attempt(() => read(optionsOf(form, event.submitter)));
      if (result instanceof GridrayError) {
        part("table-fault").textContent = sentence(result.message);
        more.open = true;
      } else {
        // Or else this event would reach the next table's question.
        dialog.onclose = () => resolve(result);
        dialog.close();
      }
    };
  });
}
