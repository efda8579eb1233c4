import { SaxesParser } from "saxes";

export interface XmlElement {
  name: string;
  attributes: Record<string, string>;
  text: string;
}

/** Every element in order. Throws unless the XML is well-formed. */
export function readXml(xml: string): XmlElement[] {
  const elements: XmlElement[] = [];
  const open: XmlElement[] = [];
  const parser = new SaxesParser();
  parser.on("opentag", ({ name, attributes }) => {
    open.push({ name, attributes: { ...attributes } as Record<string, string>, text: "" });
    elements.push(open.at(-1)!);
  });
  parser.on("text", (text) => open.length > 0 && (open.at(-1)!.text += text));
  parser.on("closetag", () => open.pop());
  parser.write(xml).close();
  return elements;
}

/** The workflow commands that GitHub's runner would find in a log. */
export function readCommands(log: string) {
  return log.split(/\r\n|\r|\n/).flatMap((line) => {
    const match = /^\s*::([^ :]*) ?(.*?)::(.*)$/s.exec(line);
    if (!match) return line.includes("##[") ? [{ level: "legacy", properties: {}, message: line }] : [];
    const pairs = match[2].split(",").map((pair) => pair.split(/=(.*)/s).slice(0, 2).map(decode));
    return [
      {
        level: match[1],
        properties: Object.fromEntries(pairs) as Record<string, string>,
        message: decode(match[3]),
      },
    ];
  });
}

function decode(text: string): string {
  return text.replace(/%(25|0D|0A|3A|2C)/g, decodeURIComponent);
}
