// Takes a picture of each mode on a desktop, and on a phone both ways up: node screenshots.js FOLDER
import { DESKTOP, PHONE, SIDEWAYS, launch } from "./browser.js";

const folder = process.argv[2] ?? ".";
const { browser, url, close } = await launch();
try {
  for (const [name, device] of Object.entries({
    desktop: DESKTOP,
    phone: PHONE,
    sideways: SIDEWAYS,
  })) {
    const page = await browser.newPage({ ...device, reducedMotion: "reduce" });
    await page.goto(url);
    for (const mode of ["play", "design", "route"]) {
      await page.click(`#tab-${mode}`);
      await page.waitForSelector(`#${mode}-news:not([data-tone=busy])`);
      await page.screenshot({ path: `${folder}/${mode}-${name}.png`, fullPage: true });
      // Small enough for the manual.
      if (mode === "design" && device === DESKTOP)
        await page.screenshot({ path: `${folder}/playground.jpg`, quality: 70 });
    }
  }
} finally {
  await close();
}
