// A user's view of the playground, for the tests.
import assert from "node:assert/strict";
import { readFile } from "node:fs/promises";
import { after, before, test } from "node:test";
import { DESKTOP, launch } from "../tools/browser.js";

class Visit {
  constructor(page, url) {
    this.page = page;
    this.url = url;
  }

  async follow(fields) {
    await this.page.goto(`${this.url}#${new URLSearchParams(fields)}`);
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

  async download(name) {
    const [file] = await Promise.all([this.page.waitForEvent("download"), this.press(name)]);
    return readFile(await file.path(), "utf8");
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

let site;
before(async () => (site = await launch()));
after(() => site?.close());

/** A test in a fresh profile. It fails on any console error, and any request to elsewhere. */
export function visit(name, steps, { device = DESKTOP, skip } = {}) {
  test(name, { skip }, async () => {
    const context = await site.browser.newContext({ ...device, reducedMotion: "reduce" });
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
      return new Visit(page, site.url);
    };
    try {
      await steps(await newTab(), newTab);
    } finally {
      await context.close();
      assert.deepEqual(faults, []);
    }
  });
}
