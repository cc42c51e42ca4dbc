import { App, Form, Input } from 'antd';
import { useState } from 'react';
import { CheckService } from '@proto/check_pb';
import { Refusal } from '@/api/http';
import { call } from '@/api/queries';
import { FormDialog } from '@/forms/FormDialog';
import { useText } from '@/i18n/translate';

const LARGEST_FILE = 2 * 1024 * 1024;

export function ImportDialog({ datasetName, onClose }: { datasetName: string; onClose: () => void }) {
  const { t } = useText();
  const { message } = App.useApp();
  const [file, setFile] = useState<File>();

  async function send() {
    if (!file || file.size > LARGEST_FILE) throw new Refusal('TOO_LARGE', '');
    // The bytes go as they are, since the master knows the encodings that people save in.
    const content = new Uint8Array(await file.arrayBuffer());
    const { checks } = await call(CheckService.method.importChecks, { datasetName, content });
    message.success(t('import.done', { count: checks.length }));
  }

  return (
    <FormDialog title={t('import.action')} submitLabel={t('import.submit')} onSubmit={send} onClose={onClose}>
      <Form.Item
        name="content"
        label={t('import.file')}
        extra={t('import.hint')}
        rules={[{ required: true }]}
        getValueProps={() => ({})}
      >
        <Input type="file" accept=".yml,.yaml,.txt" onChange={(event) => setFile(event.target.files?.[0])} />
      </Form.Item>
    </FormDialog>
  );
}
