import { autocompletion } from '@codemirror/autocomplete';
import { defaultKeymap, history, historyKeymap } from '@codemirror/commands';
import { yaml } from '@codemirror/lang-yaml';
import { HighlightStyle, syntaxHighlighting } from '@codemirror/language';
import { setDiagnostics } from '@codemirror/lint';
import { Annotation, Compartment, EditorState } from '@codemirror/state';
import { EditorView, keymap, lineNumbers, placeholder } from '@codemirror/view';
import { tags } from '@lezer/highlight';
import { useEffect, useEffectEvent, useRef } from 'react';
import type { Column } from '@proto/dataset_pb';
import type { Problem } from '@proto/problem_pb';
import { describeProblem } from '@/i18n/problems';
import { useText } from '@/i18n/translate';
import { complete } from './completions';

const fromForm = Annotation.define<boolean>();
const settings = new Compartment();

const look = [
  syntaxHighlighting(
    HighlightStyle.define([
      { tag: tags.propertyName, color: 'var(--accent)' },
      { tag: tags.string, color: 'var(--pass)' },
      { tag: tags.comment, color: 'var(--muted)' },
    ]),
  ),
  EditorView.theme({
    '&': { background: 'var(--sunken)', borderRadius: '6px' },
    '&.cm-focused': { outline: '2px solid var(--accent)' },
    '.cm-content, .cm-gutter': { minHeight: '132px' },
    '.cm-content': { padding: '10px 0', caretColor: 'var(--text)' },
    '.cm-gutters': { background: 'none', border: 'none', color: 'var(--muted)' },
    '.cm-line': { paddingLeft: '10px' },
    '.cm-placeholder': { color: 'var(--muted)' },
    '.cm-tooltip': { background: 'var(--surface)', border: '1px solid var(--border)' },
  }),
];

interface Props {
  value: string;
  columns: Column[];
  problems: Problem[];
  warnings: Problem[];
  onChange: (text: string) => void;
}

export default function Editor({ value, columns, problems, warnings, onChange }: Props) {
  const text = useText();
  const element = useRef<HTMLDivElement>(null);
  const view = useRef<EditorView>(null);
  const notify = useEffectEvent(onChange);

  useEffect(() => {
    const editor = new EditorView({
      parent: element.current ?? undefined,
      extensions: [
        // Tab is left alone, so that the keyboard can leave the editor.
        keymap.of([...defaultKeymap, ...historyKeymap]),
        [history(), lineNumbers(), yaml(), look, EditorView.lineWrapping, placeholder('missing_count(email) = 0')],
        settings.of([]),
        EditorView.updateListener.of(({ transactions, state }) => {
          if (transactions.some((change) => change.docChanged && !change.annotation(fromForm)))
            notify(state.doc.toString());
        }),
      ],
    });
    view.current = editor;
    return () => editor.destroy();
  }, []);

  useEffect(() => {
    view.current?.dispatch({
      effects: settings.reconfigure([
        autocompletion({ icons: false, override: [(context) => complete(context, columns)] }),
        EditorView.contentAttributes.of({ 'aria-label': text.t('field.sodacl'), tabindex: '0' }),
        EditorState.phrases.of({ Completions: text.t('builder.completions') }),
      ]),
    });
  }, [columns, text]);

  useEffect(() => {
    const editor = view.current;
    if (editor && editor.state.doc.toString() !== value) {
      editor.dispatch({
        changes: { from: 0, to: editor.state.doc.length, insert: value },
        annotations: fromForm.of(true),
      });
    }
  }, [value]);

  useEffect(() => {
    const editor = view.current;
    if (!editor) return;
    const { doc } = editor.state;
    const marks = [...problems, ...warnings]
      .filter(({ line }) => line > 0)
      .map((problem) => {
        const line = doc.line(Math.min(problem.line, doc.lines));
        const from = Math.max(line.from, Math.min(line.from + problem.column - 1, line.to - 1));
        const severity = problems.includes(problem) ? ('error' as const) : ('warning' as const);
        return { from, to: line.to, severity, message: describeProblem(text, problem) };
      });
    editor.dispatch(setDiagnostics(editor.state, marks));
  }, [problems, warnings, text]);

  return <div ref={element} />;
}
