export const EXIT = { done: 0, gateFailed: 1, badInput: 2, graderFailed: 3 } as const;
