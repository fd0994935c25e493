/** What the calls of JavaScript, Python, Ruby, PHP, Perl, Rust and Go do, by their dotted names. */
import { anyOf, wholly } from "../patterns.ts";

export const OPENS_SOCKET = wholly(
  /(?:net|tls)\.(?:connect|createConnection|Socket|Dial)|socket(?:\.socket|\.create_connection)?/,
  /fsockopen|TCPSocket\.(?:new|open)|(?:.*\.)?TcpStream\.connect/,
);

export const USES_NETWORK = wholly(
  /fetch|node-fetch|XMLHttpRequest|WebSocket|navigator\.sendBeacon|dns\.(?:promises\.)?(?:lookup|resolve\w*)/,
  /(?:https?|axios|got|ky|undici|needle|superagent|request)(?:\.(?:get|post|put|request|fetch|stream|Get|Post))?/,
  /(?:requests|httpx|urllib3|aiohttp)\.(?:get|post|put|patch|request|stream|Session|Client|PoolManager)/,
  /(?:.*\.)?(?:urlopen|urlretrieve|HTTPS?Connection)|socket\.gethostbyname/,
  /Net\.HTTP\.\w+|URI\.open|curl_exec|(?:reqwest|ureq|minreq|attohttpc)\.(?:blocking\.)?(?:get|post|Client\.new)/,
  OPENS_SOCKET,
);

export const EVALUATES = wholly(
  /eval|Function|(?:.*\.)?Function\.constructor|instance_eval|execfile|module\._compile/,
  /vm\.(?:runIn\w+|Script|compileFunction)|(?:pickle|dill)\.loads/,
);

export const RUNS_SHELL = wholly(
  /(?:(?:child_process|shelljs|shell|cp|childProcess)\.)?exec|(?:.*\.)?(?:execSync|execaCommand(?:Sync)?)|execAsync/,
  /(?:os\.|IO\.|Kernel\.)?(?:system|popen)|subprocess\.get(?:status)?output|shell_exec|passthru|(?:zx|[bB]un|execa)\.\$/,
);

/** Go and Nox take each word of a command as an argument of its own. */
export const TAKES_WORDS = wholly(/exec\.Command|session\.run(?:_always|_install)?/);

export const STARTS_PROCESS = wholly(
  /(?:.*\.)?(?:spawn|spawnSync|execFile|execFileSync|execa|execaSync)|(?:child_process\.)?fork/,
  /subprocess\.(?:run|call|check_call|check_output|Popen)|os\.(?:exec[lv]p?e?|spawn[lv]p?e?|startfile)/,
  /Deno\.Command/,
  TAKES_WORDS,
);

/** Rust puts a command together by a chain of calls. */
export const BUILDS_COMMAND = wholly(/(?:.*\.)?Command\.new|.*\.args?/);
export const ENDS_COMMAND = wholly(/.*\.(?:status|output|spawn)/);

export const DECODES = wholly(
  /atob|(?:.*\.)?(?:(?:urlsafe_|standard_)?[ab](?:16|32|64|85)decode|decode64|base64_decode|decodebytes)/,
  /(?:.*\.)?(?:fromhex|unhexlify|a2b_\w+|decrypt|createDecipheriv|gzinflate|str_rot13|DecodeString)/,
  /(?:zlib|gzip|lzma|bz2)\.(?:decompress|(?:inflate|gunzip|unzip|brotliDecompress)\w*)|marshal\.loads|codecs\.decode/,
);

export const WRITES_FILE = wholly(
  /(?:.*\.)?(?:(?:write|append|output)(?:Text)?File(?:Sync)?|WriteFile)|file_put_contents|(?:File|fs|Bun)\.write/,
);
export const COPIES_FILE = wholly(/(?:.*\.)?(?:copyFile|cp|rename|symlink)(?:Sync)?|shutil\.(?:copy\w*|move)/);
export const OPENS_FILE = wholly(
  /(?:.*\.)?(?:open|openSync|read(?:Text)?File(?:Sync)?|ReadFile|create(?:Read|Write)Stream|read_to_string)/,
  /file_get_contents|File\.read/,
);

export const MAKES_TEMPORARY_FILE = wholly(/(?:.*\.)?NamedTemporaryFile/);
export const JOINS_PATH = wholly(/(?:.*\.)?(?:path\.(?:join|resolve)|Path|filepath\.Join|File\.join)|join|resolve/);
export const HOME_FOLDER = wholly(/(?:.*\.)?(?:homedir|Path\.home|Dir\.home|home_dir|UserHomeDir)/);
export const ENVIRONMENT = wholly(/(?:process|Bun)\.env|(?:os\.)?environ|ENV|\$_ENV/);
export const LISTS_ENVIRONMENT = wholly(/Deno\.env\.toObject|os\.Environ|(?:std\.)?env\.vars/);
export const READS_VARIABLE = wholly(/(?:.*\.)?(?:[gG]etenv|environ\.get|env\.get|env\.var)/);
export const STANDARD_INPUT = wholly(/(?:sys|process)\.stdin|STDIN/);
export const LOADS_MODULE = wholly(/require|import|__import__|importlib\.import_module|require_relative/);

/** Calls whose result still holds what they were given, or called on. */
export const KEEPS_CONTENT = new RegExp(
  String.raw`(?:^|\.)(?:${
    [
      "stringify|dumps|parse|loads|from|concat|toString|String|str|repr|bytes|dict|list|compile|format|join|to_json",
      "encode|decode|btoa|\\w*b64encode|encode64|hex|hexlify|urlencode|quote|encodeURI\\w*|URLSearchParams|Request",
      "keys|entries|values|items|assign|copy|map|filter|trim|strip|slice|replace|reverse|compress|gzipSync|unwrap|collect",
      "read|read_text|read_bytes|readlines|text|expanduser|expand_path|abspath|normalize|promisify|URL|URI",
    ].join("|")
  })$`,
);

/** A file with none of these words has no call that could be a sign, and need not be read token by token. */
export const WORTH_READING = anyOf(
  /eval|exec|\bFunction\b|spawn|\bfork\b|system|popen|passthru|child_process|subprocess|Command|\bvm\b|pickle|dill|\$`/,
  /session\.run/,
  /fetch|["':]https?["']|\bhttps?\.|HTTP|request|reqw|ureq|[sS]ock|urlopen|urlretrieve|urllib|httpx|aiohttp|axios/,
  /\b(?:got|ky|undici|needle|superagent|dns|net|tls)\b["'.]|sendBeacon|TcpStream|file_get_contents|URI\.open/,
  /homedir|home\(|HOME|USERPROFILE|~\/|\/(?:etc|root|home|Users)\/|decode|decompress|marshal|fromhex|atob|base64/,
  // A name may be spelled in pieces or codes.
  /["'] ?\+ ?["']|\\x|\\u00|\]\(|getattr/,
);
