import { Button, Form, Input, Segmented } from 'antd';
import type { TextAreaRef } from 'antd/es/input/TextArea';
import { useRef, useState } from 'react';
import { Channel_Language } from '@proto/channel_pb';
import { DeliveryService } from '@proto/delivery_pb';
import { useRead } from '@/api/queries';
import { useText } from '@/i18n/translate';
import { Loaded } from '@/widgets/Loaded';
import { Panel } from '@/widgets/Panel';
import { useDebounced } from '@/widgets/useDebounced';

/** The template, and how it reads. The master renders it with the code that the monitors send with. */
export function MessagePanel() {
  const { t, options, language: pageLanguage } = useText();
  const form = Form.useFormInstance();
  const area = useRef<TextAreaRef>(null);
  const [language, setLanguage] = useState(pageLanguage === 'en' ? Channel_Language.EN : Channel_Language.ZH);
  const typed = Form.useWatch<string | undefined>('template') ?? '';
  const template = useDebounced(typed);
  const preview = useRead(DeliveryService.method.previewMessage, { template, language }, { keepPrevious: true });

  function insert(name: string) {
    const element = area.current?.resizableTextArea?.textArea;
    if (!element) return;
    element.setRangeText(`{{${name}}}`, element.selectionStart, element.selectionEnd, 'end');
    form.setFieldValue('template', element.value);
    element.focus();
  }

  return (
    <Panel title={t('delivery.message')}>
      <Form.Item name="template" label={t('alertRule.template')} style={{ marginBottom: 8 }}>
        <Input.TextArea
          ref={area}
          className="source-text"
          autoSize={{ minRows: 4, maxRows: 14 }}
          placeholder={t('alertRule.templateHint')}
        />
      </Form.Item>
      <Loaded query={preview}>
        {({ text, problem, variables }) => (
          <div className="stack" style={{ gap: 12 }}>
            <div className="row tight" role="group" aria-label={t('alertRule.variables')}>
              {variables.map(({ name, value }) => (
                <Button key={name} size="small" className="verbatim" title={value} onClick={() => insert(name)}>
                  <code>{name}</code>
                </Button>
              ))}
            </div>
            <div className="row spread">
              <h3>{t('alertRule.preview')}</h3>
              <Segmented
                size="small"
                aria-label={t('channel.language')}
                value={language}
                options={options('language', Channel_Language)}
                onChange={setLanguage}
              />
            </div>
            <div role="status" aria-label={t('alertRule.preview')}>
              {problem ? <p className="problem verbatim">{problem}</p> : <p className="preview verbatim">{text}</p>}
            </div>
          </div>
        )}
      </Loaded>
    </Panel>
  );
}
