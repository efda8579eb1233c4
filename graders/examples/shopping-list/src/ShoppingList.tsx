import { useState } from "react";
import { toggled, withItem, type Item } from "./items";
import "./ShoppingList.css";

/** A box labelled "Item", an "Add" button, a checkbox for each item, and a status such as "2 left". */
export function ShoppingList() {
  const [items, setItems] = useState<Item[]>([]);
  const [name, setName] = useState("");

  function add() {
    setItems(withItem(items, name));
    setName("");
  }

  return (
    <main>
      <input aria-label="Item" value={name} onChange={(event) => setName(event.target.value)} />
      <button onClick={add}>Add</button>
      {items.map((item) => (
        <label key={item.name} className={item.isBought ? "bought" : ""}>
          <input
            type="checkbox"
            checked={item.isBought}
            onChange={() => setItems(toggled(items, item.name))}
          />
          {item.name}
        </label>
      ))}
      <p role="status">{items.filter((item) => !item.isBought).length} left</p>
    </main>
  );
}
