/** Gives up on a look-up that cannot be cancelled. It runs on until the sense exits. */
export async function inTime<T>(who: string, timeoutMs: number, lookUp: Promise<T>): Promise<T> {
  const { promise: timeIsUp, reject } = Promise.withResolvers<never>();
  const timer = setTimeout(() => {
    reject(new Error(`${who} gave no answer within the limit of ${timeoutMs / 1000} s`));
  }, timeoutMs);
  try {
    return await Promise.race([lookUp, timeIsUp]);
  } finally {
    clearTimeout(timer);
  }
}
