import { existsSync, readdirSync, readFileSync } from "node:fs";
import path from "node:path";
import { marked, type Token } from "marked";
import { ROOT } from "./shipshape.js";

/** The manual's pages, as paths from the root with forward slashes. */
export const PAGES = [
  ...readdirSync(ROOT),
  ...readdirSync(path.join(ROOT, "docs"), { recursive: true, encoding: "utf8" }).map(
    (name) => `docs/${name.replaceAll("\\", "/")}`,
  ),
]
  .filter((page) => page.endsWith(".md"))
  .sort();

function tokensOf(page: string): Token[] {
  const tokens: Token[] = [];
  const text = readFileSync(path.resolve(ROOT, page), "utf8");
  void marked.walkTokens(marked.lexer(text), (token) => void tokens.push(token));
  return tokens;
}

export function blocksOf(page: string, language: string): string[] {
  return tokensOf(page).flatMap((token) =>
    token.type === "code" && token.lang === language ? [token.text] : [],
  );
}

/** The blocks between a heading and the next one of its level or above. */
export function blocksUnder(page: string, heading: string, language: string): string[] {
  const tokens = tokensOf(page);
  const start = tokens.findIndex((token) => token.type === "heading" && token.text === heading);
  const depth = (tokens[start] as { depth: number }).depth;
  const end = tokens.findIndex(
    (token, index) => index > start && token.type === "heading" && token.depth <= depth,
  );
  return tokens
    .slice(start, end < 0 ? undefined : end)
    .flatMap((token) => (token.type === "code" && token.lang === language ? [token.text] : []));
}

/** As GitHub makes them: a repeated heading gets a number. */
function anchorsOf(page: string): string[] {
  const slugs = tokensOf(page)
    .flatMap((token) => (token.type === "heading" ? [token.text as string] : []))
    .map((heading) =>
      heading
        .toLowerCase()
        .replace(/[^\p{L}\p{N} _-]/gu, "")
        .replaceAll(" ", "-"),
    );
  return slugs.map((slug, index) => {
    const earlier = slugs.slice(0, index).filter((other) => other === slug).length;
    return earlier === 0 ? slug : `${slug}-${earlier}`;
  });
}

/** The relative links and pictures of a page that lead to no file, or to no heading in it. */
export function brokenLinksOf(page: string): string[] {
  const from = path.resolve(ROOT, page);
  return tokensOf(page)
    .flatMap((token) => (token.type === "link" || token.type === "image" ? [token.href as string] : []))
    .filter((href) => !/^[a-z]+:/.test(href))
    .filter((href) => {
      const [file, anchor] = href.split("#").map(decodeURIComponent);
      const target = file ? path.resolve(path.dirname(from), file) : from;
      return !existsSync(target) || (anchor !== undefined && !anchorsOf(target).includes(anchor));
    });
}
