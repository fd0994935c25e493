import type { Language, Reading } from "../reading.ts";
import { ARGUMENT, bounded, marksOf, REMOTE, SECRET } from "../values.ts";
import { Cursor } from "./cursor.ts";
import { type Effects, ITEM_BREAK, type Summary } from "./effects.ts";
import { moduleName } from "./imports.ts";
import { loopNames, secretItem } from "./loops.ts";
import { Scope, type Value } from "./scope.ts";
import type { Token } from "./tokens.ts";
import * as is from "./vocabulary.ts";

const MAX_DEPTH = 400;
const DECLARES = /^(?:const|let|var|my)$/;
const DEFINES = /^(?:function|def|fn|func|sub)$/;
const KEYWORD = /^(?:await|async|new|mut|typeof|void|yield|export|default|if|elif|else|while|for|in|of|with|try|do)$/;
const GLOBAL_OBJECT = /^(?:globalThis|global|window|self|builtins|__builtins__)\./;
const OWN_PROGRAM: Record<string, string> = { "process.execPath": "node", "sys.executable": "python" };
/** A condition that an install or a test run does not meet by itself. */
const ASKED_FOR = /^(?:argv|environ|getenv)$/;

interface Setting {
  tokens: Token[];
  reading: Reading;
  language: Language;
  effects: Effects;
  summaries: Map<string, Summary>;
  scope: Scope;
}

/** One pass over a file's tokens, which works out each expression and hands each call to `Effects`. */
export class Walker extends Cursor {
  readonly #setting: Setting;
  #scope: Scope;
  #depth = 0;
  /** What the parameters of a callback that is written here will be given. */
  #given = "";
  /** The name that a function written here is being assigned to. */
  #naming?: string;
  #printed = "";

  constructor(setting: Setting) {
    super(setting.tokens);
    this.#setting = setting;
    this.#scope = setting.scope;
  }

  /** Reads the whole file, and gives the marks of what it prints. */
  all(): string {
    for (; this.peek(); this.at++) this.#sequence();
    return this.#printed;
  }

  /** The expressions up to the next closing bracket. */
  #sequence(): Value[] {
    const values: Value[] = [];
    while (this.peek() && !this.sees(")", "]", "}")) {
      if (this.sees(",", ";") || this.peek()!.type === "end") this.at++;
      else values.push(this.#expression());
    }
    return values;
  }

