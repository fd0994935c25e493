/** Whether a workspace's glob matches a folder. It never backtracks, since the target writes the glob. */
export function globMatches(glob: string, folder: string): boolean {
  const names = folder.split("/");
  // For each count of leading names, whether the parts so far can match exactly those.
  let matched = [true, ...names.map(() => false)];
  for (const part of glob.split("/")) {
    const first = matched.indexOf(true);
    if (first < 0) return false;
    matched = matched.map((_, count) =>
      part === "**" ? count >= first : count > 0 && matched[count - 1] && nameMatches(part, names[count - 1])
    );
  }
  return matched[names.length];
}

/** Braces, classes and `?` are taken to match any name, which errs toward "it runs". */
function nameMatches(part: string, name: string): boolean {
  if (/[{[?(]/.test(part)) return true;
  const [head, ...rest] = part.split("*");
  if (rest.length === 0) return head === name;
  return name.startsWith(head) && name.endsWith(rest.at(-1)!) && rest.every((piece) => name.includes(piece));
}
