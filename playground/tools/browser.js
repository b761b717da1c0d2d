// The built playground in a browser, served on loopback.
import { chromium, firefox } from "playwright-core";
import { BUILD } from "../../bindings/js/test/paths.js";
import { serve } from "./serve.js";

export const DESKTOP = { viewport: { width: 1280, height: 800 } };
export const PHONE = { viewport: { width: 390, height: 664 }, hasTouch: true, isMobile: true };
export const SIDEWAYS = { ...PHONE, viewport: { width: 844, height: 390 } };

/** The browsers themselves must reach for nothing on the network either. */
export const BROWSERS = {
  chromium: () =>
    chromium.launch({
      executablePath: process.env.CHROMIUM ?? "/usr/bin/chromium",
      args: ["--host-resolver-rules=MAP * ~NOTFOUND, EXCLUDE 127.0.0.1", "--no-proxy-server"],
    }),
  // This channel drives an unpatched Firefox, by WebDriver BiDi.
  firefox: () =>
    firefox.launch({
      channel: "moz-firefox",
      executablePath: process.env.FIREFOX ?? "/usr/bin/firefox-esr",
      firefoxUserPrefs: { "network.dns.disabled": true, "network.proxy.type": 0 },
    }),
};

export async function launch(name = "chromium") {
  const browser = await BROWSERS[name]();
  const { server, url } = await serve(`${BUILD}/web`, 0);
  async function close() {
    await browser.close();
    server.close();
  }
  return { browser, url, close };
}
