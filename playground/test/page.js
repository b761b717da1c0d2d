// A user's view of the playground, for the tests.
import assert from "node:assert/strict";
import { readFile } from "node:fs/promises";
import { after, test } from "node:test";
import { solve } from "../../bindings/js/dist/index.js";
import { DESKTOP, launch } from "../tools/browser.js";

class Visit {
  constructor(page, url, browser) {
    this.browser = browser;
    this.page = page;
    this.url = url;
  }

  async follow(fields) {
    await this.page.evaluate((hash) => (location.hash = hash), `${new URLSearchParams(fields)}`);
    await this.page.waitForFunction(() => location.hash === "");
  }

  async centreOf(x, y) {
    const board = this.page.locator(".board:visible .overlay");
    await board.scrollIntoViewIfNeeded();
    return board.evaluate(
      (svg, centre) => {
        const { x, y } = new DOMPoint(...centre).matrixTransform(svg.getScreenCTM());
        return [x, y];
      },
      [x * 100 + 50, y * 100 + 50],
    );
  }

  async click(x, y, options) {
    await this.page.mouse.click(...(await this.centreOf(x, y)), options);
  }

  async drag(from, ...stops) {
    const { mouse } = this.page;
    await mouse.move(...(await this.centreOf(...from)));
    await mouse.down();
    for (const stop of stops) await mouse.move(...(await this.centreOf(...stop)));
    await mouse.up();
  }

  /** Two fingers come down one after the other beside a spot, and move. Only in Chromium. */
  async pinch([x, y], first, ...moves) {
    const input = await this.page.context().newCDPSession(this.page);
    const touch = (type, offsets) =>
      input.send("Input.dispatchTouchEvent", {
        type,
        touchPoints: offsets.map((dx, id) => ({ x: x + dx, y, id })),
      });
    await touch("touchStart", first.slice(0, 1));
    await touch("touchStart", first);
    for (const offsets of moves) await touch("touchMove", offsets);
    await touch("touchEnd", []);
  }

  /** Each file is a name and its text. */
  drop(files) {
    return this.page.evaluate((files) => {
      const dataTransfer = new DataTransfer();
      for (const [name, text] of files) dataTransfer.items.add(new File([text], name));
      dispatchEvent(new DragEvent("drop", { dataTransfer }));
    }, Object.entries(files));
  }

  press(name) {
    return this.page.getByRole("button", { name, exact: true }).click();
  }

  choose(name) {
    return this.page.getByRole("radio", { name, exact: true }).check();
  }

  /** Waits until the mode's box of news says this, and gives all that it says. */
  async sees(text) {
    const news = this.page.locator(".news:visible");
    await news.filter({ hasText: text }).waitFor();
    return news.innerText();
  }

  isTold(text) {
    return this.page.locator("#notice", { hasText: text }).waitFor();
  }

  isAt(title) {
    return this.page.getByRole("heading", { name: title, exact: true }).waitFor();
  }

  /** Replaces the text in Design at once, as a paste does. */
  async design(text) {
    await this.press("Design");
    await this.page.locator("#design-text").evaluate((box, text) => {
      box.focus();
      box.value = text;
      box.dispatchEvent(new InputEvent("input"));
    }, text);
  }

  /** Waits until Design holds this text, which may come from another tab. */
  async hasText(text) {
    const isThere = (text) => document.getElementById("design-text").value === text;
    await this.page.waitForFunction(isThere, text, { polling: 50 }).catch(() => undefined);
    assert.equal(await this.page.inputValue("#design-text"), text);
  }

  async play(series) {
    await this.press(series);
    await this.page.locator("[aria-pressed=true]", { hasText: series }).waitFor();
  }

  /** Opens a sheet of My work. */
  pick(title) {
    return this.page.locator(".sheet", { hasText: title }).click();
  }

  /** Turns the pieces of the level until it is won, and gives the number of clicks. */
  async win(news = "Solved!") {
    const { moves } = solve(await this.download("Save"), { fewest: true });
    const clicks = moves.flatMap((move) => Array(move.clicks).fill(move));
    for (const { x, y } of clicks) await this.click(x, y);
    await this.sees(news);
    return clicks.length;
  }

  async link() {
    await this.press("Share");
    const link = await this.page.inputValue("#share-link");
    await this.press("Close");
    return link;
  }

  async download(name) {
    if (this.browser === "firefox") return this.#offeredFile(name);
    const [file] = await Promise.all([this.page.waitForEvent("download"), this.press(name)]);
    return readFile(await file.path(), "utf8");
  }

  /** Playwright misses Firefox's downloads, so this reads what the page hands to the browser. */
  async #offeredFile(name) {
    await this.page.evaluate(() => {
      URL.createObjectURL = new Proxy(URL.createObjectURL, {
        apply: (create, self, [blob]) => create.call(self, (window.offered = blob)),
      });
    });
    await this.press(name);
    return this.page.evaluate(() => window.offered.text());
  }

  async openFile(content) {
    const [chooser] = await Promise.all([
      this.page.waitForEvent("filechooser"),
      this.press("Open"),
    ]);
    await chooser.setFiles({
      name: "level.txt",
      mimeType: "text/plain",
      buffer: Buffer.from(content),
    });
  }
}

/** For the main jobs, which run in Firefox too. */
export const EVERYWHERE = { everywhere: true };

const sites = {};
after(() => Promise.all(Object.values(sites).map(async (site) => (await site).close())));

/** In a fresh profile. It fails on any console error, and any request to elsewhere. */
async function visitIn(browser, device, steps) {
  const site = await (sites[browser] ??= launch(browser));
  // Firefox can be made neither a touch screen nor still.
  const options =
    browser === "firefox" ? { viewport: device.viewport } : { ...device, reducedMotion: "reduce" };
  const context = await site.browser.newContext(options);
  const faults = [];
  context.setDefaultTimeout(60_000);
  context.on("weberror", (fault) => faults.push(fault.error().stack));
  context.on("console", (message) => message.type() === "error" && faults.push(message.text()));
  context.on(
    "request",
    (request) => request.url().includes(site.url.slice(0, -1)) || faults.push(request.url()),
  );
  const newTab = async () => {
    const page = await context.newPage();
    await page.goto(site.url);
    await page.waitForSelector(".news:visible strong");
    return new Visit(page, site.url, browser);
  };
  try {
    await steps(await newTab(), newTab);
  } finally {
    await context.close();
    assert.deepEqual(faults, []);
  }
}

export function visit(name, steps, { device = DESKTOP, skip, everywhere } = {}) {
  test(name, { skip }, () => visitIn("chromium", device, steps));
  if (everywhere) test(`${name}, in Firefox`, { skip }, () => visitIn("firefox", device, steps));
}
