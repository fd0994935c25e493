// The forms of what becomes a path in an install. None of them can leave its folder.

export function isPackageName(name: string): boolean {
  return name.length <= 214 && /^(@[\w~!*'()-][\w.~!*'()-]*\/)?[\w~!*'()-][\w.~!*'()-]*$/.test(name);
}

export function isCommandName(name: string): boolean {
  return name.length <= 214 && /^[\w-][\w.+-]*$/.test(name);
}

/** What an entry of `dependencies` asks for. With `npm:other@^1`, that is another package than its key. */
export function unaliased(key: string, spec: string): { name: string; range: string } {
  const alias = /^npm:(@?[^@]+)(?:@(.*))?$/.exec(spec);
  return alias ? { name: alias[1], range: alias[2] ?? "*" } : { name: key, range: spec };
}
