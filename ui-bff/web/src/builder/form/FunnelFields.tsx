import { create } from '@bufbuild/protobuf';
import { Rule_Funnel_StageSchema, Rule_ThresholdSchema, type Rule_Funnel } from '@proto/rule_pb';
import { useText } from '@/i18n/translate';
import { at, orEmpty, type Bound } from './bound';
import { FlagField, SqlField, TextField } from './fields';
import { Repeated } from './Repeated';
import { Section } from './Section';
import { Levels } from './ThresholdFields';

export const blankStage = create(Rule_Funnel_StageSchema);

export function FunnelFields({ bound }: { bound: Bound<Rule_Funnel> }) {
  const { t } = useText();
  return (
    <Repeated isOrdered label={t('rule.addStage')} bound={at(bound, 'stages')} blank={blankStage}>
      {(stage) => {
        const { threshold, percent } = stage.value;
        return (
          <>
            <TextField label={t('rule.stageName')} placeholder="id_is_not_null" bound={at(stage, 'name')} />
            <SqlField label={t('rule.stageCondition')} placeholder="id IS NOT NULL" bound={at(stage, 'condition')} />
            <Section title={t('rule.stageLimit')} open={!!(threshold?.warn ?? threshold?.fail) || percent}>
              <Levels
                bound={orEmpty(at(stage, 'threshold'), Rule_ThresholdSchema)}
                scale={percent ? 'percent' : undefined}
              />
              <FlagField label={t('rule.stagePercent')} bound={at(stage, 'percent')} />
            </Section>
          </>
        );
      }}
    </Repeated>
  );
}
