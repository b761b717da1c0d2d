/** The levels of a series as buttons, with a mark on those that are won. */
import { make, part } from "./dom.js";
import { lengthOf, openedLevels, wasWon, type Kind, type Place } from "./series.js";

export function showLevels(kind: Kind, current: number | null, go: (place: Place) => void): void {
  const list = part("play-levels");
  const opened = openedLevels(kind);
  const won = new Set(opened.filter(wasWon).map(({ series }) => series?.number));
  const buttons = Array.from({ length: lengthOf(opened) }, (_, i) => {
    const number = i + 1;
    return make(
      "button",
      {
        className: won.has(number) ? "is-won" : "",
        ariaLabel: `Level ${number}${won.has(number) ? ", won" : ""}`,
        ariaCurrent: String(number === current),
        onclick: () => go({ kind, number }),
      },
      String(number),
    );
  });
  const hadFocus = list.contains(document.activeElement);
  list.replaceChildren(...buttons);
  part("play-progress").textContent = `Levels: ${won.size} won`;
  const shown = buttons[(current ?? 1) - 1];
  if (shown) list.scrollTop = shown.offsetTop - (list.clientHeight - shown.offsetHeight) / 2;
  if (hadFocus) shown?.focus({ preventScroll: true });
}
