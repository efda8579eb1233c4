/** An option whose value stays as it was typed, so that 00123 keeps its zeros. */
export const textOption = { type: "string", requiresArg: true } as const;
