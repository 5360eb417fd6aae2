// What the words in column names and file names mean. Each pattern is tried on a name's words, in
// lower case and joined by spaces.

/** The three-axis sensors that the library knows by name. */
export const SENSORS = ['acc', 'linear_acc', 'gravity', 'gyro', 'mag'] as const;

/** One of {@link SENSORS}. */
export type Sensor = (typeof SENSORS)[number];

const ACC =
  '(?:acc|accl|acce|accel|ac+el[eé]ra[a-zçãó]+|accélération|ac+elerom[a-z]+|beschleunigung|versnelling)';
const LINEAR = '(?:lin|lineare?|linéaire|lineal|user|free|body|dynamic)';

/** The first pattern that matches names the sensor. */
export const SENSOR_WORDS: readonly (readonly [RegExp, Sensor | undefined])[] = [
  [/\b(?:bias|offset|accuracy|variance|std|covariance|vector|angular acc[a-z]*)\b/, undefined],
  [new RegExp(`\\b(?:${LINEAR} ?${ACC}|${ACC} (?:${LINEAR}|without g[a-z]*))\\b`), 'linear_acc'],
  [new RegExp(`\\b${ACC} (?:with|including) g[a-z]*\\b|\\bg ?f(?:orce)?\\b`), 'acc'],
  [/\b(?:grav|gravity|schwerkraft)\b/, 'gravity'],
  [new RegExp(`\\b(?:total ?)?${ACC}\\b`), 'acc'],
  [
    /\b(?:gyr|gyro|g[iy]ros[ck]op[a-z]*|rotation ?rate|ang(?:ular)? ?(?:vel[a-z]*|rate|speed))\b/,
    'gyro',
  ],
  [/\b(?:mag|magn|magnet[a-z]*)\b/, 'mag'],
];

/** What a letter before an axis stands for, as in `ax` or `gyro`'s `gx`. */
export const SENSOR_LETTERS: ReadonlyMap<string, Sensor> = new Map([
  ['a', 'acc'],
  ['ac', 'acc'],
  ['la', 'linear_acc'],
  ['g', 'gyro'],
  ['gy', 'gyro'],
  ['w', 'gyro'],
  ['m', 'mag'],
  ['b', 'mag'],
]);

/** Words that tell no sensor from another. */
export const FILLER = /^(?:axis|achse|values?|val|data|sensor|cal|calibrated|field|raw|in)$/;

/** Where a sensor is worn. */
export const BODY_PLACE =
  /^(?:left|right|upper|lower|wrist|hand|arm|forearm|torso|chest|back|waist|hip|thigh|leg|knee|shin|shank|ankle|foot|shoe|head|neck|pocket|belt|watch)$/;

/** A column of time. */
export const TIME_NAME =
  /^(?:t|ts|s|ms|us|ns|utc|unix|t [a-z]+)$|(?:\b|date|unix|up|run)(?:time(?:stamps?)?s?|stamp|epoch|elapsed|date|clock|(?:milli|micro|nano|[mun])?sec(?:ond)?s?|millis|micros|nanos|zeit(?:stempel)?|temps|tiempo|tempo|tijd|datum)\b/;

/** A column of the time since the row before. */
export const STEP_NAME =
  /^dt\b|^(?:delta|(?:time|t) (?:delta|diff[a-z]*|step|interval))(?: (?:t|time))?(?: [mun]?s)?$/;

/** A column that names the activity. Earlier patterns are preferred. */
export const LABEL_NAMES = [
  /^(?:(?:activity|class|true) ?)?labels?(?: (?:name|id))?$/,
  /^(?:act|activity|class|action|exercise|gesture|behaviou?r)(?: ?(?:name|id|code|type))?$/,
  /^(?:gt|ground ?truth|target|category|aktivität)$/,
];

/** A column that names the wearer. */
export const SUBJECT_NAME =
  /^(?:(?:subject|subj|user|participant|person|volunteer|patient)(?: ?(?:id|name|code|no|number))?|pid)$/;

/** A column that counts rows or keeps the books. */
export const BOOKKEEPING_NAME =
  /^(?:|i|n|no|nr|num|number|count|line|year|month|day|hours?|min|minutes?|unnamed \d+|level \d)$|^(?:(?:sample|packet|frame|row|record|seq|sequence|logging|session|trial|run|device|sensor|recording|experiment) ?)+(?:s|id|no|nr|num|number|count)?$|\b(?:index|idx|counter|id|status|accuracy|notes?|comments?|remarks?|markers?|annotations?|events?|timezone)$/;

/** A column that only restates a triad's length. */
export const MAGNITUDE_NAME =
  /\b(?:abs|absolute?|magnitude|norm|resultant|total|svm|vm|betrag)\b|^(?:[awb] ?t|tg ?f|g ?f ?total)$/;

/** Units of time, with how many of each make a second. */
export const TIME_UNITS: readonly (readonly [RegExp, number])[] = [
  [/^(?:s|secs?|seconds?|sekunden)$/, 1],
  [/^(?:ms|msecs?|millis|milli ?sec(?:ond)?s?)$/, 1e3],
  [/^(?:[uµμ]s|[uµμ]secs?|micros|micro ?sec(?:ond)?s?)$/, 1e6],
  [/^(?:ns|nsecs?|nanos|nano ?sec(?:ond)?s?)$/, 1e9],
  [/^(?:min|mins|minutes?)$/, 1 / 60],
  [/^(?:h|hrs?|hours?)$/, 1 / 3600],
];
