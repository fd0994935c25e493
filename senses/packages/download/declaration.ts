import { z } from "zod";
import { hostAndPort } from "../../shared/http.ts";
import type { Sense } from "../../shared/sense.ts";
import { type Archive, type Digest, digestSchema as digest, versionSchema } from "../registries/schema.ts";
import type { Address } from "../../shared/service.ts";
import { isCommandName, isPackageName } from "./schema.ts";

/** A package that something needs. */
export interface Wanted {
  name: string;
  /** A version, a range or a tag. */
  range: string;
  /** The optional features of a Python package that are asked for. */
  extras?: string[];
}

export interface Dependency extends Wanted {
  /** The name that it is imported by. */
  as: string;
  kind: "required" | "optional" | "peer" | "optional-peer";
}

/** What an install must know of a release. */
export interface Manifest {
  name: string;
  version: string;
  archive: Archive;
  dependencies: Dependency[];
  /** Its commands, and the file that each runs. */
  commands: [name: string, path: string][];
  hasInstallScript: boolean;
  /** Whether it is meant for the twin: Linux with glibc, on this machine's processor. */
  fitsTwin: boolean;
}

export interface LookUpRequest {
  ecosystem: "npm" | "PyPI";
  wanted: (Wanted & { registry: Address })[];
  /** The version of the twin's Python. */
  python?: string;
}

/** In the order of the request, `null` for what the registry does not have. */
export interface LookUpReply {
  manifests: (Manifest | null)[];
}

export interface Download extends Address {
  /** Its name in the folder. */
  file: string;
  /** `name@version`. */
  label: string;
  digest: Digest;
}

export interface FetchRequest {
  folder: string;
  downloads: Download[];
  /** What the earlier requests of this install saved. */
  savedBytes: number;
}

export interface FetchReply {
  /** The downloads that were sent elsewhere. The agent vets each address, and asks again. */
  redirects: { file: string; url: string }[];
  /** The files whose hash is not the expected one. */
  mismatched: string[];
  /** With what this request added. */
  savedBytes: number;
}

const access = { url: z.string(), authorization: z.string().optional() };
const wanted = { name: z.string(), range: z.string(), extras: z.array(z.string()).optional() };

// These become paths, so they skip cleaning and are held to shapes that cannot leave a folder.
const packageName = z.string().refine(isPackageName, "is no package name");
const commandName = z.string().refine(isCommandName, "is no command name");
const pathInside = z.string().refine((path) => !path.split(/[\\/]/).includes(".."));

const manifestSchema: z.ZodType<Manifest> = z.object({
  name: packageName,
  version: versionSchema,
  archive: z.object({ url: z.string(), kind: z.enum(["tarball", "wheel", "sdist"]), digest: digest.optional() }),
  dependencies: z.array(
    z.object({ ...wanted, as: packageName, kind: z.enum(["required", "optional", "peer", "optional-peer"]) }),
  ),
  commands: z.array(z.tuple([commandName, pathInside])),
  hasInstallScript: z.boolean(),
  fitsTwin: z.boolean(),
});

/** The job that finds which releases an install needs. */
export const lookUpSense: Sense<LookUpRequest, LookUpReply> = {
  name: "packages",
  entry: import.meta.resolve("./look_up.ts"),
  request: z.object({
    ecosystem: z.enum(["npm", "PyPI"]),
    wanted: z.array(z.object({ ...wanted, registry: z.object(access) })),
    python: z.string().optional(),
  }),
  reply: z.object({ manifests: z.array(manifestSchema.nullable()) }),
  grant: ({ wanted }) => ({ net: wanted.map(({ registry }) => hostAndPort(registry.url)) }),
  proxied: true,
  verbatim: ["manifests"],
};

/** The job that saves archives to a throwaway folder. It opens none of them. */
export const fetchSense: Sense<FetchRequest, FetchReply> = {
  name: "packages",
  entry: import.meta.resolve("./fetch.ts"),
  request: z.object({
    folder: z.string(),
    downloads: z.array(z.object({ ...access, file: z.string(), label: z.string(), digest })),
    savedBytes: z.int(),
  }),
  reply: z.object({
    redirects: z.array(z.object({ file: z.string(), url: z.string() })),
    mismatched: z.array(z.string()),
    savedBytes: z.int(),
  }),
  grant: ({ folder, downloads }) => ({ write: [folder], net: downloads.map(({ url }) => hostAndPort(url)) }),
  proxied: true,
  verbatim: ["redirects"],
};
