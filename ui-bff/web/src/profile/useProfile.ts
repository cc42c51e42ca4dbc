import { ProfileService } from '@proto/profile_pb';
import { useRead } from '@/api/queries';

/** A dataset that has not been profiled has a profile without a `createTime`. */
export function useProfile(datasetName: string) {
  return useRead(ProfileService.method.getProfile, { datasetName }, { allowMissing: true });
}
