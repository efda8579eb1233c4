import { spawn, type ChildProcess } from "node:child_process";
import { once } from "node:events";
import { readFileSync } from "node:fs";
import path from "node:path";
import { stripVTControlCharacters } from "node:util";
import type { Browser, Page } from "playwright-core";
import { afterAll, beforeAll, describe, expect, it } from "vitest";
import { launchBrowser } from "./support/browser.js";
import { copyFolder, ROOT, scratch, writeFiles } from "./support/shipshape.js";

const TEMPLATE = path.join(ROOT, "student-template/nested-squares");
const SOLUTION = readFileSync(path.join(ROOT, "reference/nested-squares/src/squares.ts"), "utf8");
const PATIENTLY = { timeout: 60_000 };
const [ORANGE, BLUE, RED] = ["255,165,0", "0,0,255", "255,0,0"];

let folder: string;
let server: ChildProcess;
let browser: Browser;
let page: Page;

/** Runs the template's start script without npm, whose child would outlive it. Gives the page's address. */
function start(): Promise<string> {
  const { scripts } = JSON.parse(readFileSync(path.join(folder, "package.json"), "utf8"));
  const [program, ...args] = scripts.start.split(" ");
  const bin = path.join(ROOT, "node_modules", program, "bin", `${program}.js`);
  server = spawn(process.execPath, [bin, ...args, "--host", "127.0.0.1"], {
    cwd: folder,
    env: { ...process.env, BROWSER: "none" },
  });
  return new Promise((resolve, reject) => {
    let output = "";
    server.stderr!.on("data", (chunk) => (output += chunk));
    server.stdout!.on("data", (chunk) => {
      output += chunk;
      const address = /http:\/\/127\.0\.0\.1:\d+\//.exec(stripVTControlCharacters(output));
      if (address) resolve(address[0]);
    });
    server.on("exit", () => reject(new Error(`The server stopped:\n${output}`)));
  });
}

function save(source: string) {
  writeFiles(folder, { "src/squares.ts": source });
}

function message() {
  return expect.poll(() => page.getByRole("status").textContent(), PATIENTLY);
}

/** Looks from the centre to the right: which colours are met, and whether the last is at the edge. */
function crossing() {
  return page.locator("canvas").evaluate((canvas: HTMLCanvasElement) => {
    const [x, y] = [Math.floor(canvas.width / 2), Math.floor(canvas.height / 2)];
    const { data } = canvas.getContext("2d")!.getImageData(x, y, canvas.width - x, 1);
    const colours = new Set<string>();
    let reach = 0;
    for (let at = 0; at < data.length; at += 4) {
      if (data[at + 3] === 255) colours.add(data.slice(at, at + 3).join());
      if (data[at + 3] > 0) reach = at / 4;
    }
    const margin = (Math.min(canvas.width, canvas.height) / 2 - reach) / devicePixelRatio;
    return {
      colours: [...colours],
      width: canvas.width / devicePixelRatio,
      fillsTheArea: Math.abs(margin) < 3,
    };
  });
}

async function expectDrawing(expected: object) {
  await expect.poll(crossing, PATIENTLY).toMatchObject({ fillsTheArea: true, ...expected });
  await message().toBe("");
}

beforeAll(async () => {
  folder = path.join(scratch(), "práctica (1)");
  copyFolder(TEMPLATE, folder);
  const address = await start();
  browser = await launchBrowser();
  page = await browser.newPage({ viewport: { width: 800, height: 500 }, deviceScaleFactor: 2 });
  await page.goto(address);
});

afterAll(async () => {
  await browser?.close();
  if (server?.kill()) await once(server, "exit");
});

describe("the page of nested-squares", () => {
  it("says where to begin while paint is a stub", async () => {
    await message().toContain("Write paint in src/squares.ts");
  });

  it("shows the drawing, and paints it again when the window is resized", async () => {
    save(SOLUTION);
    await expectDrawing({ colours: expect.arrayContaining([ORANGE, BLUE]), width: 768 });
    await page.setViewportSize({ width: 400, height: 700 });
    await expectDrawing({ colours: expect.arrayContaining([ORANGE, BLUE]), width: 368 });
    expect(await page.locator("#call").textContent()).toMatch(/^paint\(pen, 368, \d+\)$/);
  });

  it("paints again when the file is saved", async () => {
    save(SOLUTION.replace('? "orange" : "blue"', '? "red" : "red"'));
    await expectDrawing({ colours: [RED] });
  });

  it.each([
    ["throws", 'export function paint() { throw new Error("<b>oops</b>"); }', "Error: <b>oops</b>"],
    ["is not exported", "function paint() {}\nexport {};", "export"],
    ["draws nothing", "export function paint() {}", "paint drew nothing"],
    ["never ends", "export function paint(pen) { for (;;) pen.beginPath(); }", "Does its loop ever end?"],
  ])("explains a paint that %s", async (_, source, words) => {
    save(source);
    await message().toContain(words);
  });

  it("shows a syntax error, and recovers once it is fixed", async () => {
    save("export function paint( {");
    await page.locator("vite-error-overlay").waitFor({ state: "attached", ...PATIENTLY });
    await page.reload();
    await message().toContain("Fix it and save");
    save(SOLUTION);
    await expectDrawing({ colours: expect.arrayContaining([ORANGE, BLUE]) });
  });
});
