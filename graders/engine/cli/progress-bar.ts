import { SingleBar } from "cli-progress";

const PLAIN_LINES = 20;

function timeLeft(seconds: number): string {
  return seconds < 90 ? `${Math.ceil(seconds)} s` : `${Math.round(seconds / 60)} min`;
}

/** Progress with the time left, on standard error: a bar in a terminal, and a few plain lines in a log. */
export class ProgressBar {
  #bar: SingleBar | undefined;
  #started: number | undefined;

  constructor(private readonly activity: string) {}

  update(done: number, total: number): void {
    if (total === 0) return;
    this.#started ??= performance.now();
    const secondsEach = (performance.now() - this.#started) / 1000 / done;
    const left = done > 0 && done < total ? `, about ${timeLeft(secondsEach * (total - done))} left` : "";
    const figures = `${done} of ${total}${left}`;
    if (process.stderr.isTTY) this.#draw(done, total, figures);
    else if (done === total || done % Math.ceil(total / PLAIN_LINES) === 0) {
      console.error(`${this.activity}: ${figures}`);
    }
  }

  stop(): void {
    this.#bar?.stop();
    this.#bar = undefined;
  }

  #draw(done: number, total: number, figures: string): void {
    if (!this.#bar) {
      // Without `linewrap` the bar switches the terminal's wrapping off, and Ctrl+C would leave it so.
      const look = { format: `${this.activity} [{bar}] {figures}`, barsize: 30, linewrap: true };
      this.#bar = new SingleBar({ ...look, stream: process.stderr, clearOnComplete: true });
      this.#bar.start(total, done, { figures });
    }
    this.#bar.update(done, { figures });
  }
}

export function withProgress<Value>(
  activity: string,
  work: (onProgress: (done: number, total: number) => void) => Promise<Value>,
): Promise<Value> {
  const bar = new ProgressBar(activity);
  return work((done, total) => bar.update(done, total)).finally(() => bar.stop());
}
