import path from "node:path";
import { pathToFileURL } from "node:url";
import type { Browser, BrowserContextOptions, Page } from "playwright-core";
import { afterAll, afterEach, beforeAll, describe, expect, it } from "vitest";
import { ClassTally, staffPagePath, type Overview } from "../engine/model/overview.js";
import type { Result } from "../engine/model/result.js";
import { studentView } from "../engine/model/student-view.js";
import { HOSTILE_PIECES, poisoned, poisonedOverview } from "../engine/reports/hostile.fixture.js";
import { overviewPage } from "../engine/reports/html/overview-page.js";
import { feedbackPage, staffPage } from "../engine/reports/html/class-pages.js";
import {
  criterion,
  failed,
  graded,
  MIXED,
  picture,
  SECRET,
  UNSCORED,
} from "../engine/reports/results.fixture.js";
import { launchBrowser } from "./support/browser.js";
import { scratch } from "./support/shipshape.js";

const ODD_ID = "a b#1%é";
const CLASS: Result[] = [
  { ...MIXED, student: "index", name: "Plaçeholder Ñame", score: 9 },
  { ...MIXED, student: ODD_ID, score: 10 },
  { ...MIXED, student: "student10", score: 0 },
  { ...MIXED, student: "student9", score: 38.5 },
  { ...UNSCORED[0], student: "held" },
];

function overviewOf(results: Result[]): Overview {
  const tally = new ClassTally();
  for (const result of results) tally.add(result);
  const range = { file: "src/Queue.ts", firstLine: 1, lastLine: 2 };
  return {
    title: "A queue",
    maxScore: 40,
    tally,
    similarPairs: [
      {
        left: "student9",
        right: "student10",
        similarity: 0.9,
        alike: [],
        passages: [{ left: range, right: range }],
      },
    ],
    sources: new Map(
      ["student9", "student10"].map((id) => [id, { "src/Queue.ts": `// top\nlet ${id}Items;\n` }]),
    ),
    template: { "src/Queue.ts": "// top\n" },
    strays: [{ path: "notes.pdf", reason: "It has no student's id." }],
    warnings: [],
  };
}

const HOSTILE = HOSTILE_PIECES.join("");
const SCRIPTED = picture("Yours", `<script>top.document.title = "owned"</script><image href="missing.png"/>`);
const FOLDER = scratch({
  "feedback.html": feedbackPage(studentView(MIXED)),
  "index.html": overviewPage(overviewOf(CLASS)),
  ...Object.fromEntries(CLASS.map((result) => [staffPagePath(result.student), staffPage(result)])),
  "hostile-staff.html": staffPage(poisoned(HOSTILE)[0]),
  "hostile-overview.html": overviewPage(poisonedOverview(HOSTILE)),
  "picture.html": staffPage(
    graded([criterion("A", 1, [failed("draws", { evidence: { pictures: [SCRIPTED] } })])]),
  ),
  "large.html": overviewPage(
    overviewOf(
      Array.from({ length: 3000 }, (_, index) => ({ ...MIXED, student: `s${index}`, score: index / 100 })),
    ),
  ),
});

let browser: Browser;
/** What a page logged, threw or fetched. A breach of its content security policy is logged. */
let incidents: string[] = [];

beforeAll(async () => {
  browser = await launchBrowser();
});
afterAll(() => browser.close());
afterEach(async () => {
  await Promise.all(browser.contexts().map((context) => context.close()));
  const seen = incidents;
  incidents = [];
  expect(seen).toEqual([]);
});

async function open(file: string, options: BrowserContextOptions = {}): Promise<Page> {
  const page = await browser.newPage({ offline: true, ...options });
  // Tests run on machines that may be busy.
  page.setDefaultTimeout(120_000);
  page.on("console", (message) => incidents.push(message.text()));
  page.on("pageerror", (error) => incidents.push(error.message));
  page.on("request", (request) => request.isNavigationRequest() || incidents.push(request.url()));
  await page.goto(pathToFileURL(path.join(FOLDER, file)).href);
  return page;
}

const listed = (page: Page) =>
  page.locator("#students tbody tr:not([hidden]) td:first-child").allTextContents();
const background = (page: Page) => page.evaluate("getComputedStyle(document.body).backgroundColor");

