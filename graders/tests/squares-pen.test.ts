import fc from "fast-check";
import type { Browser, Page } from "playwright-core";
import { afterAll, beforeAll, describe, expect, it } from "vitest";
import { paint } from "../../reference/nested-squares/src/squares.js";
import colourNames from "../../student-template/nested-squares/tests/pre/support/colour-names.json";
import { RecordingPen, type Line } from "../../student-template/nested-squares/tests/pre/support/pen.js";
import { launchBrowser } from "./support/browser.js";

/** A method with its arguments, or a property with its new value. */
type Step = [member: string, ...values: (string | number)[]];

const SIZE = 64;

/** Gives what the two properties read as after each step. It also runs in the browser. */
function perform(pen, steps: Step[]): string[] {
  return steps.map(([member, ...values]) => {
    if (typeof pen[member] === "function") pen[member](...values);
    else pen[member] = values[0];
    return `${pen.strokeStyle} ${pen.lineWidth}`;
  });
}

/** Runs in the browser. Paints the steps on one canvas and the recorded lines on another, and compares them. */
function compare({ steps, lines, size }: { steps: Step[]; lines: Line[]; size: number }) {
  const scale = 4;
  const edge = size * scale;
  const pixelsOf = (each: Step[]) => {
    const context = new OffscreenCanvas(edge, edge).getContext("2d", { willReadFrequently: true })!;
    context.scale(scale, scale);
    context.lineJoin = "bevel";
    const readings = perform(context, each);
    // The look of corners is not graded.
    for (const [member, x, y] of steps) if (member.endsWith("To")) context.clearRect(+x - 3, +y - 3, 6, 6);
    return { readings, pixels: new Uint32Array(context.getImageData(0, 0, edge, edge).data.buffer) };
  };
  const real = pixelsOf(steps);
  const replay = pixelsOf(
    lines.flatMap(({ from, to, colour, width }): Step[] => [
      ["beginPath"],
      ["strokeStyle", colour],
      ["lineWidth", width],
      ["moveTo", from.x, from.y],
      ["lineTo", to.x, to.y],
      ["stroke"],
    ]),
  );
  // The rim of a line is blended, so only a pixel that is like its neighbours is compared.
  const around = [1, edge - 1, edge, edge + 1].flatMap((offset) => [offset, -offset]);
  const isSolid = (pixels: Uint32Array, at: number) =>
    around.every((offset) => pixels[at + offset] === pixels[at]);
  const differs = (pixel: number, at: number) =>
    pixel !== replay.pixels[at] && isSolid(real.pixels, at) && isSolid(replay.pixels, at);
  return {
    readings: real.readings,
    differing: real.pixels.filter(differs).length,
    colours: new Set(real.pixels.filter((pixel, at) => pixel !== 0 && isSolid(real.pixels, at))).size,
  };
}

let browser: Browser;
let page: Page;

beforeAll(async () => {
  browser = await launchBrowser();
  page = await browser.newPage();
  await page.addScriptTag({ content: String(perform) });
});

afterAll(() => browser?.close());

/** Gives the number of colours in the picture. */
async function expectAgreement(steps: Step[]): Promise<number> {
  let readings: string[] = [];
  const lines = RecordingPen.record((pen) => (readings = perform(pen, steps)));
  const canvas = await page.evaluate(compare, { steps, lines, size: SIZE });
  expect(canvas).toMatchObject({ readings, differing: 0 });
  return canvas.colours;
}

function referenceSteps(): Step[] {
  const steps: Step[] = [];
  const pen = new Proxy(new RecordingPen(), {
    get:
      (_, member: string) =>
      (...values: number[]) =>
        steps.push([member, ...values]),
    set: (_, member: string, value) => steps.push([member, value]) > 0,
  });
  paint(pen, SIZE, SIZE);
  return steps;
}

/** Each square starts with moveTo, and no path is ever begun. */
function withoutBeginPath(steps: Step[]): Step[] {
  return steps.flatMap(([member, ...values], index): Step[] =>
    member === "beginPath" ? [] : [[steps[index - 1]?.[0] === "beginPath" ? "moveTo" : member, ...values]],
  );
}

/** Chromium may forget such a point, where the HTML standard and our pen go on from it. */
function closesLonePoint(steps: Step[]): boolean {
  const points = new Set<string>();
  return steps.some(([member, ...values]) => {
    if (member === "beginPath") points.clear();
    if (member.endsWith("To") && values.every(Number.isFinite)) points.add(values.join());
    return member === "closePath" && points.size === 1;
  });
}

describe("the recording pen and a real canvas", () => {
  it("agree on the reference's drawing", async () => {
    expect(await expectAgreement(referenceSteps())).toBe(2);
  });

  it("agree that a forgotten beginPath leaves every square in the last colour", async () => {
    expect(await expectAgreement(withoutBeginPath(referenceSteps()))).toBe(1);
  });

  it("would be seen to differ if the pen did not repaint the path", async () => {
    const lines = RecordingPen.record((pen) => paint(pen, SIZE, SIZE));
    const steps = withoutBeginPath(referenceSteps());
    expect((await page.evaluate(compare, { steps, lines, size: SIZE })).differing).toBeGreaterThan(100);
  });

  it("agree on which colours are valid, and on how they read back", async () => {
    const colours = [
      ...Object.keys(colourNames),
      ...["ORANGE", " Blue ", "#00F", "#FFA500", "#00ff", "#ffa500ff", "#0000"],
      ...["rgb(255, 165, 0)", "rgb(0 0 100%)", "rgba(0,0,255,1)", "rgb(300, -4, 0 )", "rgba(0, 0, 255, 0.5)"],
      ...["hsl(240, 100%, 50%)", "hsl(38.8deg 100% 50%)", "hsl(-100 40% 30% / 25%)"],
      ...[
        "",
        "ornage",
        "dark blue",
        "ffa500",
        "#ffa50",
        "#ggg",
        "rgb(1, 2)",
        "rgb(a, b, c)",
        "constructor",
        7,
      ],
    ];
    await expectAgreement(colours.map((colour) => ["strokeStyle", colour]));
  });

  it("agree on any series of calls", async () => {
    const coordinate = fc.oneof(
      { arbitrary: fc.constantFrom(8, 24, 40, 56), weight: 12 },
      fc.constantFrom(NaN, Infinity),
    );
    const call = (member: string, weight: number, ...values: fc.Arbitrary<string | number>[]) => ({
      arbitrary: fc.tuple(fc.constant(member), ...values),
      weight,
    });
    const step = fc.oneof(
      call("beginPath", 1),
      call("moveTo", 2, coordinate, coordinate),
      call("lineTo", 7, coordinate, coordinate),
      call("closePath", 2),
      call("stroke", 3),
      call("strokeStyle", 3, fc.constantFrom("orange", "#00f", "red", "bleu", "transparent")),
      call("lineWidth", 2, fc.constantFrom(1, 2, 4, 0, -2, NaN, Infinity)),
    );
    const series = fc.array(step, { minLength: 8, maxLength: 30, size: "max" });
    const agree = async (steps: Step[]) => {
      fc.pre(!closesLonePoint(steps));
      await expectAgreement(steps);
    };
    await fc.assert(fc.asyncProperty(series, agree), { seed: 1211, numRuns: 60 });
  });
});
