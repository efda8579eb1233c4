// Turns the arguments of a console call into the text that a console shows.

const PLACEHOLDER = /%[sdifoOjc%]/g;
const COLOUR_CODE = new RegExp(`${String.fromCharCode(27)}\\[[0-9;]*m`, "g");

function inspect(value: unknown): string {
  if (typeof value === "string") return `'${value}'`;
  if (typeof value !== "object" || value === null || value instanceof Error) return String(value);
  if (!Array.isArray(value)) return `${value.constructor?.name ?? "Object"} { … }`;
  return `[ ${value.map((item) => (Array.isArray(item) ? "[ … ]" : inspect(item))).join(", ")} ]`;
}

function plain(value: unknown): string {
  return typeof value === "string" ? value : inspect(value);
}

function hasOwnWording(value: unknown): boolean {
  const { toString } = Object(value);
  return toString !== undefined && toString !== Object.prototype.toString && !Array.isArray(value);
}

function fill(placeholder: string, value: unknown): string {
  switch (placeholder) {
    case "%s":
      return hasOwnWording(value) ? String(value) : plain(value);
    case "%d":
      return String(Number(value));
    case "%i":
      return String(parseInt(String(value)));
    case "%f":
      return String(parseFloat(String(value)));
    case "%j":
      return String(JSON.stringify(value));
    case "%c":
      return "";
    default:
      return inspect(value);
  }
}

export function formatLikeConsole(args: unknown[]): string {
  const rest = args.slice(1);
  let first = args.length > 0 ? plain(args[0]) : "";
  if (typeof args[0] === "string" && rest.length > 0) {
    first = first.replace(PLACEHOLDER, (placeholder) => {
      if (placeholder === "%%") return "%";
      return rest.length > 0 ? fill(placeholder, rest.shift()) : placeholder;
    });
  }
  return [first, ...rest.map(plain)].join(" ").replace(COLOUR_CODE, "");
}
