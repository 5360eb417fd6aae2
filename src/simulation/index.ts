export type { Movement, Track } from './movement.js';
export {
  simulateRecording,
  type SimulatedActivity,
  type SimulatedStretch,
  type SimulationOptions,
} from './simulator.js';
