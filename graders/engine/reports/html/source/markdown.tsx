import { Lexer, type MarkedToken, type Token, type Tokens } from "marked";
import type { ComponentChildren, JSX } from "preact";
import { visibleText } from "../../../model/safe-text.js";

const SAFE_LINK = /^(https?:\/\/|mailto:)/i;

/** Anything nested deeper is shown as it was typed. */
const MOST_LEVELS = 20;

function all(tokens: readonly Token[] = [], level: number = 0): ComponentChildren[] {
  return (tokens as MarkedToken[]).map((token) =>
    level < MOST_LEVELS ? elementOf(token, level + 1) : token.raw,
  );
}

function Table({ header, rows }: Tokens.Table): JSX.Element {
  return (
    <table>
      <tr>
        {header.map(({ tokens }) => (
          <th>{all(tokens)}</th>
        ))}
      </tr>
      {rows.map((cells) => (
        <tr>
          {cells.map(({ tokens }) => (
            <td>{all(tokens)}</td>
          ))}
        </tr>
      ))}
    </table>
  );
}

function elementOf(token: MarkedToken, level: number): ComponentChildren {
  switch (token.type) {
    case "space":
    case "def":
      return undefined;
    case "paragraph":
      return <p>{all(token.tokens, level)}</p>;
    case "heading":
      return (
        <p>
          <strong>{all(token.tokens, level)}</strong>
        </p>
      );
    case "blockquote":
      return <blockquote>{all(token.tokens, level)}</blockquote>;
    case "list":
      return token.ordered ? (
        <ol start={token.start || 1}>{all(token.items, level)}</ol>
      ) : (
        <ul>{all(token.items, level)}</ul>
      );
    case "list_item":
      return <li>{all(token.tokens, level)}</li>;
    case "table":
      return <Table {...token} />;
    case "code":
      return <pre tabIndex={0}>{token.text}</pre>;
    case "codespan":
      return <code>{token.text}</code>;
    case "strong":
    case "em":
    case "del": {
      const Element = token.type;
      return <Element>{all(token.tokens, level)}</Element>;
    }
    case "br":
      return <br />;
    case "hr":
      return <hr />;
    case "link":
      if (!SAFE_LINK.test(token.href)) return token.raw;
      return (
        <a href={token.href} target="_blank" rel="noreferrer">
          {all(token.tokens, level)}
        </a>
      );
    case "text":
      return token.tokens ? all(token.tokens, level) : token.text;
    case "escape":
      return token.text;
    default:
      // HTML stays text, as `Array<number>` must. So does an image, since a page loads nothing.
      return token.raw;
  }
}

/** Well above any comment. The reader's time grows with the square of the length for some texts. */
const MOST_CHARACTERS = 5000;

function contentOf(text: string): ComponentChildren {
  try {
    if (text.length <= MOST_CHARACTERS) return all(Lexer.lex(text, { gfm: true, breaks: true }));
  } catch (error) {
    // The reader overflows its stack on quotes that nest thousands deep.
    if (!(error instanceof RangeError)) throw error;
  }
  return <p class="words">{text}</p>;
}

/** Builds elements and never markup, so nothing that is typed can become an element of its own. */
export function Markdown({ text }: { text: string }): JSX.Element {
  return <div class="markdown">{contentOf(visibleText(text.replaceAll("\r\n", "\n")))}</div>;
}
