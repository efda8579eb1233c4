import { fireEvent, render, screen } from "@testing-library/react";
import { describe, expect, it } from "vitest";
import { ShoppingList } from "./ShoppingList";

function add(name: string) {
  fireEvent.change(screen.getByLabelText("Item"), { target: { value: name } });
  fireEvent.click(screen.getByText("Add"));
}

describe("ShoppingList", () => {
  it("empties the box after adding", () => {
    render(<ShoppingList />);
    add("milk");
    expect(screen.getByLabelText<HTMLInputElement>("Item").value).toBe("");
  });

  it("counts the items that are left", () => {
    render(<ShoppingList />);
    add("milk");
    add("eggs");
    fireEvent.click(screen.getByLabelText("milk"));
    expect(screen.getByRole("status").textContent).toBe("1 left");
  });
});
