import { lexer, parser } from "marked";
import { parse, type DefaultTreeAdapterTypes as Html } from "parse5";
import { isScript } from "../model/languages.js";
import { decodeText } from "../system/decode-text.js";

const IMPORT = /\b(?:from|import|URL)\s*\(?\s*["'](\.[^"'?\n]+)/g;
const ASSIGNED_ADDRESS = /\b(?:src|href)\s*=\s*["']([^"'\n]+)/g;
const STYLE_LINK = /(?:\burl\(|@import\b)\s*["']?([^"'()\n]+)/g;

function find(text: string, ...patterns: RegExp[]): string[] {
  return patterns.flatMap((pattern) => [...text.matchAll(pattern)].map((match) => match[1] ?? ""));
}

function linksInAttribute({ name, value }: { name: string; value: string }): string[] {
  if (name === "style") return find(value, STYLE_LINK);
  if (name.endsWith("srcset")) return find(value, /(?:^|,)\s*(\S*[^\s,])/g);
  return /(^|-)(src|href|poster)$|^data$/.test(name) ? [value.trim()] : [];
}

function linksInHtml(node: Html.Node, parentName?: string): string[] {
  if ("value" in node && parentName === "style") return find(node.value, STYLE_LINK);
  if ("value" in node && parentName === "script") return find(node.value, IMPORT, ASSIGNED_ADDRESS);
  const children = "content" in node ? [node.content] : "childNodes" in node ? node.childNodes : [];
  return [
    ...("attrs" in node ? node.attrs.flatMap(linksInAttribute) : []),
    ...children.flatMap((child) => linksInHtml(child, node.nodeName)),
  ];
}

function linksInPage(html: string): string[] {
  return linksInHtml(parse(html, { scriptingEnabled: false }));
}

function linksInMarkdown(text: string): string[] {
  // marked knows no footnotes, and would take "[^1]: Optional." for the definition of a link.
  const tokens = lexer(text.replaceAll("[^", "\\[^"));
  return [...linksInPage(parser(tokens)), ...Object.values(tokens.links).map(({ href }) => href)];
}

/** The addresses that a handout, a page, a style sheet or a module refers to. */
export function linksIn(name: string, content: Buffer): string[] {
  if (!/\.(md|html|css)$/.test(name) && !isScript(name)) return [];
  const { text } = decodeText(content);
  if (name.endsWith(".md")) return linksInMarkdown(text);
  if (name.endsWith(".html")) return linksInPage(text);
  return find(text, name.endsWith(".css") ? STYLE_LINK : IMPORT);
}
