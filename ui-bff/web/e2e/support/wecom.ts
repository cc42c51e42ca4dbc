import { once } from 'node:events';
import { createServer } from 'node:http';
import type { AddressInfo } from 'node:net';
import { json } from 'node:stream/consumers';

const PATH = '/cgi-bin/webhook/send?key=robot';

/** Stands in for a WeCom group robot. As the real one does, it refuses with status 200 and a code in the body. */
export async function startRobot() {
  const received: { content: string; time: number }[] = [];

  function refusal(path: string | undefined, type: string | undefined, content: string) {
    if (path !== PATH) return 93000;
    if (type !== 'markdown') return 40008;
    if (!content) return 44004;
    if (Buffer.byteLength(content) > 4096) return 40058;
    return received.filter(({ time }) => Date.now() - time < 60_000).length >= 20 ? 45009 : 0;
  }

  const server = createServer((request, response) => {
    void json(request).then((body) => {
      const { msgtype, markdown } = body as { msgtype?: string; markdown?: { content?: string } };
      const content = markdown?.content ?? '';
      const errcode = refusal(request.url, msgtype, content);
      if (!errcode) received.push({ content, time: Date.now() });
      response
        .setHeader('Content-Type', 'application/json')
        .end(JSON.stringify({ errcode, errmsg: errcode ? 'refused' : 'ok' }));
    });
  });
  await once(server.listen(0, '127.0.0.1').unref(), 'listening');
  return {
    url: `http://127.0.0.1:${(server.address() as AddressInfo).port}${PATH}`,
    messages: () => received.map(({ content }) => content).join('\n'),
  };
}
