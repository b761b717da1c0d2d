// The built playground in Chromium, served on loopback.
import { chromium } from "playwright-core";
import { BUILD } from "../../bindings/js/test/paths.js";
import { serve } from "./serve.js";

export const DESKTOP = { viewport: { width: 1280, height: 800 } };
export const PHONE = { viewport: { width: 375, height: 720 }, hasTouch: true, isMobile: true };

export async function launch() {
  const browser = await chromium.launch({
    executablePath: process.env.CHROMIUM ?? "/usr/bin/chromium",
    // Chromium itself must reach for nothing on the network either.
    args: ["--host-resolver-rules=MAP * ~NOTFOUND, EXCLUDE 127.0.0.1", "--no-proxy-server"],
  });
  const { server, url } = await serve(`${BUILD}/web`, 0);
  async function close() {
    await browser.close();
    server.close();
  }
  return { browser, url, close };
}
