export const range = (length: number): number[] => Array.from({ length }, (_, index) => index)

export const uniqueBy = <T>(items: T[], key: (item: T) => string): T[] =>
  [...new Map(items.map(item => [key(item), item])).values()]
