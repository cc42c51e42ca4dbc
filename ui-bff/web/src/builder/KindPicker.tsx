import { Button } from 'antd';
import { useState } from 'react';
import type { Dataset } from '@proto/dataset_pb';
import { Dimension } from '@proto/result_pb';
import { TemplateService, type Template } from '@proto/template_pb';
import { useRead } from '@/api/queries';
import { useText } from '@/i18n/translate';
import { FillDialog } from '@/templates/FillDialog';
import { Panel } from '@/widgets/Panel';
import { kinds, OVER_TIME } from './kinds';
import type { Edit } from './useDraft';

function Choice({ title, hint, onClick }: { title: string; hint: string; onClick: () => void }) {
  return (
    <button type="button" className="choice" onClick={onClick}>
      <strong>{title}</strong>
      <span className="muted small">{hint}</span>
    </button>
  );
}

export function KindPicker({ dataset, onPick }: { dataset: Dataset; onPick: (start: Edit) => void }) {
  const { t, options } = useText();
  const [template, setTemplate] = useState<Template>();
  const templates = useRead(TemplateService.method.listTemplates, { pageSize: 1000 }).data?.templates ?? [];
  const groups = [...options('dimension', Dimension), { value: OVER_TIME, label: t('kindGroup.overTime') }];
  return (
    <>
      <Panel
        title={t('builder.pick')}
        actions={<Button onClick={() => onPick({ text: '' })}>{t('builder.writeSodacl')}</Button>}
      >
        <div className="columns" style={{ '--column': '160px', rowGap: 16 }}>
          {groups.map(({ value, label }) => (
            <div key={value} className="stack" style={{ gap: 8 }}>
              <h3 className="muted">{label}</h3>
              {kinds
                .filter(({ dimension }) => dimension === value)
                .map(({ name, rule }) => (
                  <Choice
                    key={name}
                    title={t(`kind.${name}`)}
                    hint={t(`kindHint.${name}`)}
                    onClick={() => onPick({ rule })}
                  />
                ))}
            </div>
          ))}
        </div>
      </Panel>
      {templates.length > 0 && (
        <Panel title={t('nav.templates')}>
          <div className="columns" style={{ rowGap: 8 }}>
            {templates.map((each) => (
              <Choice key={each.id} title={each.name} hint={each.description} onClick={() => setTemplate(each)} />
            ))}
          </div>
        </Panel>
      )}
      {template && (
        <FillDialog
          template={template}
          dataset={dataset}
          onFilled={(text) => onPick({ text })}
          onClose={() => setTemplate(undefined)}
        />
      )}
    </>
  );
}
