// One visit to the site: a server on this computer, a page, and ways to touch it and look at it.

import assert from "node:assert/strict";
import { execFileSync } from "node:child_process";
import { readFile } from "node:fs/promises";
import { createServer } from "node:http";
import { chromium } from "playwright-core";

const SITE = new URL("../../../target/site/", import.meta.url);
const TYPES = { "index.html": "text/html", "coyote_demo.js": "text/javascript", "coyote_demo_bg.wasm": "application/wasm" };
// A browser trusts `localhost` as it does https, so plain http needs another name for it.
const PLAIN_HOST = "demo.test";
// As it is, and under the ring of the stick.
const SCARF = ["#e0454f", "#bf3942"];

const browser = await chromium.launch({
  executablePath: execFileSync("sh", ["-c", 'command -v "${CHROMIUM:-chromium}"'], { encoding: "utf8" }).trim(),
  args: ["--use-angle=swiftshader", "--enable-unsafe-swiftshader", "--no-proxy-server", `--host-resolver-rules=MAP ${PLAIN_HOST} 127.0.0.1`],
});

export const close = () => browser.close();

/** Software rendering is slow, so each check is tried again for a while. */
export async function eventually(what, isDone) {
  for (const end = Date.now() + 90_000; !(await isDone()); ) {
    assert.ok(Date.now() < end, `it never happened that ${what}`);
    await new Promise((go) => setTimeout(go, 100));
  }
}

async function serve(test, stallsAfter) {
  const server = createServer(async (request, response) => {
    const name = request.url.slice(1) || "index.html";
    if (!Object.hasOwn(TYPES, name)) return response.writeHead(404).end();
    const bytes = await readFile(new URL(name, SITE));
    response.writeHead(200, { "Content-Type": TYPES[name] });
    if (stallsAfter && name.endsWith(".wasm")) response.write(bytes.subarray(0, stallsAfter));
    else response.end(bytes);
  });
  await new Promise((go) => server.listen(0, "127.0.0.1", go));
  test.after(() => server.close().closeAllConnections());
  return server.address().port;
}

export class Visit {
  static async open(test, { isPlainHttp, stallsAfter, ...device }, prepare) {
    const context = await browser.newContext({ ...device, permissions: isPlainHttp ? [] : ["clipboard-read", "clipboard-write"] });
    const [visit, page, errors] = [new Visit(), await context.newPage(), []];
    Object.assign(visit, { page, name: test.name.replace(/\W+/g, "-"), tools: await context.newCDPSession(page) });
    page.setDefaultTimeout(120_000);
    page.on("pageerror", (error) => errors.push(error.message));
    page.on("console", (line) => /panicked|ERROR/.test(line.text()) && errors.push(line.text()));
    const port = await serve(test, stallsAfter);
    test.after(async () => {
      await context.close();
      assert.deepEqual(visit.expectsErrors ? [] : errors, []);
    });
    await prepare?.(page);
    await page.goto(`http://${isPlainHttp ? PLAIN_HOST : "127.0.0.1"}:${port}/`);
    return visit;
  }

  /** Returns once the player is drawn. */
  static async start(test, options) {
    const visit = await Visit.open(test, options);
    await visit.player();
    await visit.frames(10);
    return visit;
  }

  async reload() {
    await this.page.reload();
    await this.player();
    await this.frames(10);
  }

  frames(count) {
    return this.page.evaluate(async (count) => {
      while (count-- > 0) await new Promise(requestAnimationFrame);
    }, count);
  }

  stored(key) {
    return this.page.evaluate((key) => localStorage.getItem(key), key);
  }

  async picture(step) {
    if (process.env.PICTURES) await this.page.screenshot({ path: `${process.env.PICTURES}/${this.name}-${step}.png` });
  }

  /** The top left of the pixels of some colours, or null. */
  async find(colours, { left = 0, top = 0 } = {}) {
    const picture = (await this.page.screenshot({ scale: "css" })).toString("base64");
    return this.page.evaluate(async ([picture, colours, left, top]) => {
      const image = await createImageBitmap(await (await fetch(`data:image/png;base64,${picture}`)).blob());
      const canvas = new OffscreenCanvas(image.width, image.height).getContext("2d");
      canvas.drawImage(image, 0, 0);
      const { data } = canvas.getImageData(0, 0, image.width, image.height);
      const wanted = colours.map((colour) => colour.match(/\w\w/g).map((pair) => parseInt(pair, 16)));
      let found = null;
      for (let pixel = 0; 4 * pixel < data.length; pixel++) {
        const [x, y] = [pixel % image.width, Math.floor(pixel / image.width)];
        if (x >= left && y >= top && wanted.some((colour) => colour.every((value, channel) => Math.abs(data[4 * pixel + channel] - value) < 12))) {
          found = { left: Math.min(x, found?.left ?? x), top: found?.top ?? y };
        }
      }
      return found;
    }, [picture, colours, left, top]);
  }

  /** Below the clock, its scarf is the only red on the first screen. */
  async player() {
    let place;
    await eventually("the player is drawn", async () => (place = await this.find(SCARF, { top: 70 })));
    return place;
  }

  async hold(key) {
    await this.page.keyboard.press(key, { delay: 100 });
    await this.frames(4);
  }

  async drag(from, to) {
    const { mouse } = this.page;
    for (const step of [() => mouse.move(...from), () => mouse.down(), () => mouse.move(...to), () => mouse.up()]) {
      await step();
      await this.frames(3);
    }
  }

  /** It does not wait between down and up, as a press that lasts for some slow frames is no click. */
  async click(place) {
    await this.page.mouse.move(...place);
    await this.frames(3);
    await this.page.mouse.click(...place);
    await this.frames(4);
  }

  /** Clicks, and returns the text of the file that comes. */
  async download(place) {
    const [file] = await Promise.all([this.page.waitForEvent("download"), this.click(place)]);
    return readFile(await file.path(), "utf8");
  }

  /** The fingers are numbered from `first`. It then waits for some frames. */
  async touch(phase, fingers, { first = 0, frames = 3 } = {}) {
    const touchPoints = fingers.map(([x, y], index) => ({ x, y, id: first + index }));
    await this.tools.send("Input.dispatchTouchEvent", { type: `touch${phase}`, touchPoints });
    await this.frames(frames);
  }

  async tap(place) {
    await this.page.touchscreen.tap(...place);
    await this.frames(6);
  }

  async swipe(from, to) {
    await this.touch("Start", [from]);
    await this.touch("Move", [to]);
    await this.touch("End", []);
  }
}
