import { Button } from 'antd';
import { lazy, Suspense, useState } from 'react';
import type { Dataset } from '@proto/dataset_pb';
import type { Problem } from '@proto/problem_pb';
import { describeError, describeProblem } from '@/i18n/problems';
import { useText } from '@/i18n/translate';
import { TemplateDialog } from '@/templates/TemplateDialog';
import { Loading } from '@/widgets/Loaded';
import { Panel } from '@/widgets/Panel';
import type { Draft } from './useDraft';

const Editor = lazy(() => import('./editor/Editor'));
const none: Problem[] = [];

export function SodaclPanel({ draft, dataset }: { draft: Draft; dataset: Dataset }) {
  const text = useText();
  const [isSharing, setSharing] = useState(false);
  const { problems = none, warnings = none } = draft.parsed ?? {};
  const share = (
    <Button size="small" type="text" disabled={!draft.parsed} onClick={() => setSharing(true)}>
      {text.t('template.saveAs')}
    </Button>
  );
  return (
    <Panel title={text.t('field.sodacl')} actions={share}>
      <Suspense fallback={<Loading />}>
        <Editor
          value={draft.text}
          columns={dataset.columns}
          problems={problems}
          warnings={warnings}
          onChange={(typed) => draft.change({ text: typed })}
        />
      </Suspense>
      <div role="status" className="notes">
        {!!draft.error && <p className="problem">{describeError(text, draft.error)}</p>}
        {[...problems, ...warnings].map((problem, index) => (
          <p key={index} className="problem" style={index < problems.length ? undefined : { color: 'var(--warn)' }}>
            {describeProblem(text, problem)}
          </p>
        ))}
      </div>
      {isSharing && <TemplateDialog checkYml={draft.text} onClose={() => setSharing(false)} />}
    </Panel>
  );
}
