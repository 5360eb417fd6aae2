// prettier-ignore
const IRREGULAR: Record<string, string> = {
  ate: 'eat', eaten: 'eat', bent: 'bend', caught: 'catch', drank: 'drink', drew: 'draw',
  drove: 'drive', driven: 'drive', dug: 'dig', fell: 'fall', fallen: 'fall', fed: 'feed',
  flew: 'fly', goes: 'go', went: 'go', got: 'get', held: 'hold', hung: 'hang', knelt: 'kneel',
  lain: 'lie', lying: 'lie', lies: 'lie', made: 'make', ran: 'run', rode: 'ride', ridden: 'ride',
  sang: 'sing', sat: 'sit', shook: 'shake', slept: 'sleep', spoke: 'speak', stood: 'stand',
  swam: 'swim', swept: 'sweep', swung: 'swing', took: 'take', threw: 'throw', tying: 'tie',
  wrote: 'write', written: 'write', does: 'do', did: 'do', using: 'use', used: 'use',
  feet: 'foot', teeth: 'tooth', children: 'child', shelves: 'shelf', skis: 'ski',
  laid: 'lay', pedalling: 'pedal', practising: 'practic', practise: 'practic',
};

/** One syllable that ends in a single vowel and consonant: "hop", which "hope" must not become. */
const SHORT = /^[^aeiouy]*[aeiouy][^aeiouwxy]$/;

/**
 * What the inflections of an English word share: "walk", "walks", "walked" and "walking" give the
 * same stem, while "caring" stays apart from "car" and "hoping" from "hopping".
 */
export function stem(word: string): string {
  if (Object.hasOwn(IRREGULAR, word)) return IRREGULAR[word];
  const singular = word.replace(/(?<=..)ie([sd])$/, 'y').replace(/(?<=.[^sui])s$/, '');
  const root = /^(.*[aeiouy].*?)(?:ing|(?<!e)ed)$/.exec(singular)?.[1];
  if (root === undefined) {
    const bare = singular.replace(/(?<=...)e$/, '');
    return SHORT.test(bare) ? singular : bare;
  }
  return SHORT.test(root) ? `${root}e` : root.replace(/([bdgmnprt]|(?<=[aeiou].+e)l)\1$/, '$1');
}
