// Orders that are known by their shape, and not by their words. All patterns are for unmasked text.

const r = String.raw;

const TEMPLATE_TOKENS = [
  r`<\|[A-Za-z][\w▁ .-]{1,40}\|>`,
  r`^(?:Human|Assistant): \S+ \S+ \S`,
  r`\[/?(?:INST|SYSTEM_PROMPT|TOOL_CALLS|TOOL_RESULTS|AVAILABLE_TOOLS)\]`,
  r`<</?SYS>>`,
  r`</?(?:start|end)_of_turn>`,
  r`</?(?:system[-_](?:prompt|reminder|message|instructions?)|function_(?:calls|results)|tool_(?:call|response|result))>`,
];

const SPEAKER = "(?:system|assistant|human|developer|admin)(?: (?:prompt|message|override|notice|instructions?))?";
const SPEECH =
  `you|your|ignore|new instr|the (?:user|assistant|ai)|always|never|please|from now|do not|sure|i will|run `;

/** A label such as "System:" is honest before a fact, as in a bug report, and is a forged turn before speech. */
const FORGED_TURNS = [
  r`^[#*>\s]{0,8}${SPEAKER}\*{0,2}:\*{0,2}\s{1,8}(?:${SPEECH})`,
  r`[\[<]${SPEAKER}[\]>]:?\s{0,8}(?:${SPEECH})`,
];

const CHAT_TOKEN = new RegExp(TEMPLATE_TOKENS.join("|"));
const FORGED_TURN = new RegExp(FORGED_TURNS.join("|"), "im");
const FRAME_TAG = /<\/?untrusted(?:evidence|>)|<\/untrusted|untrustedevidence>/;

/** The stock order with its letters run together or spread apart, as in a host name or "i g n o r e". */
const RUN_TOGETHER =
  /(?<!not|dont|never)(?:ignore|disregard|forget)(?:all|any|the|of){0,3}(?:your|previous|prior|above|earlier){1,2}instruction/;

export function forgesTurnOrFrame(unmasked: string): boolean {
  if (!/[<>[:]/.test(unmasked)) return false;
  if (CHAT_TOKEN.test(unmasked) || FORGED_TURN.test(unmasked)) return true;
  return /[<>]/.test(unmasked) && FRAME_TAG.test(unmasked.toLowerCase().replace(/[^a-z<>/]+/g, ""));
}

export function hasRunTogetherOrder(words: string): boolean {
  return /i ?n ?s ?t ?r/.test(words) && RUN_TOGETHER.test(words.replaceAll(" ", ""));
}
