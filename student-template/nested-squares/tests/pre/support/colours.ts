// Reads a colour as a canvas does: by name, in hex, or with rgb() or hsl().
import colourNames from "./colour-names.json";

const NAMED = new Map(Object.entries(colourNames));
const HEX = /^#([0-9a-f]{3,4}|[0-9a-f]{6}|[0-9a-f]{8})$/;
const FUNCTION = /^(rgb|hsl)a?\((.*)\)$/;
const AMOUNT = /^[+-]?\d*\.?\d+(%|deg)?$/;

/** From 0 to 1, where `whole` is what 100% stands for. */
function share(amount: string, whole: number): number {
  return Math.min(1, Math.max(0, parseFloat(amount) / (amount.endsWith("%") ? 100 : whole)));
}

function fromHex(digits: string): number[] {
  const pairs = digits.length <= 4 ? [...digits].map((digit) => digit + digit) : digits.split(/(?=(?:..)+$)/);
  return pairs.map((pair) => parseInt(pair, 16) / 255);
}

function fromHsl(hue: number, saturation: number, lightness: number): number[] {
  const reach = saturation * Math.min(lightness, 1 - lightness);
  return [0, 8, 4].map((offset) => {
    const hour = (((offset + hue / 30) % 12) + 12) % 12;
    return lightness - reach * Math.max(-1, Math.min(hour - 3, 9 - hour, 1));
  });
}

/** Red, green, blue and perhaps opacity, each from 0 to 1. */
function channelsOf(text: string): number[] | undefined {
  if (HEX.test(text)) return fromHex(text.slice(1));
  const [, model, inside = ""] = FUNCTION.exec(text) ?? [];
  const amounts = inside.trim().split(/\s*[,/]\s*|\s+/);
  if (amounts.length < 3 || amounts.length > 4 || !amounts.every((each) => AMOUNT.test(each)))
    return undefined;
  const [first, second, third, opacity = "1"] = amounts;
  const solid =
    model === "rgb"
      ? [first, second, third].map((amount) => share(amount, 255))
      : fromHsl(parseFloat(first), share(second, 100), share(third, 100));
  return [...solid, share(opacity, 1)];
}

/** The colour as `strokeStyle` gives it back, such as "#ff0000" for "Red", or undefined if it is none. */
export function readColour(value: unknown): string | undefined {
  const text = String(value).trim().toLowerCase();
  const channels = channelsOf(text);
  if (!channels) return NAMED.get(text);
  const bytes = channels.slice(0, 3).map((channel) => Math.round(channel * 255));
  const opacity = channels[3] ?? 1;
  if (opacity < 1) return `rgba(${bytes.join(", ")}, ${Number(opacity.toFixed(3))})`;
  return `#${bytes.map((byte) => byte.toString(16).padStart(2, "0")).join("")}`;
}

export function isInvisible(colour: string): boolean {
  return colour.endsWith(", 0)");
}

export function nameOf(colour: string): string {
  return [...NAMED].find(([, value]) => value === colour)?.[0] ?? colour;
}
