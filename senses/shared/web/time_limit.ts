/** A signal that aborts after a time. Its reason is `name`, which messages use to say which limit was reached. */
export function timeLimit(milliseconds: number, name: string): AbortSignal {
  const limit = new AbortController();
  Deno.unrefTimer(setTimeout(() => limit.abort(name), milliseconds));
  return limit.signal;
}

/** The signal for one connection, within the `deadline` of the whole look. */
export function patience(timeoutMs: number, deadline: AbortSignal): AbortSignal {
  return AbortSignal.any([deadline, timeLimit(timeoutMs, `the limit of ${timeoutMs / 1000} s that --timeout sets`)]);
}
