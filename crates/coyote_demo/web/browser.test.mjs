// Plays the site in target/site, in headless Chromium. `scripts/web browser` runs it.
// With PICTURES set to a folder, it keeps a picture of each step there.

import assert from "node:assert/strict";
import { readFile } from "node:fs/promises";
import { after, test } from "node:test";

import { Visit, close, eventually } from "./visit.mjs";

after(close);

const DESKTOP = { viewport: { width: 1280, height: 720 } };
const phone = (width, height, deviceScaleFactor) => ({ viewport: { width, height }, hasTouch: true, isMobile: true, deviceScaleFactor });
const TUNING = "/bevy_coyote/files/player.tuning.toml";
// Places in the panel, on the desktop.
const [JUMP_SLIDER, JUMP_BOX, SAVE, COPY] = [[1101, 151], [1226, 151], [1169, 299], [1210, 299]];
const [OPEN, REWIND, EXPORT] = [[975, 320], [1055, 349], [980, 447]];

const jumpHeightIn = (toml) => Number(/^height = ([\d.]+)/m.exec(toml)[1]);

test("keys play it, and a tuning that is dragged and saved outlasts a reload", async (t) => {
  const visit = await Visit.start(t, DESKTOP);
  const { page } = visit;
  await visit.hold("Enter");
  const start = await visit.player();
  await page.keyboard.down("ArrowLeft");
  await eventually("the player runs left", async () => (await visit.player()).left < start.left - 60);
  await page.keyboard.up("ArrowLeft");

  await visit.drag(JUMP_SLIDER, [JUMP_SLIDER[0] + 20, JUMP_SLIDER[1]]);
  const saved = await visit.download(SAVE);
  assert.ok(jumpHeightIn(saved) > 60);
  await visit.reload();
  assert.equal(await visit.download(SAVE), saved);

  // A value is pasted, and then the first file is opened again.
  await page.evaluate(() => navigator.clipboard.writeText("33"));
  await visit.click(JUMP_BOX);
  await visit.hold("Control+v");
  await visit.hold("Enter");
  assert.equal(jumpHeightIn(await visit.download(SAVE)), 33);
  const [chooser] = await Promise.all([page.waitForEvent("filechooser"), visit.click(OPEN)]);
  await chooser.setFiles({ name: "mine.tuning.toml", mimeType: "text/plain", buffer: Buffer.from(saved) });
  await visit.frames(5);
  await visit.click(SAVE);
  assert.equal(jumpHeightIn(await visit.stored(TUNING)), jumpHeightIn(saved));
  await visit.picture("opened");
});

test("the world's game is kept, and the browser has its own keys", async (t) => {
  const visit = await Visit.start(t, DESKTOP);
  const place = async () => JSON.parse((await visit.stored("bevy_coyote/hollow.save.json")) ?? "null")?.players[0].place.position[0];
  const enter = async () => {
    for (const key of ["ArrowDown", "Enter"]) await visit.hold(key);
    await visit.frames(20);
  };
  await enter();
  await visit.page.keyboard.down("ArrowLeft");
  await eventually("the flag saves the game", async () => (await place()) < 140);
  await visit.page.keyboard.up("ArrowLeft");
  await visit.reload();
  await enter();
  await visit.hold("Escape");
  assert.ok((await place()) < 140);

  const swallowed = await visit.page.evaluate(() => {
    const keys = [["F5"], ["F11"], ["F12"], ["Tab"], ["r", true], ["+", true], ["v", true], ["F1"], [" "], ["ArrowDown"]];
    const isSwallowed = ([key, ctrlKey]) =>
      !document.querySelector("canvas").dispatchEvent(new KeyboardEvent("keydown", { key, ctrlKey, bubbles: true, cancelable: true }));
    return keys.filter(isSwallowed).map(([key]) => key);
  });
  assert.deepEqual(swallowed, ["F1", " ", "ArrowDown"]);
});

test("two exports have two names, and plain http has no clipboard", async (t) => {
  const visit = await Visit.start(t, { ...DESKTOP, isPlainHttp: true });
  const names = [];
  visit.page.on("download", (file) => names.push(file.suggestedFilename()));
  await visit.hold("Enter");
  await visit.hold("Space");
  await visit.click(REWIND);
  for (const count of [3, 6]) {
    await visit.click(EXPORT);
    await eventually("three files come", () => names.length === count);
  }
  assert.deepEqual(names.filter((name) => name.endsWith(".replay")), ["recording-1.replay", "recording-2.replay"]);
  const error = () => visit.find(["#ff0000"], { left: 930 });
  assert.equal(await error(), null);
  await visit.click(COPY);
  assert.notEqual(await error(), null);
  await visit.picture("export");
});

for (const { width, height, scale, play, jump, fold, slider, save } of [
  { width: 390, height: 720, scale: 2, play: [195, 72], jump: [333, 605], fold: [210, 695], slider: [195, 511], save: [261, 658] },
  { width: 844, height: 390, scale: 1, play: [422, 72], jump: [787, 325], fold: [790, 25], slider: [667, 151], save: [733, 298] },
]) {
  test(`fingers play it and drag a slider at ${width} × ${height}`, async (t) => {
    const visit = await Visit.start(t, phone(width, height, scale));
    await visit.picture("title");
    await visit.tap(play);
    await visit.frames(10);
    const start = await visit.player();
    const stick = [190, height - 120];
    await visit.touch("Start", [stick]);
    const left = [140, stick[1]];
    await visit.touch("Move", [left]);
    await eventually("the player runs left", async () => (await visit.player()).left < start.left - 60);
    await visit.picture("running");
    await eventually("the player jumps", async () => {
      // A jump may last for only three slow frames, so it looks at once.
      await visit.touch("Start", [left, jump], { frames: 0 });
      const isHigher = Math.min((await visit.player()).top, (await visit.player()).top) < start.top - 20;
      await visit.touch("End", [jump], { first: 1 });
      return isHigher;
    });
    await visit.touch("End", []);

    await visit.tap(fold);
    await visit.frames(10);
    await visit.picture("panel");
    await visit.swipe(slider, [slider[0] + 20, slider[1]]);
    await visit.tap(save);
    assert.ok(jumpHeightIn(await visit.stored(TUNING)) > 60);
    assert.ok(await visit.player());
  });
}

test("the page counts the download, and names each way in which it fails", async (t) => {
  const says = (visit, words) => visit.page.getByText(words).waitFor({ timeout: 120_000 });
  const hideWebGl = () => (HTMLCanvasElement.prototype.getContext = () => null);
  await says(await Visit.open(t, DESKTOP, (page) => page.addInitScript(hideWebGl)), "needs WebGL 2");
  for (const file of ["coyote_demo.js", "coyote_demo_bg.wasm"]) {
    await says(await Visit.open(t, DESKTOP, (page) => page.route(`**/${file}`, (route) => route.fulfill({ status: 404 }))), "could not start");
  }
  const half = (await readFile(new URL("../../../target/site/coyote_demo_bg.wasm", import.meta.url))).length / 2;
  await says(await Visit.open(t, { ...DESKTOP, stallsAfter: Math.ceil(half) }), "Loading… 50%");

  const visit = await Visit.start(t, DESKTOP);
  visit.expectsErrors = true;
  await visit.page.evaluate(() => document.querySelector("canvas").getContext("webgl2").getExtension("WEBGL_lose_context").loseContext());
  await says(visit, "took away the demo's graphics");
});
