export { type Feed, openFeed } from './intake.js';
