// Counts the words in each request. It needs Node 18 or later, and no package.
import { randomUUID } from "node:crypto";
import { setTimeout as sleep } from "node:timers/promises";

const { DISCO_BUS_URL, DISCO_BUS_TOKEN, LEASE_SECONDS = 60 } = process.env;
const lease = Number(LEASE_SECONDS);

async function work(body, signal) {
  await sleep(1000 * (body.seconds ?? 0), null, { signal }); // Stands for slow work.
  return { words: (body.text ?? body).match(/\S+/g)?.length ?? 0 };
}

// With its key, a call whose answer was lost is safe to repeat. So a restart of the bus loses nothing.
async function call(path, fields) {
  const headers = { Authorization: `Bearer ${DISCO_BUS_TOKEN}`, "Content-Type": "application/json" };
  const body = JSON.stringify({ ...fields, key: randomUUID() });
  for (let tries = 1; ; tries++) {
    try {
      const signal = AbortSignal.timeout(40_000);
      const response = await fetch(`${DISCO_BUS_URL}/v1/${path}`, { method: "POST", headers, body, signal });
      const answer = await response.json();
      if (response.ok) return answer;
      throw Object.assign(new Error(answer.error.message), { refused: response.status < 500 && response.status !== 429 });
    } catch (error) {
      if (error.refused || tries === 60) throw error;
      await sleep(1000);
    }
  }
}

while (true) {
  const { messages } = await call("ping_read", { limit: 1, wait: 30, lease, kinds: ["request"] });
  for (const { id, attempt, body } of messages) {
    // A renewal is refused once the request is cancelled or another worker has it.
    const lost = new AbortController();
    const renew = () => call(`messages/${id}/progress`, { attempt }).catch((error) => lost.abort(error));
    const renewing = setInterval(renew, (1000 * lease) / 3);
    const reply = await work(body, lost.signal).then(
      (result) => ({ body: result }),
      (error) => ({ body: error.message, outcome: "error" }),
    );
    clearInterval(renewing);
    if (lost.signal.aborted) console.error(`Dropped ${id}: ${lost.signal.reason.message}`);
    else await call("ping", { reply_to: id, attempt, ...reply }).catch((error) => console.error(error.message));
  }
}
