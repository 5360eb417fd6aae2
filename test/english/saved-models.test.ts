// The files were saved by the first release, and are never regenerated.
import { readFileSync } from 'node:fs';
import { expect, test } from 'vitest';
import { loadRecognizer, rebuildWordSpace } from 'zeroshot-har';
import { loadActivitySpace, loadEnglishVectors } from 'zeroshot-har/english';
import { savedRecording } from '../support/saved-models.js';

const open = (file, space) =>
  loadRecognizer(readFileSync(`test/fixtures/${file}.v1.har`), { space });
const labels = (recognizer) => recognizer.classify(savedRecording).map(({ label }) => label);

test.each(['wrist', 'body'])(
  'a saved pretrained %s model holds the meanings that the lexicon still gives, and takes newer entries',
  async (placement) => {
    const space = await loadActivitySpace({ text: false });
    const saved = open(`models/pretrained-${placement}`, space);
    for (const name of ['walking', 'jogging', 'sitting', 'cycling']) {
      expect(saved.meaningOf(name).vectors).toEqual(space.embed(name).vectors);
    }
    // The recording starts with jogging, and goes on at rest.
    const renamed = saved.withActivities(['butt kicks', 'keeping still']).withRefusal(false);
    expect([...new Set(labels(renamed))].slice(0, 2)).toEqual(['butt kicks', 'keeping still']);
  },
);

test('a model saved with the lexicon and word vectors keeps a meaning that has since been corrected', async () => {
  const space = await loadActivitySpace();
  const saved = open('spaces/lexicon', space).withActivity('push press');
  expect(saved.meaningOf('walking').vectors).toEqual(space.embed('walking').vectors);
  expect(saved.meaningOf('backhand').terms).toEqual(['forehand, backhand']);
  expect(saved.meaningOf('push press').terms).toEqual(['push press']);
  expect(labels(saved)).toContain('jogging');
});

test('a model saved in an expanded space keeps its neighbors, and new names get English ones', async () => {
  const { spaceId, activities } = open('spaces/expanded');
  const space = rebuildWordSpace(spaceId, await loadEnglishVectors(), activities);
  const saved = open('spaces/expanded', space).withActivity('pour tea');
  expect(saved.meaningOf('pour water').terms).toContain('sur water');
  expect(saved.meaningOf('pour tea').terms).toContain('pouring tea');
  // The name's own vector comes first, and shows that the coordinates are the same.
  const own = ({ vectors }) => [...vectors.data.subarray(0, vectors.columns - 1)];
  expect(own(saved.meaningOf('pour water'))).toEqual(
    own(space.embed('pour water')).map((value) => expect.closeTo(value, 4)),
  );
});
