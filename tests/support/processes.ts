/** The ids of the live processes whose command line holds `word`. Linux only. */
export function processesNaming(word) {
  return Array.from(Deno.readDirSync("/proc"), ({ name }) => name).filter((name) => {
    try {
      return /^\d+$/.test(name) && Deno.readTextFileSync(`/proc/${name}/cmdline`).includes(word);
    } catch {
      return false;
    }
  }).map(Number);
}

/** Waits until `test` holds, and fails if it has not after half a minute. */
export async function eventually(test) {
  for (let tries = 0; !await test(); tries++) {
    if (tries === 1500) throw new Error(`Never came true: ${test}`);
    await new Promise((resolve) => setTimeout(resolve, 20));
  }
}

export const linuxOnly = { ignore: Deno.build.os !== "linux" };
