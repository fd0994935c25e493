import { holdsCredentials } from "./places.ts";
import type { Reading } from "./reading.ts";
import { DECODED, marksOf, REMOTE, SECRET } from "./values.ts";

/** A comment, a string, the end of a statement, or a run of anything else. */
const TOKEN =
  /<#[^]*?(?:#>|$)|#[^\n]*|@(["'])\n[^]*?(?:\n\1@|$)|'[^']*'?|"(?:[^"`]|`[^])*"?|[|`][ \t]*\n|[;\n]|[^#'";\n<@|`]+|[^]/g;

const FETCHES =
  /\b(?:iwr|irm|curl|wget|Invoke-(?:WebRequest|RestMethod)|Start-BitsTransfer|(?:Down|Up)load(?:String|Data|File))\b/i;
const EVALUATES = /\b(?:iex|Invoke-Expression)\b|\[scriptblock\]::Create|Assembly\]::Load\(/i;
const DECODES = /FromBase64String|\[char\[\]\]/i;
const LISTS_ENVIRONMENT = /\b(?:Get-ChildItem|gci|dir|ls)\s+env:(?!\w)|GetEnvironmentVariables\(/i;
const WRITES = /\b(?:Add-Content|Set-Content|Out-File|Copy-Item|WriteAll(?:Text|Bytes))\b|>/i;
const SAVES_DOWNLOAD = /-OutFile|-o\s|-Destination|DownloadFile/i;
const LAUNCHER = /^(?:&|\.|Start-Process|saps|start|Invoke-Item|-FilePath)$/i;
const OTHER_PROGRAM = /^(?:node|python3?|bash|sh|cmd|npm|pnpm|yarn|make|powershell|pwsh|mshta|certutil|schtasks|reg)$/i;

interface Statement {
  /** With its strings emptied, so that printed text is not taken for a command. */
  code: string;
  text: string;
  start: number;
  end: number;
}

/** Reads PowerShell a statement at a time: what one statement fetches and evaluates is taken to be one value. */
export function readPowerShell(source: string, reading: Reading): string {
  const variables = new Map<string, string>();
  let hasSocket = false;
  for (const { code, text, start, end } of statementsOf(source)) {
    reading.at(start, end);
    const words = Array.from(text.matchAll(/'([^']*)'|"([^"]*)"|[^\s(){},|]+/g), (m) => m[1] ?? m[2] ?? m[0]);
    const fetches = FETCHES.test(code) && reading.contacts(text);
    const held = Array.from(text.matchAll(/\$\w+/g), ([name]) => variables.get(name.toLowerCase()) ?? "").join("");
    const readsSecret = LISTS_ENVIRONMENT.test(code) || words.some(holdsCredentials);
    const marks = marksOf(
      held + (fetches ? REMOTE : "") + (DECODES.test(code) ? DECODED : "") + (readsSecret ? SECRET : ""),
    );
    hasSocket ||= /Sockets\.TCPClient/i.test(code);

    if (EVALUATES.test(code)) {
      if (hasSocket) reading.note("reverse-shell");
      reading.runsValue(marks);
    }
    if (fetches && marks.includes(SECRET)) reading.note("sends-secrets");
    if (/\bGet-FileHash\b/i.test(code)) reading.verifiesDownloads();
    if (/\bRegister-ScheduledTask\b/i.test(code)) reading.note("writes-outside");
    if (WRITES.test(code) || (fetches && SAVES_DOWNLOAD.test(code))) {
      for (const word of words.filter((word) => /^\$|\.\w+$/.test(word) && !word.includes("://"))) {
        reading.writes(word, marks);
      }
    } else noteLaunch(words, text, reading);

    const assigned = /^\s*(\$\w+)\s*=/.exec(code)?.[1];
    if (assigned) variables.set(assigned.toLowerCase(), marks);
  }
  return "";
}

function noteLaunch(words: string[], text: string, reading: Reading): void {
  const program = words.find((word) => !LAUNCHER.test(word)) ?? "";
  if (OTHER_PROGRAM.test(program.replace(/\.exe$/i, ""))) reading.run(text.replaceAll("\\", "/"), "shell");
  else if (LAUNCHER.test(words[0] ?? "") || /\.(?:ps1|exe|bat|cmd)$/i.test(program)) reading.runsFile(program);
}

function* statementsOf(source: string): Generator<Statement> {
  let [code, text, start] = ["", "", 0];
  for (const { 0: token, index } of `${source}\n`.matchAll(TOKEN)) {
    if (token === ";" || token === "\n") {
      if (code.trim()) yield { code, text, start, end: index };
      [code, text, start] = ["", "", index + 1];
    } else if (!/^<?#/.test(token)) {
      text += token;
      code += /^@?["']/.test(token) && !(/^@?"/.test(token) && token.includes("$(")) ? '""' : token;
    }
  }
  if (code.trim()) yield { code, text, start, end: source.length };
}
