import { Button } from 'antd';
import { Delivery_State } from '@proto/delivery_pb';
import { useChannelNames } from '@/channels/Destinations';
import { useText } from '@/i18n/translate';
import { ChoiceFilter, EnumFilter } from '@/lists/Filters';
import { useListState } from '@/lists/useListState';
import { toId } from '@/shell/paths';
import { Page } from '@/widgets/Page';
import { DeliveryList } from './DeliveryList';

export default function DeliveriesPage() {
  const { t, options } = useText();
  const list = useListState();
  const channels = useChannelNames().map((name) => ({ value: name, label: name }));
  return (
    <Page title={t('nav.deliveries')} subtitle={t('delivery.hint')}>
      <div className="row">
        <ChoiceFilter name="to" label={t('delivery.to')} options={channels} />
        <EnumFilter
          multiple
          name="state"
          label={t('field.state')}
          type={Delivery_State}
          options={options('deliveryState', Delivery_State)}
        />
        {list.get('result') && <Button onClick={() => list.set('result', '')}>{t('delivery.allResults')}</Button>}
      </div>
      <DeliveryList
        of={{
          destination: list.get('to'),
          states: list.getChoices<Delivery_State>('state', Delivery_State),
          resultId: toId(list.get('result')),
        }}
      />
    </Page>
  );
}
