export function distance(): number {
  return 0;
}

export function paint(): void {}
