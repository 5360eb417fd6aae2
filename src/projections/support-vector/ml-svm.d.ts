// The part of ml-svm that is used here. The package has no types of its own.
declare module 'ml-svm' {
  export default class Svm {
    constructor(options: {
      C: number;
      tol: number;
      maxPasses: number;
      maxIterations: number;
      alphaTol: number;
      whitening: boolean;
      random: () => number;
      kernel: { compute(a: number[], b: number[]): number };
    });
    alphas: number[];
    b: number;
    iterations: number;
    train(features: number[][], labels: number[]): void;
    _marginOnePrecomputed(row: number, kernel: unknown): number;
  }
}
