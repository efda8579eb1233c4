import type { Item } from "./item.js";
import { shortHash } from "./short-hash.js";

/**
 * An id depends on nothing but the criterion's id and the item itself, so adding or moving other items changes none.
 * It is made from `identity`, where the name could be reworded. An item that has an id keeps it.
 */
export function withIds(criterion: string, drafts: readonly (Item & { identity?: string })[]): Item[] {
  const repeats = new Map<string, number>();
  return drafts.map(({ identity, id: known, ...item }) => {
    const id = `${criterion}/${shortHash(identity ?? item.name)}`;
    const repeat = (repeats.get(id) ?? 0) + 1;
    repeats.set(id, repeat);
    return { id: known ?? (repeat > 1 ? `${id}-${repeat}` : id), ...item };
  });
}
