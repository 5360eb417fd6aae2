/** The arithmetic mean. */
export function average(values: readonly number[]): number {
  return values.reduce((sum, value) => sum + value, 0) / values.length;
}

/** The harmonic mean of two shares; 0 when both are 0. */
export function harmonicMean(a: number, b: number): number {
  return a + b === 0 ? 0 : (2 * a * b) / (a + b);
}

/** The mean of each figure over some cases. One that is `null` in all of them stays so. */
export function averageFigures<Figures extends Record<keyof Figures, number | null>>(
  cases: readonly Figures[],
): Figures {
  const means = (Object.keys(cases[0]) as (keyof Figures)[]).map((figure) => {
    const values = cases.flatMap((each): number | never[] => each[figure] ?? []);
    return [figure, values.length > 0 ? average(values) : null];
  });
  return Object.fromEntries(means);
}
