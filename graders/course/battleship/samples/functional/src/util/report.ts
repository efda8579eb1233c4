export const failWith = <T>(fallback: T, ...message: unknown[]): T => (console.error(...message), fallback)
