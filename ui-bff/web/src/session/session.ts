import { fromJson, type JsonValue } from '@bufbuild/protobuf';
import { useQuery } from '@tanstack/react-query';
import { User_Role, UserSchema } from '@proto/account_pb';
import { send } from '@/api/http';
import { queryClient, SESSION_KEY } from '@/api/queries';

function toUser(json: JsonValue) {
  return json === null ? null : fromJson(UserSchema, json, { ignoreUnknownFields: true });
}

/** Its data is null while nobody is signed in. */
export function useSession() {
  return useQuery({
    queryKey: SESSION_KEY,
    queryFn: async () => toUser(await send({ verb: 'GET', url: '/session' })),
    staleTime: 60_000,
  });
}

/** The role only decides which buttons show. The master enforces it. */
export function useUser() {
  const user = useSession().data;
  const { name = '', role = User_Role.VIEWER, isExternal = false } = user ?? {};
  const canEdit = role >= User_Role.EDITOR;
  const canEditAll = canEdit && !(role === User_Role.EDITOR && user?.isLimited);
  /** Takes the name of a source, or of one of its datasets. */
  const canEditIn = (place: string) =>
    canEditAll || (canEdit && !!user?.dataSourceNames.some((source) => `${place}.`.startsWith(`${source}.`)));
  return { name, role, isExternal, canEdit, canEditAll, canEditIn, isAdmin: role === User_Role.ADMIN };
}

export function useHasSingleSignOn(): boolean {
  const query = useQuery({
    queryKey: ['sign-in methods'],
    queryFn: async () => (await send({ verb: 'GET', url: '/session/methods' })) as { single_sign_on: boolean },
  });
  return query.data?.single_sign_on ?? false;
}

function become(user: JsonValue) {
  queryClient.setQueryData(SESSION_KEY, toUser(user));
  queryClient.removeQueries({ queryKey: ['read'] });
}

export async function signIn(credentials: { name: string; password: string }) {
  become(await send({ verb: 'POST', url: '/session', body: credentials }));
}

export async function signOut() {
  await send({ verb: 'DELETE', url: '/session' });
  become(null);
}
