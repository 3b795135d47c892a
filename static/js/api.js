const RETRY_MS = 2000;
const TIMEOUT_MS = 25000;
const TRANSIENT_STATUSES = [408, 425, 429];

/** Whose page this is. Someone else may have signed in on this browser since it loaded. */
export const owner = document.body.dataset.owner;

export const pause = (ms = RETRY_MS) =>
  new Promise((resolve) => {
    const done = new AbortController();
    done.signal.onabort = resolve;
    addEventListener("online", () => done.abort(), { signal: done.signal });
    setTimeout(() => done.abort(), ms);
  });

/** The server has understood the request and said no, so sending it again is no use. */
export class Refusal extends Error {}

/**
 * POST once. Return `{status, body}`, with `trouble` if the failure is transient.
 *
 * A 4xx that a proxy wrote, and not the app, has `isFromProxy` and a `body.detail` that says so.
 */
export async function attempt(url, body) {
  // Read each time, since signing in again changes it.
  const token = document.cookie.match(/(?:^|; )csrftoken=([^;]*)/)?.[1];
  try {
    const response = await fetch(url, {
      method: "POST",
      headers: { "Content-Type": "application/json", "X-CSRFToken": token, "X-Page-Of": owner },
      body: JSON.stringify(body),
      signal: AbortSignal.timeout(TIMEOUT_MS),
    });
    const { status } = response;
    if (status === 401) return { status, trouble: "You are signed out." };
    if (status >= 500 || TRANSIENT_STATUSES.includes(status)) return { status, trouble: "The server has a fault." };
    if (response.ok) return { status, body: status === 204 ? null : await response.json() };
    const error = await response.json().catch(() => null);
    if (typeof error?.detail === "string") return { status, body: error };
    const detail = `A proxy or firewall refused the request with status ${status}. Tell your administrator.`;
    return { status, body: { detail }, isFromProxy: true };
  } catch {
    return { status: 0, trouble: "The server is out of reach." };
  }
}

/** POST until the server answers. `onTrouble` is told why each failed try failed. */
export async function post(url, body, onTrouble) {
  for (;;) {
    const answer = await attempt(url, body);
    if (!answer.trouble && answer.status < 300) return answer.body;
    if (!answer.trouble) throw new Refusal(answer.body.detail);
    onTrouble(answer.trouble, answer.status);
    await pause();
  }
}
