/**
 * Every number of the default model that is not estimated from the data. docs/default-model.md has
 * the equations, and `npm run bench:accuracy constants` measures what each one is worth.
 */
export const CONSTANTS = {
  /** A feature counts as no more than this many standard deviations from its mean. */
  clip: 4,

  /** Added to the diagonals of the within-person and between-person covariances. */
  ridge: 0.05,
  /** A covariance from this many windows counts as much as the one that it is drawn toward. */
  priorWindows: 16,
  /** How people differ is guessed from how one person varies, with the weight of this many. */
  priorPeople: 4,
  /** New people also differ in ways that the trained ones did not: by this share in each feature. */
  otherPeople: 0.5,
  /** The share of an activity's scatter that is its own rather than the pooled one. */
  ownScatter: 0.5,
  /** Shown windows count as at most this many, since more say little about the next take. */
  mostExamples: 5,
  /** The share of the leave-one-out errors of names that enters the covariance of a name. */
  nameError: 0.5,
  /** With up to this many activities, that covariance is shrunk in full toward its diagonal. */
  fewActivities: 18,
  /** The power of a squared distance by which the nearer of two activities counts more: 2, 4, 8... */
  sharpness: 8,

  /** The prior variance of a feature's overall level in the Gaussian process. */
  level: 3,
  /** The weight of the RBF kernel on attributes, beside 1 for the linear one. */
  attributeRbf: 0.35,
  /** The weight of the RBF kernel on word vectors, where there are attributes too. */
  textRbf: 0.5,
  /** The squared width of those kernels, in variances of the trained meanings. */
  rbfWidth: 4,
  /** The share of the kernel that holds between two sensor sites. */
  acrossSites: 0.8,
  /** The noise variances among which each feature's evidence chooses. */
  noises: [0.03, 0.3],
  /** The weight of an attribute outside a kernel's own group. */
  offTopic: 0.1,
  /** The prior log-odds that a feature follows the group of attributes of its own aspect. */
  aspectPrior: 2.5,

  /** "Something else" is as probable as this many candidates. */
  otherActivities: 4,
  /** What differs in a model for other devices and activities than its own. */
  transfer: {
    /** `otherActivities` for names, since most that a wearer does is new to the model. */
    otherNames: 24,
    /** The share of a name's fitted margin that holds on other devices. */
    trust: 0.7,
    /** Added to the diagonal of a name's covariance: other devices stray where ours never did. */
    ridge: 1,
    /** Attributes within this distance, where each runs from 0 to 1, mean the same activity. */
    sameMeaning: 0.15,
    trialWeights: { trained: 1, named: 2, shown: 1 },
    refusalOdds: { trained: 4.8, shown: 1.8, named: 3.5 },
  },
  /** The share of "something else" that the model has been trained on. */
  familiar: 0.25,
  /** The share of it that is no movement at all, but features of several windows mixed up. */
  outliers: 0.05,
  /**
   * How much a right answer counts in calibration. Held-out names count more, for a model that lacks
   * more activities predicts them worse. Shown ones count less: they come from one take.
   */
  trialWeights: { trained: 1, named: 2.75, shown: 0.5 },
  /** The pull toward the built-in weights, which falls with the people and activities tried. */
  weightPrior: 0.6,
  /** The likelihood ratio against "something else" that a label needs, by kind of candidate. */
  refusalOdds: { trained: 4.8, shown: 2.7, named: 2 },

  /** Clusters that differ by less than this share of one activity's variance are one activity. */
  leastSeparation: 0.35,
};
