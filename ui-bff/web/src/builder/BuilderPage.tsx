import { useState } from 'react';
import { useParams } from 'react-router';
import { AuthoringService } from '@proto/authoring_pb';
import { CheckService, type Check } from '@proto/check_pb';
import { DatasetService, type Dataset } from '@proto/dataset_pb';
import { useRead } from '@/api/queries';
import { DatasetPicker } from '@/datasets/DatasetPicker';
import { useText } from '@/i18n/translate';
import { useListState } from '@/lists/useListState';
import { paths, usePathId } from '@/shell/paths';
import { Loaded } from '@/widgets/Loaded';
import { Page } from '@/widgets/Page';
import { Panel } from '@/widgets/Panel';
import { Builder } from './Builder';
import './builder.css';
import { KindPicker } from './KindPicker';
import { kinds } from './kinds';
import type { Edit } from './useDraft';

function NewCheck({ dataset }: { dataset: Dataset }) {
  const asked = useListState().get('kind');
  const rule = kinds.find(({ name }) => name === asked)?.rule;
  const [start, setStart] = useState<Edit | undefined>(rule && { rule });
  return start ? (
    <Builder dataset={dataset} start={start} onRestart={() => setStart(undefined)} />
  ) : (
    <KindPicker dataset={dataset} onPick={setStart} />
  );
}

function SavedCheck({ dataset, check }: { dataset: Dataset; check: Check }) {
  const { checkYml, checkName, owner, weight, alertList, dimension } = check;
  const query = useRead(
    AuthoringService.method.parseRule,
    { checkYml, datasetName: dataset.datasetName },
    { forEditing: true },
  );
  return (
    <Loaded query={query}>
      {(derived) => (
        <Builder
          dataset={dataset}
          saved={check}
          start={{ text: checkYml }}
          // A name or dimension that came from the rule goes on following it.
          initialSettings={{
            checkName: checkName === derived.checkName ? '' : checkName,
            dimension: dimension === derived.dimension ? undefined : dimension,
            owner,
            weight,
            alertList,
          }}
        />
      )}
    </Loaded>
  );
}

export default function BuilderPage() {
  const { t } = useText();
  const view = useListState();
  const isNew = !useParams().id;
  const saved = useRead(CheckService.method.getCheck, { id: usePathId() }, { enabled: !isNew, forEditing: true });
  const datasetName = isNew ? view.get('dataset') : (saved.data?.datasetName ?? '');
  const query = useRead(DatasetService.method.getDataset, { datasetName }, { enabled: !!datasetName });
  const trail: [string, string][] = [[t('nav.checks'), '/checks']];
  if (datasetName) trail.push([datasetName, paths.dataset(datasetName)]);
  return (
    <Page title={t(isNew ? 'check.new' : 'builder.edit')} trail={trail}>
      {!isNew ? (
        <Loaded query={saved}>
          {(check) => (
            <Loaded query={query}>{(dataset) => <SavedCheck key={check.id} dataset={dataset} check={check} />}</Loaded>
          )}
        </Loaded>
      ) : datasetName ? (
        <Loaded query={query}>{(dataset) => <NewCheck key={dataset.id} dataset={dataset} />}</Loaded>
      ) : (
        <div className="narrow">
          <Panel title={t('builder.whichDataset')}>
            <DatasetPicker<string>
              autoFocus
              className="wide"
              aria-label={t('field.dataset')}
              onChange={(name) => view.set('dataset', name)}
            />
          </Panel>
        </div>
      )}
    </Page>
  );
}