describe("the feedback page", () => {
  it("shows the score, each reason, the student's line, and the penalty apart", async () => {
    const page = await open("feedback.html");
    const text = await page.innerText("body");
    for (const words of [
      "Score: 17 / 40",
      "First in, first out.",
      "lines 4, 7-9",
      "Files graded",
      "12,345 more",
    ]) {
      expect(text).toContain(words);
    }
    expect(await page.innerText(".totals")).toMatch(/2 days late.*\t-5/);
    expect(await page.innerText("#fix-2 mark")).toContain("this.items.pop()");
    expect(await page.locator(".grid mark").allTextContents()).toEqual(["·", "↵"]);
    expect(await page.content()).not.toContain(SECRET);

    const [left, right] = await Promise.all(
      (await page.locator("img").all()).map((image) => image.boundingBox()),
    );
    expect([right?.y, right!.x > left!.x, left!.height > 100]).toEqual([left?.y, true, true]);

    await page.keyboard.press("Tab");
    await page.keyboard.press("Enter");
    expect(page.url()).toMatch(/#fix-1$/);
  });

  it("lets no script run, even one that got into the page", async () => {
    const page = await open("picture.html");
    await page.evaluate(
      `document.body.append(Object.assign(document.createElement("script"), { text: "document.title = 'owned'" }))`,
    );
    expect(await page.title()).toBe("A queue · student01");
    await expect.poll(() => incidents).toEqual([expect.stringContaining("Content Security Policy")]);
    incidents = [];
  });
});

describe("the overview", () => {
  it("starts with who needs a look, and shows similar code side by side as a lead", async () => {
    const page = await open("index.html");
    expect(await page.locator("section").first().innerText()).toMatch(
      /^Needs a look.*held.*two src folders.*student9.*student10.*90% alike.*notes\.pdf/s,
    );
    expect(await page.innerText("#pass-rates")).toMatch(
      /Taking: takes the oldest first nearly everyone fails\s+0%/,
    );
    expect(await page.innerText("#same-failures summary")).toMatch(/^4\s.*and 5 more/s);
    await page.click("#similar summary");
    expect(await page.innerText("#similar")).toMatch(
      /not proof of copying.*let student9Items;.*let student10Items;/s,
    );
    expect(await page.locator("#similar mark").allTextContents()).toEqual([
      "let student9Items;",
      "let student10Items;",
    ]);
  });

  it("lists the worst pass rates first, and sorts them in other ways", async () => {
    const page = await open("index.html");
    const rates = async () =>
      (await page.locator("#rates summary .rate").allTextContents()).flatMap((text) =>
        text === "–" ? [] : parseInt(text),
      );
    const worstFirst = await rates();
    expect([worstFirst[0], worstFirst.at(-1)]).toEqual([0, 100]);
    await page.getByRole("button", { name: "Pass rate" }).press("Enter");
    expect(await rates()).toEqual(worstFirst.toSorted((a, b) => b - a));
    await page.getByRole("button", { name: "Rubric order" }).press("Enter");
    const titles = await page.locator("#rates summary .grow").allTextContents();
    expect(titles).toEqual(MIXED.criteria.map(({ title }) => expect.stringContaining(title)));
  });

  it("has the same sort and search after a visit to a student", async () => {
    const page = await open("index.html");
    await page.getByRole("button", { name: "Score", exact: true }).click();
    await page.fill("#search", "student");
    for (const leave of [() => page.goBack(), () => page.click("text=Class overview")]) {
      await page.click("#students >> text=student9");
      await page.waitForURL(/students/);
      await leave();
      await page.waitForSelector("#search");
      expect([await listed(page), await page.inputValue("#search")]).toEqual([
        ["student10", "student9"],
        "student",
      ]);
    }
  });

  it("sorts, searches and opens a staff report by keyboard alone", async () => {
    const page = await open("index.html");
    const sortBy = (name: string) => page.getByRole("button", { name, exact: true }).press("Enter");
    await sortBy("Score");
    expect(await listed(page)).toEqual(["student10", "index", ODD_ID, "student9", "held"]);
    await sortBy("Score");
    expect(await listed(page)).toEqual(["student9", ODD_ID, "index", "student10", "held"]);
    await sortBy("Student");
    expect(await listed(page)).toEqual([ODD_ID, "held", "index", "student9", "student10"]);

    await page.getByRole("searchbox").fill("name PLACE");
    expect([await listed(page), await page.innerText("#shown")]).toEqual([["index"], "1 of 5 shown"]);

    for (const student of ["index", ODD_ID]) {
      await page.getByRole("searchbox").fill("");
      await page.locator("#students").getByRole("link", { name: student }).press("Enter");
      await page.waitForURL(/students/);
      expect(await page.innerText(".byline")).toContain(student);
      expect(await page.innerText("main")).toContain(SECRET);
      await page.getByRole("link", { name: "Class overview" }).press("Enter");
      await page.waitForSelector("#students");
    }
  });

  it("sorts and searches 3,000 students", async () => {
    const page = await open("large.html");
    await page.locator("th.figure button").first().dblclick();
    await page.fill("#search", "s299");
    expect((await listed(page)).slice(0, 2)).toEqual(["s2999", "s2998"]);
    expect(await page.innerText("#shown")).toBe("11 of 3000 shown");
  });

  it("lists everyone when scripts are off", async () => {
    const page = await open("index.html", { javaScriptEnabled: false });
    expect([(await listed(page)).length, await page.isVisible("#search")]).toEqual([5, false]);
  });
});

it.each(["feedback.html", "index.html"])("%s is dark on a dark screen and light on paper", async (file) => {
  const page = await open(file, { colorScheme: "dark" });
  expect(await background(page)).toBe("rgb(16, 20, 27)");
  await page.emulateMedia({ media: "print" });
  expect(await background(page)).toBe("rgb(255, 255, 255)");
});

it.each(["hostile-staff.html", "hostile-overview.html"])(
  "%s shows its text as text, and fits a phone",
  async (file) => {
    const page = await open(file, { viewport: { width: 320, height: 640 } });
    await page.evaluate("document.querySelectorAll('details').forEach((each) => (each.open = true))");
    expect(await page.innerText("h1")).toContain(HOSTILE_PIECES.slice(0, 3).join(""));
    expect(await page.evaluate("document.documentElement.scrollWidth")).toBe(320);
  },
);
