import { createHash } from "node:crypto";
import type { VNode } from "preact";
import { renderToString } from "preact-render-to-string";
import { printableMarkup } from "../../model/safe-text.js";
import { BASE_STYLES } from "./styles/base.js";

function hashOf(source: string): string {
  return `'sha256-${createHash("sha256").update(source).digest("base64")}'`;
}

interface PageParts {
  title: string;
  /** Styles and script are ours, never users' text. */
  styles: string;
  script?: string;
  /** Lets the page load scripts and data from the server that it came from. */
  isServed?: boolean;
  body: VNode;
}

/** A whole page. Unless it is served, it loads nothing and runs only `script`. */
export function page(parts: PageParts): string {
  const { title, script, body } = parts;
  const styles = BASE_STYLES + parts.styles;
  const policy = [
    "default-src 'none'",
    `style-src ${hashOf(styles)}`,
    ...(script ? [`script-src ${hashOf(script)}`] : []),
    ...(parts.isServed ? ["script-src 'self'", "connect-src 'self'"] : []),
    "img-src data:",
    "base-uri 'none'",
    "form-action 'none'",
  ];
  return `<!doctype html>
<html lang="en">
<head>
<meta charset="utf-8">
<meta http-equiv="Content-Security-Policy" content="${policy.join("; ")}">
<meta name="viewport" content="width=device-width, initial-scale=1">
${printableMarkup(renderToString(<title>{title}</title>))}
<style>${styles}</style>
</head>
<body>
${printableMarkup(renderToString(body))}
${script ? `<script>${script}</script>\n` : ""}</body>
</html>
`;
}
