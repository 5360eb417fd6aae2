export { confusionChart } from './charts/confusion-chart.js';
export { daysChart } from './charts/days-chart.js';
export { renderDays } from './days-report.js';
export { f1Chart, type F1ChartOptions, type F1Series } from './charts/f1-chart.js';
export type { ChartOptions } from './drawing/frame.js';
export { neighborChart } from './charts/neighbor-chart.js';
export { renderReport, type Report } from './report.js';
export { rocChart, type RocSeries } from './charts/roc-chart.js';
export { searchChart } from './charts/search-chart.js';
export { spaceChart, type SpaceChartOptions } from './charts/space-chart.js';
export {
  timelineChart,
  type TimelineChartOptions,
  type TimelineSpan,
} from './charts/timeline-chart.js';
export { traceChart, type ScoreTrace, type TraceChartOptions } from './charts/trace-chart.js';
