// The marking app, in Chromium, against the built command.
import { readFileSync } from "node:fs";
import { get } from "node:http";
import path from "node:path";
import type { Browser, BrowserContextOptions, Page } from "playwright-core";
import { afterAll, afterEach, beforeAll, beforeEach, describe, expect, it } from "vitest";
import { launchBrowser } from "./support/browser.js";
import { inProcess } from "./support/in-process.js";
import { startReview, type Review } from "./support/review.js";
import { copyFolder, scratch, shipshape } from "./support/shipshape.js";
import { gradesIn, NO_NEGATIVES, RIGHT, tinyCourse } from "./support/tiny-class.js";

const MARKUP = "</script><img src=x onerror=alert(1)>";
const course = tinyCourse({
  "class/student01/src/double.ts": `${RIGHT}// By Student One ${MARKUP}\n`,
  "class/student02/src/double.ts": NO_NEGATIVES,
  "class/student03/src/double.ts": NO_NEGATIVES,
  "roster.csv": `id,name\nstudent01,Student One\nstudent02,${MARKUP}\nstudent03,Student Three\nstudent04,Student Four\n`,
});

let browser: Browser;
let out: string;
const servers: Review[] = [];
/** What a page threw, or fetched from another origin. */
const incidents: string[] = [];

beforeAll(async () => {
  const graded = await inProcess(
    ["batch", "class", "--roster", "roster.csv", "--out", "graded", "--jobs", "1"],
    { cwd: course },
  );
  expect(graded.code, graded.stderr).toBe(0);
  browser = await launchBrowser();
});
afterAll(() => browser.close());
beforeEach(() => copyFolder(path.join(course, "graded"), (out = scratch())));
afterEach(async () => {
  await Promise.all(browser.contexts().map((context) => context.close()));
  await Promise.all(servers.splice(0).map((server) => server.stop()));
  expect(incidents.splice(0)).toEqual([]);
});

async function serve(marker: string, ...options: string[]): Promise<Review> {
  servers.push(await startReview(out, "--as", marker, ...options));
  return servers.at(-1)!;
}

async function open({ address }: Review, options: BrowserContextOptions = {}): Promise<Page> {
  const page = await browser.newPage({ viewport: { width: 1280, height: 720 }, ...options });
  page.setDefaultTimeout(120_000);
  page.on("pageerror", (error) => incidents.push(error.message));
  page.on(
    "request",
    (request) => request.url().startsWith(new URL(address).origin) || incidents.push(request.url()),
  );
  await page.goto(address);
  await page.waitForSelector("#side");
  return page;
}

async function press(page: Page, ...keys: string[]): Promise<void> {
  for (const key of keys) await page.keyboard.press(key);
}

const shows = (page: Page, selector: string, text: string | RegExp) =>
  page.locator(selector, { hasText: text }).first().waitFor();

/** Types into the fields of the dialog that a key has opened, and saves. */
async function answer(page: Page, ...values: string[]): Promise<void> {
  await page.waitForSelector("dialog");
  for (const [index, value] of values.entries()) {
    if (index > 0) await press(page, "Tab");
    await (value.startsWith("Arrow") ? press(page, value) : page.keyboard.insertText(value));
  }
  await press(page, "Enter");
  await page.waitForSelector("dialog", { state: "detached" });
}

async function comment(page: Page, ...keys: string[]): Promise<void> {
  await press(page, ...keys, "c");
  await page.waitForSelector(".editor textarea:focus");
}

const scores = () => Object.values(gradesIn(out)).map(({ score }) => score);

it("marks a class by keyboard alone, and the grades and feedback follow", async () => {
  const server = await serve("marker1");
  const page = await open(server);
  await shows(page, "#pane", MARKUP);
  await comment(page, "j", "j");
  await page.keyboard.insertText(`Prefer **\`2 * n\`**. ${MARKUP}`);
  await press(page, "Control+Enter");
  await shows(page, ".note:not(.editor) strong", "2 * n");
  await press(page, "f", "C");
  await page.waitForSelector(".editor textarea:focus");
  await page.keyboard.insertText(" Thanks.");
  await press(page, "Control+Enter");
  await shows(page, ".note:not(.editor)", "Thanks.");
  await press(page, "d");
  await answer(page, "0.5", "No comment on the function");
  await shows(page, "#score", "9.5 / 10");

  await press(page, "n");
  await shows(page, ".who h2", MARKUP);
  await comment(page);
  await press(page, "ArrowDown", "Control+Enter");
  await shows(page, ".note:not(.editor)", "Prefer");
  // These are typed ahead of the server's answers.
  await press(page, "1", "n", "0", "u", "0", "r");
  await shows(page, "#finding-0", /-7351.*Expected.*-14702.*Actual.*14702/s);
  await shows(page, "#score", "8 / 10");
  await press(page, "o");
  await answer(page, "The handout is unclear", "ArrowDown");
  await shows(page, "#pane", "Machine: failed. marker1: passed.");

  await press(page, "ArrowRight", "s");
  await answer(page, "5", "Shown in person");
  await press(page, "n");
  await shows(page, "#deductions", "2 students");
  await page.getByRole("button", { name: "Edit" }).press("Enter");
  await answer(page, "1");
  await shows(page, "#markers", /marker1.*67%/s);

  expect(await server.stop()).toEqual({ code: 0, stdout: `${server.address}\n` });
  expect(scores()).toEqual(["9", "9", "10", "5"]);
  await page.setContent(readFileSync(path.join(out, "feedback/student01.html"), "utf8"));
  expect(await page.innerText(".advice")).toMatch(
    /-1\s+No comment on the function.*return n \+ n;\s+Prefer 2 \* n\. <\/script><img/s,
  );
  expect(await page.content()).not.toContain("marker1");
  expect(readFileSync(path.join(out, "staff/students/student01.html"), "utf8")).toContain("By Student One");
});

