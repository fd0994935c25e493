import { keywordsOf } from "../../shared/keywords.ts";

const MOST_KEYWORDS = 5;
/** GitHub does not count qualifiers in this. */
const LONGEST_QUERY = 256;
const QUALIFIER = /(?<!\S)-?(?:language|topic|stars|license|pushed|created|org|user|archived|in):\S+/g;

/** True of nearly every repository, and said in the description of few. */
const GENERIC =
  /^(?:librar(?:y|ies)|libs?|packages?|modules?|tools?|repos?|repositor(?:y|ies)|projects?|open-source|popular|maintained|modern|simple|easy|small|fast|lightweight|alternatives?|supports?|lets|handles?|files?|apps?)$/;

/** GitHub's name for each language. "Go" is one only where it is not the verb. */
const LANGUAGES: [RegExp, string][] = [
  [/\btypescript\b/i, "typescript"],
  [/\bjavascript\b/i, "javascript"],
  [/\bpython3?\b/i, "python"],
  [/\brust\b/i, "rust"],
  [/\bgolang\b|(?<=\b(?:in|for|a) )go\b|^go\b|\bgo$/i, "go"],
  [/\bjava\b/i, "java"],
  [/\bkotlin\b/i, "kotlin"],
  [/\bruby\b/i, "ruby"],
  [/\bphp\b/i, "php"],
  [/\bc\+\+/i, "cpp"],
  [/\bc#/i, "csharp"],
];

/**
 * Turns a sentence into searches, from the narrowest. GitHub wants every word to match, so filler is dropped, and each
 * further search keeps fewer words.
 */
export function searchesFor(intent: string): string[] {
  const qualifiers: string[] = intent.match(QUALIFIER) ?? [];
  const sentence = intent.replace(QUALIFIER, " ").trim();
  const named = LANGUAGES.filter(([name]) => name.test(sentence));
  // With two languages, as in "Python to Rust compiler", they are what it is about.
  const language = named.length === 1 && !intent.includes("language:") ? named[0] : undefined;
  if (language) qualifiers.push(`language:${language[1]}`);

  const words = keywordsOf(language ? sentence.replace(language[0], " ") : sentence);
  const telling = words.filter((word) => !GENERIC.test(word));
  const keywords = telling.length > 0 ? telling : words;
  const searches = [MOST_KEYWORDS, 3, 2, 1].map((most) =>
    [keywords.slice(0, most).join(" ").slice(0, LONGEST_QUERY), ...qualifiers].join(" ").trim()
  );
  return [...new Set(searches)].filter((search) => search !== "");
}
