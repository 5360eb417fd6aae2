export type { SimulatedActivity } from './activities.js';
export { simulateRecording, type SimulatedStretch, type SimulationOptions } from './simulator.js';
