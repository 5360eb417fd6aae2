/** One row of the speed table: the default export of bench/speed/<name>/bench.ts. */
export interface Benchmark {
  /** The work being timed. */
  title: string;
  /** The inputs that it is timed on. */
  cases: Case[];
}

/** One input, given to our side and to each peer. */
export interface Case {
  /** Its size and settings. */
  name: string;
  /** Writes the input files into an empty folder, or returns a string that says why it cannot. */
  prepare(folder: string): unknown;
  /** Given to every side, after the folder. */
  args?: string[];
  /** This library. */
  ours: Side;
  /** What it is compared with, if anything. */
  peers: (Peer | Clock)[];
  /** Takes several minutes, and so runs only with `--long`. */
  isLong?: boolean;
}

/** A program that ends by calling `measure`, of measure.ts or measure.py. */
export interface Side {
  /** Shown in the table. */
  name: string;
  /** A TypeScript or Python file, relative to the benchmark's folder. */
  script: string;
  /** Given after the case's arguments. */
  args?: string[];
  /** Runs the work once, and counts start-up and imports too. */
  wholeProcess?: boolean;
  /** May use two threads, and is timed by the wall clock. */
  threaded?: boolean;
  /** More files for threads to load by URL: each one's built name, and its source from the root. */
  workers?: Record<string, string>;
}

/** Another program to be timed. */
export interface Peer extends Side {
  /** The largest difference allowed between its answer and ours, if it does the same work. */
  tolerance?: number;
}

/** A fixed time to beat, such as the length of a recording. */
export interface Clock {
  /** Shown in the table. */
  name: string;
  /** The time. */
  seconds: number;
}

/** What a side reports. Unless it is `threaded`, times are processor time, summed over its threads. */
export interface Measurement {
  /** The quickest run. */
  seconds: number;
  /** The first run, which includes compiling the JavaScript. */
  firstSeconds: number;
  /** The process's peak resident memory, up to the end of the first run. */
  peakMb: number;
  /** The numbers that the sides must agree on. */
  answer: number[];
}