it("keeps its place and a draft over a reload, and says what a killed server did not save", async () => {
  const first = await serve("marker1");
  const page = await open(first, { colorScheme: "dark" });
  await press(page, "h", "/");
  await page.waitForSelector("#search:focus");
  await press(page, "Escape");
  for (let turn = 0; turn < 4 && !(await page.innerText("#pane")).includes("// By"); turn++) {
    const before = await page.innerText(".who h2");
    await press(page, "ArrowRight");
    await page.locator(".who h2", { hasNotText: before }).waitFor();
  }
  expect((await page.innerText("#app")) + page.url()).not.toMatch(/Student One|student0/);
  await press(page, "0");
  await shows(page, "#status", "Saved.");
  await comment(page);
  await page.keyboard.insertText("Half a thought");
  await page.reload();
  await shows(page, "#score", "10 / 10");
  expect(await page.inputValue(".editor textarea")).toBe("Half a thought");
  expect(
    await page.evaluate("[document.documentElement.scrollWidth, document.documentElement.scrollHeight]"),
  ).toEqual([1280, 720]);

  await first.stop("SIGKILL");
  await shows(page, ".outage", "The server is gone");
  await press(page, "Control+Enter");
  await shows(page, "#status", "Not saved.");
  const second = await serve("marker1", "--port", new URL(first.address).port);
  await shows(page, ".outage", "started again");
  await page.goto(second.address + new URL(page.url()).hash);
  await shows(page, "#score", "10 / 10");
  await press(page, "Control+Enter");
  await shows(page, ".note:not(.editor)", "Half a thought");
});

it("shows a conflict between two markers, and a mark whose code was replaced", async () => {
  const [one, two] = [
    await open(await serve("marker1", "--course", course)),
    await open(await serve("marker2")),
  ];
  await press(two, "M");
  await two.waitForSelector("dialog");
  await press(one, "0");
  await shows(one, "#score", "10 / 10");
  await answer(two, "1", "Untidy");
  await shows(one, ".conflict", /marker1.*marker2/s);
  await one.getByRole("button", { name: "Keep marker2's" }).click();
  await two.waitForSelector(".conflict", { state: "detached" });
  expect(await two.innerText("#score")).toBe("9 / 10");

  await press(one, "R");
  await one.setInputFiles("#field-folder", path.join(course, "class/student02"));
  await one.fill("#field-reason", "The wrong file was handed in");
  await press(one, "Enter");
  await shows(one, "#pane", "Math.abs");
  await shows(one, "#side", "The code has changed");
});

describe("the server", () => {
  function ask(address: string, route: string, headers = {}): Promise<number | undefined> {
    const { hostname, port } = new URL(address);
    return new Promise((resolve, reject) =>
      get({ hostname, port, path: route, headers }, (response) => resolve(response.resume().statusCode)).on(
        "error",
        reject,
      ),
    );
  }

  it("answers only with its token, for its own host, and from its routes", async () => {
    const { address } = await serve("marker1");
    const { search, port } = new URL(address);
    expect(address).toMatch(/^http:\/\/127\.0\.0\.1:\d+\/\?token=\w{32,}$/);
    const answers = await Promise.all([
      ask(address, `/api/class${search}`),
      ask(address, "/api/class"),
      ask(address, `/api/class${search}`, { Host: `example.org:${port}` }),
      ask(address, `/../rubric.json${search}`),
      ask(address, `/feedback${search}&student=../../rubric`),
    ]);
    expect(answers).toEqual([200, 401, 403, 404, 400]);
    const busy = await shipshape(["review", out, "--no-open", "--port", port]);
    expect([busy.code, busy.stdout, busy.stderr]).toEqual([
      2,
      "",
      expect.stringContaining("another program uses it"),
    ]);
  });
});
