// This file is given. Grading uses the instructor's copy, so leave it as it is.

export const HIT_SYMBOL = "•";
export const WATER_SYMBOL = " ";
export const NOTSEEN_SYMBOL = "?";
