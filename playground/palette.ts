/** A row of pieces, of which one is chosen. Radio buttons give it its keys. */
import { make, part, picture } from "./dom.js";

export interface Swatch {
  label: string;
  icon: string;
  tip?: string;
  /** A number in its corner. */
  badge?: number;
}

export class Palette {
  chosen = 0;
  readonly #id: string;
  #shown = "";

  constructor(id: string, onChoice?: () => void) {
    this.#id = id;
    part(id).addEventListener("change", ({ target }) => {
      if (target instanceof HTMLInputElement) this.chosen = Number(target.value);
      onChoice?.();
    });
  }

  /** That of the chosen piece. */
  get icon(): Element | null {
    return part(this.#id).querySelector(".swatch:has(:checked) svg");
  }

  show(swatches: readonly Swatch[]): void {
    const element = part(this.#id);
    if (this.chosen >= swatches.length) this.chosen = 0;
    const shown = JSON.stringify(swatches);
    // Building it anew would take the focus from it.
    if (shown !== this.#shown) element.replaceChildren(...swatches.map(this.#makeSwatch));
    this.#shown = shown;
    element.querySelectorAll("input").forEach((input, i) => (input.checked = i === this.chosen));
  }

  readonly #makeSwatch = ({ label, icon, tip = "", badge }: Swatch, index: number): HTMLElement =>
    make(
      "label",
      { className: badge === 0 ? "swatch spent" : "swatch", title: tip },
      make("input", { type: "radio", name: this.#id, value: String(index) }),
      picture(icon),
      make("span", {}, label),
      badge === undefined
        ? ""
        : make("b", { className: "badge" }, badge === Infinity ? "∞" : String(badge)),
    );
}
