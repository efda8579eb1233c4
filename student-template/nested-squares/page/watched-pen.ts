import type { Pen } from "../src/Pen.js";

const PATIENCE_MILLISECONDS = 2000;

export class EndlessPaint extends Error {
  constructor() {
    super("paint was still drawing after two seconds, so the page stopped it. Does its loop ever end?");
  }
}

/** Passes everything on to a real canvas, but stops a drawing that would freeze the page. */
export function watchedPen(context: CanvasRenderingContext2D): { pen: Pen; hasStroked(): boolean } {
  const deadline = performance.now() + PATIENCE_MILLISECONDS;
  let stroked = false;
  const pen = new Proxy(context, {
    get(_, member) {
      if (performance.now() > deadline) throw new EndlessPaint();
      stroked ||= member === "stroke";
      const value = Reflect.get(context, member);
      return typeof value === "function" ? value.bind(context) : value;
    },
    set: (_, member, value) => Reflect.set(context, member, value),
  });
  return { pen, hasStroked: () => stroked };
}
