/** One line of a git config file or of `.gitmodules`. */
export interface GitSetting {
  /** `section.name` or `section.subsection.name`, in lower case but for the subsection. */
  key: string;
  /** A name that stands alone has the value `true`. */
  value: string;
  line: number;
}

const BLANK_OR_COMMENT = /\s+|[#;][^\n]*/y;
const SECTION = /\[([A-Za-z0-9.-]+)(?:[^\S\n]+"((?:[^"\\\n]|\\[^\n])*)")?\]/y;
const NAME = /([A-Za-z][A-Za-z0-9-]*)[^\S\n]*(=?)/y;
const REST_OF_LINE = /[^\n]*/y;
const ESCAPES: Record<string, string> = { "\n": "", n: "\n", t: "\t", b: "\b" };

/** Reads settings in their order, as git does. A line that git would refuse is passed over; no include is followed. */
export function parseGitConfig(text: string): GitSetting[] {
  const settings: GitSetting[] = [];
  let [at, line, section] = [0, 1, ""];
  const advance = (end: number): void => {
    for (; at < end; at++) if (text[at] === "\n") line++;
  };
  const take = (pattern: RegExp): RegExpExecArray | null => {
    pattern.lastIndex = at;
    const match = pattern.exec(text);
    if (match) advance(pattern.lastIndex);
    return match;
  };
  while (at < text.length) {
    if (take(BLANK_OR_COMMENT)) continue;
    const header = take(SECTION);
    const name = header ? null : take(NAME);
    if (header) {
      const subsection = header[2] === undefined ? "" : `${header[2].replace(/\\(.)/gs, "$1")}.`;
      section = `${header[1].toLowerCase()}.${subsection}`;
    } else if (name) {
      const { value, end } = name[2] ? valueAt(text, at) : { value: "true", end: at };
      settings.push({ key: section + name[1].toLowerCase(), value, line });
      advance(end);
    } else take(REST_OF_LINE);
  }
  return settings;
}

/** The value that counts for `key`, which is the last. */
export function gitSetting(settings: readonly GitSetting[], key: string): string | undefined {
  return settings.findLast((setting) => setting.key === key)?.value;
}

function valueAt(text: string, start: number): { value: string; end: number } {
  let [value, spaces, quoted, end] = ["", "", false, start];
  for (; end < text.length && text[end] !== "\n"; end++) {
    const character = text[end];
    if (!quoted && (character === "#" || character === ";")) break;
    if (!quoted && (character === " " || character === "\t")) {
      if (value !== "") spaces += character;
      continue;
    }
    value += spaces;
    spaces = "";
    if (character === '"') quoted = !quoted;
    else if (character === "\\") value += ESCAPES[text[++end]] ?? text[end] ?? "";
    else value += character;
  }
  return { value, end };
}
