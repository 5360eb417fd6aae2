// A TypeDoc plugin that groups each entry point's names by task, going by the folder that declares
// them, so that a new export needs no tag.
import { relative, sep } from 'node:path';
import { Comment, CommentTag, Converter, ReflectionKind } from 'typedoc';

/** The names on the landing page, scripts/api-home.md. */
const FIRST = [
  ...['loadPretrained', 'train', 'Recognizer', 'loadRecognizer', 'createRecording'],
  ...['parseRecording', 'readRecording', 'openDeviceMotion', 'Prediction', 'HarError'],
];

const TASKS = {
  'Recognize activities': ['recognizer', 'pretrained', 'pipeline', 'timeline'],
  'Read and simulate recordings': ['signal', 'formats', 'simulation', 'browser'],
  'Files and threads': ['node'],
  'Detect events': ['events'],
  'Give names a meaning': ['english', 'spaces'],
  'Evaluate and chart': ['evaluation', 'metrics', 'reports'],
  'Reproduce the papers': ['papers'],
  'Choose or write features and models': ['features', 'projections', 'hmm'],
  'Jobs, matrices and saved parts': ['base', 'numeric', 'model-file'],
};

export function load(app) {
  app.on('bootstrapEnd', () => {
    app.options.setValue('groupOrder', ['Start here', ...Object.keys(TASKS), '*']);
  });
  app.converter.on(Converter.EVENT_CREATE_DECLARATION, (context, reflection) => {
    if (!reflection.parent.kindOf(ReflectionKind.Module)) return;
    const [declaration] = context.getSymbolFromReflection(reflection).declarations;
    const [folder] = relative('src', declaration.getSourceFile().fileName).split(sep);
    const task = FIRST.includes(reflection.name)
      ? 'Start here'
      : Object.keys(TASKS).find((name) => TASKS[name].includes(folder));
    if (!task) return app.logger.warn(`scripts/api-groups.js has no task for src/${folder}.`);
    reflection.comment ??= new Comment();
    reflection.comment.blockTags.push(new CommentTag('@group', [{ kind: 'text', text: task }]));
  });
}
