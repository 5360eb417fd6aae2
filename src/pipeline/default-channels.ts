export { defaultChannels } from './input.js';
