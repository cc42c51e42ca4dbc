import { CheckService } from '@proto/check_pb';
import { ProfileService, Suggestion_Kind, type Suggestion } from '@proto/profile_pb';
import { call, useRead } from '@/api/queries';
import { isMessageKey, useText } from '@/i18n/translate';
import { Rows } from '@/lists/Rows';
import { useUser } from '@/session/session';
import { ActionButton } from '@/widgets/ActionButton';
import { Blank } from '@/widgets/Blank';
import { Loaded } from '@/widgets/Loaded';
import { Panel } from '@/widgets/Panel';
import { ProfileButton } from './ProfileButton';
import { useProfile } from './useProfile';

function SuggestionList({ datasetName }: { datasetName: string }) {
  const { t, label, language } = useText();
  const { canEditIn, name: owner } = useUser();
  const canEdit = canEditIn(datasetName);
  const query = useRead(ProfileService.method.suggestRules, { datasetName });
  const suggestions = query.data?.suggestions ?? [];

  const nameOf = ({ kind, column }: Suggestion) =>
    [column, label('suggestion', Suggestion_Kind, kind)].filter(Boolean).join(': ');

  function reasonOf(suggestion: Suggestion) {
    const key = `suggestionReason.${Suggestion_Kind[suggestion.kind]}`;
    if (language === 'en' || !isMessageKey(key)) return suggestion.reason;
    const format = `format.${suggestion.arguments.format?.toUpperCase().replaceAll(' ', '_') ?? ''}`;
    return t(key, { ...suggestion.arguments, ...(isMessageKey(format) && { format: t(format) }) });
  }

  async function accept(accepted: Suggestion[]) {
    const checks = accepted.map(({ checkYml }) => ({ datasetName, checkYml, owner }));
    await call(CheckService.method.batchCreateChecks, { checks });
    return t('check.added', { count: checks.length });
  }

  const actions = (
    <>
      <ProfileButton datasetName={datasetName} isFirst={false} />
      {canEdit && suggestions.length > 1 && (
        <ActionButton action={() => accept(suggestions)}>
          {t('suggest.acceptAll', { count: suggestions.length })}
        </ActionButton>
      )}
    </>
  );
  return (
    <Panel flush title={t('dataset.suggestions')} actions={actions}>
      <Loaded query={query}>
        {() =>
          suggestions.length ? (
            <Rows
              rows={suggestions}
              rowKey={({ checkYml }) => checkYml}
              columns={[
                {
                  title: t('field.check'),
                  render: (suggestion) => (
                    <>
                      <strong className="name">{nameOf(suggestion)}</strong>
                      <span className="muted wrap">{reasonOf(suggestion)}</span>
                    </>
                  ),
                },
                {
                  title: t('field.sodacl'),
                  render: ({ checkYml }) => <code className="wrap">{checkYml.trimEnd()}</code>,
                },
                canEdit && {
                  title: t('field.actions'),
                  isActions: true,
                  render: (suggestion) => (
                    <ActionButton size="small" action={() => accept([suggestion])}>
                      {t('suggest.accept')}
                    </ActionButton>
                  ),
                },
              ]}
            />
          ) : (
            <Blank title={t('suggest.none')} />
          )
        }
      </Loaded>
    </Panel>
  );
}

export function Suggestions({ datasetName }: { datasetName: string }) {
  const { t } = useText();
  return (
    <Loaded query={useProfile(datasetName)}>
      {({ createTime }) =>
        createTime ? (
          <SuggestionList datasetName={datasetName} />
        ) : (
          <Panel flush>
            <Blank title={t('suggest.needsProfile')} hint={t('profile.none')}>
              <ProfileButton datasetName={datasetName} isFirst />
            </Blank>
          </Panel>
        )
      }
    </Loaded>
  );
}
