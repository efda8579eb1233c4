// A bonus criterion adds to the score and not to the maximum. Leaving it undone loses nothing and fails nothing.

interface MaybeBonus {
  id: string;
  bonus?: boolean;
}

export function withoutBonus<Each extends MaybeBonus>(criteria: readonly Each[]): Each[] {
  return criteria.filter(({ bonus }) => !bonus);
}

/** The criteria that decide whether a check passes. Bonus criteria do when they are all that was asked for. */
export function decidingCriteria<Each extends MaybeBonus>(criteria: readonly Each[]): readonly Each[] {
  const required = withoutBonus(criteria);
  return required.length > 0 ? required : criteria;
}

/** Whether a finding concerns nothing but bonus criteria. */
export function isOnlyBonus(
  finding: { criteria: readonly string[] },
  criteria: readonly MaybeBonus[],
): boolean {
  const concerned = criteria.filter(({ id }) => finding.criteria.includes(id));
  return concerned.length > 0 && concerned.every(({ bonus }) => bonus);
}

/** The same findings, with those that concern only a bonus moved to the end. */
export function withBonusLast<Each extends { criteria: readonly string[] }>(
  findings: readonly Each[],
  criteria: readonly MaybeBonus[],
): Each[] {
  return findings.toSorted((a, b) => Number(isOnlyBonus(a, criteria)) - Number(isOnlyBonus(b, criteria)));
}

export function titleWithBonus({ title, bonus }: { title: string; bonus?: boolean }): string {
  return bonus && !/\bbonus\b/i.test(title) ? `${title} (bonus)` : title;
}
