// Shows your drawing in the browser. This folder is not graded, and you do not need to change it.
import { EndlessPaint, watchedPen } from "./watched-pen.js";

const canvas = document.querySelector("canvas")!;
const call = document.querySelector("#call")!;
const message = document.querySelector("#message")!;

// Loaded apart, so that the page can still explain a mistake in it. Vite reloads the page on each save.
const squares = import("../src/squares.js");

function explain(error: unknown): string {
  if (error instanceof EndlessPaint) return error.message;
  const text = String(error);
  if (text.endsWith("paint is not implemented")) {
    return "Nothing to show yet. Write paint in src/squares.ts and save the file: your drawing will appear here.";
  }
  console.error(error);
  return `Your code stopped with an error:\n${text}\nFix it and save. The browser's console (F12) shows the line.`;
}

/** Setting the size of a canvas wipes it, and makes its pen blank again. */
function blankContext(): CanvasRenderingContext2D {
  canvas.width = canvas.clientWidth * devicePixelRatio;
  canvas.height = canvas.clientHeight * devicePixelRatio;
  const context = canvas.getContext("2d")!;
  context.scale(devicePixelRatio, devicePixelRatio);
  return context;
}

async function repaint(): Promise<void> {
  const { clientWidth: width, clientHeight: height } = canvas;
  call.textContent = `paint(pen, ${width}, ${height})`;
  try {
    const { paint } = await squares;
    if (typeof paint !== "function")
      throw new Error("src/squares.ts does not export a function called paint");
    const { pen, hasStroked } = watchedPen(blankContext());
    paint(pen, width, height);
    message.textContent = hasStroked() ? "" : "paint drew nothing. A path shows only after pen.stroke().";
  } catch (error) {
    blankContext();
    message.textContent = explain(error);
  }
}

new ResizeObserver(repaint).observe(canvas);
