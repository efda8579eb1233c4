import { createRoot } from "react-dom/client";
import { ShoppingList } from "./ShoppingList";

createRoot(document.getElementById("root")!).render(<ShoppingList />);
