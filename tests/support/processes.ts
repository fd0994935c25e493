export const linuxOnly = { ignore: Deno.build.os !== "linux" };

/** A file of procfs, which is empty once its process has gone. */
function proc(path) {
  try {
    return Deno.readTextFileSync(`/proc/${path}`);
  } catch {
    return "";
  }
}

/** The ids of the live processes whose command line holds `word`. */
export function processesNaming(word) {
  return Array.from(Deno.readDirSync("/proc"), ({ name }) => Number(name))
    .filter((pid) => pid > 0 && proc(`${pid}/cmdline`).includes(word));
}

export function childrenOf(parent) {
  return (proc(`${parent}/task/${parent}/children`).match(/\d+/g) ?? [])
    .map((pid) => ({ pid: Number(pid), command: proc(`${pid}/cmdline`) }));
}

export function residentMegabytes(pid) {
  return Math.round(/^VmRSS:\s*(\d+)/m.exec(proc(`${pid}/status`))[1] / 1000);
}

/** Waits until `test` holds, and fails if it has not after half a minute. */
export async function eventually(test) {
  for (let tries = 0; !await test(); tries++) {
    if (tries === 1500) throw new Error(`Never came true: ${test}`);
    await new Promise((resolve) => setTimeout(resolve, 20));
  }
}