  #bracketed(): Value[] {
    this.at++;
    const values = this.#sequence();
    this.at++;
    return values;
  }

  #expression(): Value {
    if (this.#depth++ > MAX_DEPTH) throw new RangeError(`it nests deeper than the limit of ${MAX_DEPTH} levels`);
    const { reading } = this.#setting;
    const { onLoad } = reading;
    const isCondition = /^(?:el)?if$/.test(this.peek()?.text ?? "");
    const parts: Value[] = [];
    let declares = false;
    while (!this.endsExpression()) {
      const token = this.peek()!;
      const word = token.type === "name" ? token.text : "";
      const itemNames = word === "in" || word === "of" ? loopNames(this) : [];
      if (itemNames.length > 0) parts.push(this.#loop(itemNames));
      else if (DECLARES.test(word) || KEYWORD.test(word)) {
        declares ||= DECLARES.test(word);
        this.at++;
      } else if (word === "return") {
        this.at++;
        this.#returns(this.#expression().text);
      } else if (word === "as" && this.#setting.language === "python") {
        this.#scope.declare(this.peek(1)?.text ?? "", parts.at(-1) ?? { text: "" });
        this.at += 2;
      } else if (token.type === "mark" && !this.sees("(", "[", "{")) {
        if (token.text === "/" && parts.length > 0) parts.push({ text: "/" });
        if (token.text === ":" || token.text === "||") parts.push({ text: " " });
        this.at++;
      } else {
        const start = this.at;
        const value = this.#operand();
        if (declares && this.sees(":")) this.skipType();
        if (
          isCondition && this.namesBetween(start, Math.min(this.at, start + 6)).some((name) => ASKED_FOR.test(name))
        ) {
          reading.onLoad = false;
        }
        parts.push(this.sees("=", "+=", ":=") ? this.#assignment(start, value, declares) : value);
      }
    }
    reading.onLoad = onLoad;
    this.#depth--;
    return parts.length === 1 ? parts[0] : { text: this.#joined(parts, "") };
  }

  /** Reads what a loop goes through, and hands a secret in it on to the loop's names. */
  #loop(names: string[]): Value {
    this.at++;
    if (!this.sees("(", "[") && this.peek()?.type !== "name") return { text: "" };
    const list = this.#operand();
    const item = secretItem(list.text, this);
    for (const name of names) {
      // An earlier loop may have used the same name.
      if (item || this.#scope.get(name)?.text === SECRET) this.#scope.declare(name, { text: item ?? "" });
    }
    return list;
  }

  #assignment(start: number, target: Value, declares: boolean): Value {
    const { tokens, language } = this.#setting;
    const end = this.at;
    const names = this.namesBetween(start, end);
    const adds = this.sees("+=");
    const isKeyword = language === "python" && /^[(,]$/.test(tokens[start - 1]?.text ?? "");
    const isPattern = tokens[start].type === "mark";
    const isMember = !isPattern && !declares && end - start > 1;
    this.at++;
    this.#naming = isMember ? names.at(-1) : names[0];
    const value = this.#expression();
    this.#naming = undefined;
    if (isKeyword) return { text: `${names[0]}=${value.text.replace("$", "")}` };

    const bind = (name: string, bound: Value): void =>
      declares || (language === "python" && !isMember)
        ? this.#scope.declare(name, bound)
        : this.#scope.assign(name, bound);
    if (isPattern) {
      const text = marksOf(value.text).replace(SECRET, "");
      for (let index = start + 1; index < end; index++) {
        const member = tokens[tokens[index - 1].text === ":" ? index - 2 : index].text;
        if (tokens[index].type === "name") {
          bind(tokens[index].text, { text, chain: value.chain && `${value.chain}.${member}` });
        }
      }
    } else if (isMember) {
      // An object that is given a secret holds one.
      if (value.text.includes(SECRET) && !/^(?:this|self)$/.test(names[0])) bind(names[0], { text: SECRET });
    } else if (adds) bind(names[0], { text: bounded(marksOf(value.text) + target.text + value.text) });
    else bind(names[0], { text: bounded(value.text || `$${names[0]}`), chain: value.chain });
    return { text: "" };
  }

  #operand(): Value {
    const first = this.peek()!;
    const definition = this.#function();
    if (definition) return definition;
    this.#naming = undefined;
    let value = this.#primary();
    let receiver = "";
    for (;;) {
      const member = this.takeMember();
      if (member !== undefined) {
        receiver = value.text;
        value = this.#member(value, member);
      } else if (this.sees("[")) {
        receiver = value.text;
        value = this.#member(value, this.#joined(this.#bracketed(), "").slice(0, 60));
      } else if (this.sees("(") || this.#takesBareArgument(value)) {
        value = this.#call(value.chain ?? "", receiver, first.start);
        receiver = "";
      } else return value;
    }
  }

  #primary(): Value {
    const { type, text } = this.peek()!;
    if (type === "mark") {
      const items = this.#bracketed();
      if (text === "[") return { text: ITEM_BREAK + this.#joined(items, ITEM_BREAK) };
      return text === "(" && items.length > 0 && this.#setting.language !== "python"
        ? items.at(-1)!
        : { text: this.#joined(items, text === "(" ? ITEM_BREAK : " ") };
    }
    this.at++;
    if (type === "string") return { text };
    const known = this.#scope.get(text);
    return this.#named(known?.chain ?? text, known?.text || (/^\d/.test(text) ? text : `$${text}`));
  }

  #member({ chain = "", text }: Value, name: string): Value {
    if (is.ENVIRONMENT.test(chain)) return { text: `$${name}`, chain: `${chain}.${name}` };
    const dotted = `${chain.slice(-100)}.${name}`.replace(GLOBAL_OBJECT, "");
    return this.#named(dotted, marksOf(text).replace(SECRET, "") || `$${name}`);
  }

  #named(chain: string, text: string): Value {
    if (is.ENVIRONMENT.test(chain)) return { text: SECRET, chain };
    if (is.STANDARD_INPUT.test(chain)) return { text: marksOf(this.#setting.reading.input), chain };
    return { text: Object.hasOwn(OWN_PROGRAM, chain) ? OWN_PROGRAM[chain] : text, chain };
  }

  /** Ruby and Perl leave out the brackets of a call. */
  #takesBareArgument({ chain = "" }: Value): boolean {
    const next = this.peek();
    return this.#setting.language === "ruby" && /^(?:eval|system|exec|spawn|require_relative)$/.test(chain) &&
      (next?.type === "name" || next?.type === "string");
  }

  #call(callee: string, receiver: string, start: number): Value {
    const { reading, effects, summaries, language } = this.#setting;
    const outer = this.#given;
    this.#given = is.USES_NETWORK.test(callee) ? REMOTE : marksOf(receiver);
    const values = this.sees("(") ? this.#bracketed() : [this.#expression()];
    this.#given = outer;
    const args = values.map(({ text }) => reading.spend(text));
    reading.at(start, (this.peek(-1)?.start ?? start) + 1);

    if (is.LOADS_MODULE.test(callee)) {
      effects.loads(callee === "require_relative" ? `./${args[0]}` : args[0] ?? "");
      return { text: "", chain: moduleName(args[0] ?? "") };
    }
    if (callee.endsWith("promisify")) return values[0] ?? { text: "" };
    if (callee === "getattr") return this.#member(values[0] ?? { text: "" }, args[1] ?? "");
    if (/^(?:print|puts|console\.log)$/.test(callee)) this.#printed = marksOf(this.#printed + args.join(""));
    if (callee === "resolve" && args.length === 1) this.#returns(args[0]);
    // `.then(eval)` hands a value on without a call of its own.
    if (callee.endsWith(".then") && values[0]?.chain) {
      effects.of({ callee: values[0].chain, receiver: "", args: [receiver] });
    }
    if (/\.(?:push|append)$/.test(callee) && marksOf(args.join(""))) {
      this.#scope.assign(callee.split(".")[0], { text: marksOf(args.join("")) });
    }

    const own = language === "javascript" && is.USES_NETWORK.test(callee) ? undefined : summaries.get(callee);
    if (!own) return { text: effects.of({ callee, receiver, args }, this.#scope.summary) };
    for (const trait of own.traits) reading.note(trait);
    for (const sink of [...own.passesTo]) effects.of({ callee: sink, receiver: "", args }, this.#scope.summary);
    return { text: own.returns.replace(ARGUMENT, marksOf(args.join("")).replace(SECRET, "")) };
  }

  /** Reads a function, if one is written here. */
  #function(): Value | undefined {
    const { tokens, reading, summaries, language } = this.#setting;
    const first = this.peek()!;
    const hasKeyword = first.type === "name" && DEFINES.test(first.text);
    const ownName = hasKeyword && this.peek(1)?.type === "name" ? this.peek(1)!.text : undefined;
    const open = this.at + Number(hasKeyword) + Number(ownName !== undefined);
    const hasList = tokens[open]?.type === "mark" && tokens[open].text === "(";
    const close = hasList ? this.partnerOf(open) : open;
    if (close === undefined || (hasKeyword ? !hasList : tokens[close + 1]?.text !== "=>")) return undefined;
    if (!hasKeyword && (language !== "javascript" || tokens[close + 1].type !== "mark")) return undefined;

    const name = ownName ?? this.#naming;
    this.#naming = undefined;
    const summary = name
      ? summaries.get(name) ?? { passesTo: new Set(), traits: new Set(), returns: "" } satisfies Summary
      : undefined;
    if (name) summaries.set(name, summary!);
    const [outer, given, { onLoad, traitsOfFunction }] = [this.#scope, this.#given, reading];
    this.#scope = new Scope(outer, summary);
    for (const parameter of this.namesBetween(open, close + 1)) {
      if (!is.USES_NETWORK.test(parameter)) {
        this.#scope.declare(parameter, { text: name ? `$${parameter}${ARGUMENT}` : given });
      }
    }
    this.#given = "";
    reading.onLoad &&= !name;
    reading.traitsOfFunction = this.#scope.summary?.traits;
    this.at = close + 1;
    const { text } = this.#body(hasKeyword);
    if (name) this.#returns(text);
    [this.#scope, this.#given] = [outer, given];
    Object.assign(reading, { onLoad, traitsOfFunction });
    return { text: "" };
  }

  #body(hasKeyword: boolean): Value {
    if (!hasKeyword) this.at++;
    else if (this.#setting.language === "python") { while (this.peek() && !this.sees(":", "{")) this.at++; }
    else this.skipType();
    if (this.sees(":")) this.at++;
    if (!this.sees("{")) return this.#expression();
    this.#bracketed();
    return { text: "" };
  }

  #returns(text: string): void {
    const { summary } = this.#scope;
    if (summary) summary.returns = marksOf(summary.returns + text);
  }

  #joined(values: Value[], separator: string): string {
    const joined = this.#setting.reading.spend(values.map(({ text }) => text).join(separator));
    return values.length > 1 ? bounded(joined) : joined;
  }
}
