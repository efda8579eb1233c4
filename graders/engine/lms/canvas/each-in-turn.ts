import { RequestFailed } from "./connection.js";

/** After this many in a row, the network or Canvas is taken to be down. */
const MOST_UNANSWERED = 3;

export interface Failure<Item> {
  item: Item;
  error: RequestFailed;
}

/** One at a time, as Canvas's rate limit asks. A request that fails costs only its own item. */
export async function eachInTurn<Item>(
  items: readonly Item[],
  progress: (done: number, total: number) => void,
  work: (item: Item) => Promise<void>,
): Promise<Failure<Item>[]> {
  const failures: Failure<Item>[] = [];
  let unanswered = 0;
  progress(0, items.length);
  for (const [index, item] of items.entries()) {
    try {
      if (unanswered >= MOST_UNANSWERED)
        throw new RequestFailed("Not tried, since Canvas had stopped answering");
      await work(item);
      unanswered = 0;
    } catch (error) {
      if (!(error instanceof RequestFailed)) throw error;
      unanswered = error.status === undefined || error.status === 429 ? unanswered + 1 : 0;
      failures.push({ item, error });
    }
    progress(index + 1, items.length);
  }
  return failures;
}
