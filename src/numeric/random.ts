import { uniformFloat64 } from 'pure-rand/distribution/uniformFloat64';
import { uniformInt } from 'pure-rand/distribution/uniformInt';
import { xoroshiro128plus } from 'pure-rand/generator/xoroshiro128plus';

/** A seeded source of random numbers. */
export interface Random {
  /** A number from 0 up to, but not including, 1. */
  uniform(): number;
  /** A whole number from 0 up to, but not including, `count`. */
  integer(count: number): number;
  /** A draw from the standard normal distribution. */
  normal(): number;
  /** An index, drawn in proportion to its weight. */
  weighted(weights: readonly number[]): number;
  /** A copy of `items` in random order. */
  shuffled<T>(items: readonly T[]): T[];
}

/** The same seed always gives the same numbers, and neighboring seeds give unrelated ones. */
export function createRandom(seed: number): Random {
  const generator = xoroshiro128plus(seed);
  // The first outputs of a small seed are far from random; a jump mixes the state.
  generator.jump();
  const uniform = (): number => uniformFloat64(generator);
  const integer = (count: number): number => uniformInt(generator, 0, count - 1);
  return {
    uniform,
    integer,
    normal: () => Math.sqrt(-2 * Math.log(1 - uniform())) * Math.cos(2 * Math.PI * uniform()),
    weighted(weights) {
      let rest = uniform() * weights.reduce((a, b) => a + b);
      const index = weights.findIndex((weight) => (rest -= weight) < 0);
      return Math.max(0, index);
    },
    shuffled(items) {
      const result = [...items];
      for (let i = result.length - 1; i > 0; i--) {
        const j = integer(i + 1);
        [result[i], result[j]] = [result[j], result[i]];
      }
      return result;
    },
  };
}
