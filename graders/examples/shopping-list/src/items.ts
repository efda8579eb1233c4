export interface Item {
  name: string;
  isBought: boolean;
}

/** A new list with the item at its end. A name that is blank or already there adds nothing. */
export function withItem(items: Item[], name: string): Item[] {
  const trimmed = name.trim();
  if (trimmed === "" || items.some((item) => item.name === trimmed)) return items;
  return [...items, { name: trimmed, isBought: false }];
}

/** A new list in which the named item is bought if it was not, and the reverse. */
export function toggled(items: Item[], name: string): Item[] {
  return items.map((item) => (item.name === name ? { name, isBought: !item.isBought } : item));
}
