export class Reporter {
  private readonly out = console.log.bind(console);
  private readonly err = console.error.bind(console);
  private pending: string[] = [];

  constructor(private readonly owner: { testMode: boolean }) {}

  add(line: string): this {
    this.pending.push(line);
    return this;
  }

  flush(): void {
    const lines = this.pending.splice(0);
    if (this.owner.testMode && lines.length) this.out(lines.join("\n"));
  }

  fail(problem: unknown): void {
    if (this.owner.testMode) this.err(problem);
  }
}
