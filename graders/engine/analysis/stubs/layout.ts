import type { ts } from "ts-morph";

const WIDTH = 110;

export function fits(line: string): boolean {
  return line.length <= WIDTH && !line.includes("\n");
}

/** Writes new code as Prettier would, at one depth, with the indentation and quotes of its file. */
export class Layout {
  private constructor(
    readonly indent: string,
    private readonly unit: string,
    private readonly quoteMark: string,
  ) {}

  static of({ text }: ts.SourceFile): Layout {
    const unit = /^([ \t]+)(?:[^\s*]|\*[\w[])/m.exec(text)?.[1] ?? "  ";
    return new Layout("", unit, /(?:from |\()(["'])/.exec(text)?.[1] ?? '"');
  }

  get inner(): Layout {
    return new Layout(this.indent + this.unit, this.unit, this.quoteMark);
  }

  string(text: string): string {
    const double = JSON.stringify(text);
    if (text.includes("'") && !text.includes('"')) return double;
    if (this.quoteMark === '"' && !text.includes('"')) return double;
    return `'${double.slice(1, -1).replaceAll('\\"', '"').replaceAll("'", "\\'")}'`;
  }

  /** Joins lines at this depth. As in every method here, the first line is not indented. */
  lines(lines: readonly string[]): string {
    return lines.join(`\n${this.indent}`);
  }

  block(content: string): string {
    return content === "" ? "{}" : `{\n${this.inner.indent}${content}\n${this.indent}}`;
  }

  /** The text between brackets when each item is on its own line. */
  broken(items: readonly string[]): string {
    const lines = items.map(
      (item) => `\n${this.inner.indent}${item}${item.startsWith("...") && item === items.at(-1) ? "" : ","}`,
    );
    return `${lines.join("")}\n${this.indent}`;
  }

  call(callee: string, values: readonly string[]): string {
    const flat = `${callee}(${values.join(", ")});`;
    return values.length === 0 || fits(this.indent + flat) ? flat : `${callee}(${this.broken(values)});`;
  }

  /** Writes line comments. Words that do not fit move to the next line, or to a new line before a list item. */
  comment(texts: readonly string[]): string {
    const lines = [...texts];
    for (let index = 0; index < lines.length; index++) {
      const line = lines[index] ?? "";
      const cut = line.lastIndexOf(" ", WIDTH - `${this.indent}// `.length);
      if (fits(`${this.indent}// ${line}`) || cut <= 0) continue;
      const next = lines[index + 1];
      const rest = line.slice(cut + 1);
      if (next !== undefined && /^[\w(`"']/.test(next))
        lines.splice(index, 2, line.slice(0, cut), `${rest} ${next}`);
      else lines.splice(index, 1, line.slice(0, cut), rest);
    }
    return this.lines(lines.map((line) => `// ${line}`.trimEnd()));
  }

  /** Joins the text that `write` gives for each node, and keeps the source's blank lines between them. */
  sequence<Node extends ts.Node>(nodes: readonly Node[], write: (node: Node) => string | undefined): string {
    let result = "";
    let isApart = false;
    for (const node of nodes) {
      isApart ||= /\n[ \t]*\n/.test(node.getFullText().slice(0, node.getLeadingTriviaWidth()));
      const text = write(node);
      if (!text) continue;
      result += result === "" ? text : `${isApart ? "\n" : ""}\n${this.indent}${text}`;
      isApart = false;
    }
    return result;
  }
}
