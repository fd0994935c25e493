import { createHash, generateKeyPairSync, sign } from "node:crypto";
import { initializeCA, initializeCTLog, initializeTLog } from "@sigstore/mock";

const SOURCE_REPOSITORY = "1.3.6.1.4.1.57264.1.12";
const ISSUER = "1.3.6.1.4.1.57264.1.8";
const PAYLOAD_TYPE = "application/vnd.in-toto+json";

const newKeys = () => generateKeyPairSync("ec", { namedCurve: "P-256" });
const base64 = (bytes) => Buffer.from(bytes).toString("base64");
const sha256 = (bytes, encoding) => createHash("sha256").update(bytes).digest(encoding);

/** A Sigstore of our own: `trustedRoot` is the text of its root, and `attest` signs provenance under it. */
export async function sigstore() {
  const ctLog = await initializeCTLog(newKeys());
  const [authority, log] = [
    await initializeCA(newKeys(), ctLog),
    await initializeTLog("https://log.example", newKeys()),
  ];
  const validFor = { start: "2020-01-01T00:00:00Z" };
  const describeLog = ({ publicKey }) => ({
    baseUrl: "https://log.example",
    hashAlgorithm: "SHA2_256",
    publicKey: { rawBytes: base64(publicKey), keyDetails: "PKIX_ECDSA_P256_SHA_256", validFor },
    logId: { keyId: sha256(publicKey, "base64") },
  });
  return {
    trustedRoot: JSON.stringify({
      tlogs: [describeLog(log)],
      ctlogs: [describeLog(ctLog)],
      certificateAuthorities: [{
        certChain: { certificates: [{ rawBytes: base64(authority.rootCertificate) }] },
        validFor,
      }],
    }),
    attest: (facts) => attest(facts, authority, log),
  };
}

async function attest(
  { purl, sha512, repository, workflowIn = repository, issuer = "https://token.actions.githubusercontent.com" },
  authority,
  log,
) {
  const keys = newKeys();
  const certificate = await authority.issueCertificate({
    publicKey: keys.publicKey.export({ format: "der", type: "spki" }),
    subjectAltName: `${workflowIn}/.github/workflows/release.yml@refs/heads/main`,
    extensions: [{ oid: ISSUER, value: issuer }, { oid: SOURCE_REPOSITORY, value: repository }],
  });
  const payload = JSON.stringify({
    subject: [{ name: purl, digest: { sha512 } }],
    predicateType: "https://slsa.dev/provenance/v1",
  });
  const signed = `DSSEv1 ${PAYLOAD_TYPE.length} ${PAYLOAD_TYPE} ${payload.length} ${payload}`;
  const signature = base64(sign("sha256", Buffer.from(signed), keys.privateKey));
  const pem = `-----BEGIN CERTIFICATE-----\n${base64(certificate)}\n-----END CERTIFICATE-----\n`;
  const [entry] = Object.values(
    await log.log({
      apiVersion: "0.0.1",
      kind: "dsse",
      spec: {
        payloadHash: { algorithm: "sha256", value: sha256(payload, "hex") },
        signatures: [{ signature, verifier: base64(pem) }],
      },
    }),
  );
  return {
    mediaType: "application/vnd.dev.sigstore.bundle+json;version=0.1",
    dsseEnvelope: { payload: base64(payload), payloadType: PAYLOAD_TYPE, signatures: [{ sig: signature }] },
    verificationMaterial: {
      x509CertificateChain: { certificates: [{ rawBytes: base64(certificate) }] },
      tlogEntries: [{
        logIndex: String(entry.logIndex),
        logId: { keyId: base64(Buffer.from(entry.logID, "hex")) },
        kindVersion: { kind: "dsse", version: "0.0.1" },
        integratedTime: String(entry.integratedTime),
        inclusionPromise: { signedEntryTimestamp: entry.verification.signedEntryTimestamp },
        canonicalizedBody: entry.body,
      }],
    },
  };
}
