import type { Item } from "../model/item.js";

/** The item of a static check that could not be made. The result asks for a review. */
export function notInspected(name: string): Item {
  return { name, status: "blocked", reason: "The compiler could not get through your code." };
}
