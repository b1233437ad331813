// Calls to the API, as the person who is signed in.

import { draft, emit } from "./state.js";

export const ROOT = "/api/v1/";
export const DRAFT = `drafts/${draft.id}/`;
const PATIENCE_MS = 90_000;

/** `status` is 0 if no reply came. */
export class ApiError extends Error {
  constructor(message, status) {
    super(message);
    this.status = status;
  }
}

export async function call(method, path, question, patienceMs = PATIENCE_MS) {
  let body = question;
  // The cookie, not the page, has the token: signing in again from another tab changes it.
  const headers = { "X-CSRFToken": document.cookie.match(/(?:^|; )csrftoken=([^;]*)/)?.[1] ?? "" };
  if (body && !(body instanceof FormData)) {
    headers["Content-Type"] = "application/json";
    body = JSON.stringify(body);
  }
  let response, reply;
  try {
    const signal = AbortSignal.timeout(patienceMs);
    response = await fetch(ROOT + path, { method, headers, body, signal, cache: "no-store" });
    reply = response.status === 204 ? null : await response.json();
  } catch {
    throw new ApiError("The site cannot be reached. Check your connection.", 0);
  }
  if (response.ok) return reply;
  for (const kind of ["vocabulary", "glossary"]) {
    if (reply.error?.fields[kind]) emit("list gone", { kind, id: question[kind] });
  }
  throw new ApiError(reply.error?.message ?? response.statusText, response.status);
}
