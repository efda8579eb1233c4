// Test files import this file first, so that it also hears code that keeps console.error in a variable.
const print = console.error;
let heard: unknown[][] | null = null;

console.error = (...values: unknown[]) => {
  heard?.push(values);
  print(...values);
};

/** The arguments of each call to console.error that `action` makes. */
export function errorCalls(action: () => unknown): unknown[][] {
  heard = [];
  try {
    action();
    return heard;
  } finally {
    heard = null;
  }
}

/** Whether a console would show nothing but white space. It fills in %s, and takes %c as a style. */
function isBlank(values: unknown[]): boolean {
  const [first = "", ...rest] = values.map((value) => (typeof value === "string" ? value : "something"));
  const filledIn = first.replace(/%[sc]/g, (marker) => {
    const value = rest.shift();
    if (value === undefined) return marker;
    return marker === "%s" ? value : "";
  });
  return (filledIn + rest.join("")).trim() === "";
}

/** Whether `action` calls console.error with some text. */
export function reportsError(action: () => unknown): boolean {
  return errorCalls(action).some((values) => !isBlank(values));
}
