/** Small helpers for the page. Text only ever goes into it as text nodes. */

export function find<Kind extends Element>(id: string, kind: new () => Kind): Kind {
  const element = document.getElementById(id);
  if (element instanceof kind) return element;
  throw new Error(`the page has no ${kind.name} with the id ${id}`);
}

export function part(id: string): HTMLElement {
  return find(id, HTMLElement);
}

export function button(id: string, onClick: () => void): HTMLButtonElement {
  const element = find(id, HTMLButtonElement);
  element.addEventListener("click", onClick);
  return element;
}

export function make<Tag extends keyof HTMLElementTagNameMap>(
  tag: Tag,
  properties: Partial<HTMLElementTagNameMap[Tag]>,
  ...children: (Node | string)[]
): HTMLElementTagNameMap[Tag] {
  const element = Object.assign(document.createElement(tag), properties);
  element.append(...children);
  return element;
}

export function makeShape(tag: string, attributes: Record<string, string | number>): SVGElement {
  const shape = document.createElementNS("http://www.w3.org/2000/svg", tag);
  for (const [name, value] of Object.entries(attributes)) shape.setAttribute(name, String(value));
  return shape;
}

/** A picture from the engine, which has escaped whatever came from the level. */
export function picture(svg: string): Element {
  const element = new DOMParser().parseFromString(svg, "image/svg+xml").documentElement;
  element.setAttribute("aria-hidden", "true");
  return document.adoptNode(element);
}

export type Tone = "plain" | "good" | "warn" | "bad" | "busy";

/** Fills a mode's box of news. */
export function report(
  id: string,
  tone: Tone,
  headline: string,
  ...detail: (Node | string)[]
): void {
  part(id).dataset.tone = tone;
  part(id).replaceChildren(make("strong", {}, headline), make("span", {}, ...detail));
}

/** A remark goes at the next click. A warning stays until it is dismissed. */
export function notify(message: string, kind: "remark" | "warning" = "remark"): void {
  part("notice-text").textContent = message;
  part("notice").dataset.kind = kind;
  part("notice").hidden = false;
}

export function dismissRemark(): void {
  if (part("notice").dataset.kind === "remark") part("notice").hidden = true;
}

/** On a phone, the buttons that open something are far below the board. */
export function scrollToBoard(): void {
  scrollTo(0, 0);
}

export function sentence(clause: string): string {
  return `${capitalised(clause)}.`;
}

/** The engine puts the names of headers and cells in backticks. */
export function withCode(text: string): (Node | string)[] {
  return text.split(/`([^`]+)`/).map((piece, i) => (i % 2 ? make("code", {}, piece) : piece));
}

export function capitalised(text: string): string {
  return text.charAt(0).toUpperCase() + text.slice(1);
}

export function counted(count: number, noun: string): string {
  return `${count} ${noun}${count === 1 ? "" : "s"}`;
}
