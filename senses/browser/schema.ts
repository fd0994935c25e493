import { z } from "zod";
import { type CorsGrades, corsGradesShape, type HeaderGrades, headerGradesShape } from "../shared/web/schema.ts";

/** One response on the way to a page. */
export interface Hop {
  /** What was asked for. */
  url: string;
  /** The status that it gave. */
  status: number;
}

/** What a page is made of. Each list holds at most its first 100 items. */
export interface PageStructure {
  /** Its title. */
  title: string | null;
  /** The language that it declares. */
  lang: string | null;
  /** The encoding that it was read in. */
  encoding: string;
  /** Its visible headings, in order. */
  headings: { level: number; text: string }[];
  /** Its `<meta name="description">`. */
  metaDescription: string | null;
  /** Its `<meta name="viewport">`. */
  viewport: string | null;
  /** Its `<meta name="generator">`. */
  generator: string | null;
  /** The origins that it loads scripts from. */
  scriptOrigins: string[];
  /** The scripts that it loads. */
  scriptSrcs: string[];
  /** How many scripts stand in the page itself. */
  inlineScripts: number;
  /** Scripts from other origins that have no `integrity`. */
  externalScriptsNoSri: string[];
  /** How many images it shows. */
  imgCount: number;
  /** How many of them have no text alternative. */
  imgMissingAlt: number;
  /** How many characters of text a visitor sees before any script runs. */
  visibleTextLength: number;
  /** Whether it has the element that a client-side app draws into. */
  hasMountNode: boolean;
  /** What its frames load. */
  iframes: string[];
  /** The origins that it asks the browser to connect to early. */
  resourceHintOrigins: string[];
  /** The origins in its `srcset` attributes. */
  srcsetOrigins: string[];
}

/** One form. No value of a field is kept. */
export interface PageForm {
  /** Where it is sent. */
  action: string;
  /** `GET`, `POST` or `DIALOG`. */
  method: string;
  /** Its first 100 fields. */
  fields: { name: string; type: string; required: boolean }[];
  /** Whether it asks for a password or a card. */
  sensitive: boolean;
  /** Whether it is sent over plain http. */
  insecureTarget: boolean;
  /** Whether it is sent to another origin. */
  crossOrigin: boolean;
  /** Whether it has a hidden field that is named like a CSRF token. */
  hasCsrfToken: boolean;
}

/** A page's links to other pages. */
export interface PageLinks {
  /** How many there are. */
  total: number;
  /** How many stay within its origin. */
  internal: number;
  /** How many leave it. */
  external: number;
  /** How many open a new tab that can steer this one. */
  unsafeBlank: number;
  /** The first of the visible ones. */
  sample: { href: string; text: string }[];
  /** How many visible ones are not in `sample`. `maxLinks` asks for more. */
  omitted: number;
}

/** What the markup alone shows of accessibility. */
export interface PageAccessibility {
  /** Whether the page declares its language. */
  lang: boolean;
  /** The share of images with a text alternative, from 0 to 1; `null` without images. */
  imgAltCoverage: number | null;
  /** The share of form fields with a label, from 0 to 1; `null` without fields. */
  formFieldsLabeled: number | null;
  /** Whether no heading skips a level. */
  headingOrderOk: boolean;
}

/** A library that a page loads. */
export interface PageLibrary {
  /** Its name on npm. */
  name: string;
  /** Its version. */
  version: string;
  /** The script. */
  url: string;
  /** What names the version: the script's URL, or the banner in it. */
  source: "url" | "banner";
}

/** What a browser makes of a page's headers and of what it loads. */
export interface PageSecurity extends HeaderGrades, CorsGrades {
  /** What an https page loads over plain http. */
  mixedContent: string[];
  /** Scripts from other origins. */
  thirdPartyScripts: string[];
  /** The names of cookies that lack a flag which they need. */
  insecureCookies: string[];
}

/** What was read from the final response. A part is `null` when there was none, or it was not HTML. */
export interface PageReport {
  /** Its status. */
  status: number | null;
  /** Its media type. */
  contentType: string | null;
  /** Whether only a part of it was read. */
  truncated: boolean;
  /** How much of it scripts draw. Voyager runs none. */
  render: "static" | "hybrid" | "client-heavy" | null;
  /** How sure that is. */
  renderConfidence: "strong" | "moderate" | "weak";
  /** Whether its content is missing until scripts run. */
  needsJavaScript: boolean;
  /** The start of its visible text, framed as untrusted. */
  text: string | null;
  /** What it is made of. */
  structure: PageStructure | null;
  /** Its first 100 forms. */
  forms: PageForm[];
  /** Its links. */
  links: PageLinks | null;
  /** Its basic accessibility. */
  a11y: PageAccessibility | null;
  /** Its defences. */
  security: PageSecurity | null;
  /** The libraries that it loads. */
  libraries: PageLibrary[];
}

const strings = z.array(z.string());
const textOrNull = z.string().nullable();

export const hopSchema: z.ZodType<Hop> = z.object({ url: z.string(), status: z.int() });

const structureSchema: z.ZodType<PageStructure> = z.object({
  title: textOrNull,
  lang: textOrNull,
  encoding: z.string(),
  headings: z.array(z.object({ level: z.int(), text: z.string() })),
  metaDescription: textOrNull,
  viewport: textOrNull,
  generator: textOrNull,
  scriptOrigins: strings,
  scriptSrcs: strings,
  inlineScripts: z.int(),
  externalScriptsNoSri: strings,
  imgCount: z.int(),
  imgMissingAlt: z.int(),
  visibleTextLength: z.int(),
  hasMountNode: z.boolean(),
  iframes: strings,
  resourceHintOrigins: strings,
  srcsetOrigins: strings,
});

const formSchema: z.ZodType<PageForm> = z.object({
  action: z.string(),
  method: z.string(),
  fields: z.array(z.object({ name: z.string(), type: z.string(), required: z.boolean() })),
  sensitive: z.boolean(),
  insecureTarget: z.boolean(),
  crossOrigin: z.boolean(),
  hasCsrfToken: z.boolean(),
});

const linksSchema: z.ZodType<PageLinks> = z.object({
  total: z.int(),
  internal: z.int(),
  external: z.int(),
  unsafeBlank: z.int(),
  sample: z.array(z.object({ href: z.string(), text: z.string() })),
  omitted: z.int(),
});

const accessibilitySchema: z.ZodType<PageAccessibility> = z.object({
  lang: z.boolean(),
  imgAltCoverage: z.number().nullable(),
  formFieldsLabeled: z.number().nullable(),
  headingOrderOk: z.boolean(),
});

const securitySchema: z.ZodType<PageSecurity> = z.object({
  ...headerGradesShape,
  ...corsGradesShape,
  mixedContent: strings,
  thirdPartyScripts: strings,
  insecureCookies: strings,
});

export const pageReportSchema: z.ZodType<PageReport> = z.object({
  status: z.int().nullable(),
  contentType: textOrNull,
  truncated: z.boolean(),
  render: z.enum(["static", "hybrid", "client-heavy"]).nullable(),
  renderConfidence: z.enum(["strong", "moderate", "weak"]),
  needsJavaScript: z.boolean(),
  text: textOrNull,
  structure: structureSchema.nullable(),
  forms: z.array(formSchema),
  links: linksSchema.nullable(),
  a11y: accessibilitySchema.nullable(),
  security: securitySchema.nullable(),
  libraries: z.array(
    z.object({ name: z.string(), version: z.string(), url: z.string(), source: z.enum(["url", "banner"]) }),
  ),
});
