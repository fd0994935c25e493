interface CompiledFormat {
  name: string;
  start: RegExp;
  /** Whether the system runs it directly. */
  native: boolean;
}

const FORMATS: CompiledFormat[] = [
  { name: "a Linux program or library", start: /^\x7fELF/, native: true },
  { name: "a Windows program or library", start: /^MZ[^]{0,60}\0/, native: true },
  { name: "a macOS program or library", start: /^[\xce\xcf]\xfa\xed\xfe/, native: true },
  { name: "a Java class or a macOS program", start: /^\xca\xfe\xba\xbe/, native: true },
  { name: "a WebAssembly module", start: /^\0asm/, native: false },
];

/** The kind of compiled code that starts so. `head` has one character for each byte. */
export function compiledFormatOf(head: string): CompiledFormat | undefined {
  return FORMATS.find(({ start }) => start.test(head));
}
