const LETTERS = "ABCDEFGHIJKLMNOPQRSTUVWXYZabcdefghijklmnopqrstuvwxyz";
const ALPHANUMERIC = `${LETTERS}0123456789`;
const HEX = "0123456789abcdef";

/** Made-up characters that look random, the same ones for each `seed`. */
export function noise(length, seed = 1, alphabet = ALPHANUMERIC) {
  let state = Math.imul(seed, 0x9e3779b1);
  return Array.from({ length }, () => {
    state = (Math.imul(state, 1664525) + 1013904223) >>> 0;
    return alphabet[Math.floor((state / 2 ** 32) * alphabet.length)];
  }).join("");
}

export const githubToken = (seed = 1) => `ghp_${noise(36, seed)}`;

export function pem(label, seed = 1) {
  const lines = `MIIE${noise(500, seed)}`.match(/.{1,64}/g);
  return [`-----BEGIN ${label}-----`, ...lines, `-----END ${label}-----`].join("\n");
}

const hex = (length) => noise(length, 1, HEX);
const upper = (length) => noise(length, 1, "ABCDEFGHIJKLMNOPQRSTUVWXYZ234567");

/** A made-up token of each format, by the name that it should get. */
export const TOKENS = [
  ["a 1Password service account token", `ops_${btoa(JSON.stringify({ key: noise(105) }))}`],
  ["an age secret key", `AGE-SECRET-KEY-1${upper(58)}`],
  ["an Anthropic API key", `sk-ant-api03-${noise(93)}AA`],
  ["an Anthropic admin or OAuth token", `sk-ant-oat01-${noise(95)}`],
  ["an Atlassian API token", `ATATT3${noise(186)}`],
  ["an AWS access key ID", `AKIA${upper(16)}`],
  ["a temporary AWS access key ID", `ASIA${upper(16)}`],
  ["a Cloudflare API token", `cfut_${noise(40)}${hex(8)}`],
  ["a Databricks token", `dapi${hex(32)}`],
  ["a DigitalOcean token", `dop_v1_${hex(64)}`],
  ["a Discord webhook", `discord.com/api/webhooks/918273645091827364/${noise(68)}`],
  ["a Docker access token", `dckr_pat_${noise(27)}`],
  ["a Doppler token", `dp.st.prd.${noise(43)}`],
  ["a Figma access token", `figd_${noise(40)}`],
  ["a GitHub app token", `ghs_4821_${noise(30)}.${noise(60, 2)}.${noise(40, 3)}`],
  ["a GitHub token", githubToken()],
  ["a fine-grained GitHub token", `github_pat_${noise(22)}_${noise(59, 2)}`],
  ["a GitLab access token", `glpat-${noise(20)}`],
  ["a GitLab runner, deploy or trigger token", `glrt-${noise(20)}`],
  ["a Google API key", `AIza${noise(35)}`],
  ["a Google OAuth client secret", `GOCSPX-${noise(28)}`],
  ["a Google OAuth access token", `ya29.${noise(120)}`],
  ["a Grafana token", `glsa_${noise(32)}_${hex(8)}`],
  ["a Groq API key", `gsk_${noise(52)}`],
  ["a HashiCorp Vault token", `hvs.${noise(95)}`],
  ["a Heroku API key", `HRKU-${noise(60)}`],
  ["a Hugging Face token", `hf_${noise(34, 1, LETTERS)}`],
  ["a LangSmith API key", `lsv2_pt_${hex(32)}_${hex(10)}`],
  ["a Linear API key", `lin_api_${noise(40)}`],
  ["a Netlify token", `nfp_${noise(36)}`],
  ["a Notion token", `ntn_48213957061${noise(35)}`],
  ["an npm token", `npm_${noise(36)}`],
  ["an OpenAI API key", `sk-proj-${noise(74)}T3BlbkFJ${noise(74, 2)}`],
  ["an OpenRouter API key", `sk-or-v1-${hex(64)}`],
  ["an OpenAI API key", `sk-${noise(20)}T3BlbkFJ${noise(20, 2)}`],
  ["a Perplexity API key", `pplx-${noise(48)}`],
  ["a Pinecone API key", `pcsk_${noise(6)}_${noise(63)}`],
  ["a PlanetScale credential", `pscale_pw_${noise(43)}`],
  ["a Postman API key", `PMAK-${hex(24)}-${hex(34)}`],
  ["a base64-encoded private key", btoa(pem("RSA PRIVATE KEY"))],
  ["a Pulumi token", `pul-${hex(40)}`],
  ["a PyPI token", `pypi-AgEIcHlwaS5vcmc${noise(150)}`],
  ["a Replicate token", `r8_${noise(37)}`],
  ["a RubyGems API key", `rubygems_${hex(48)}`],
  ["a SendGrid API key", `SG.${noise(22)}.${noise(43, 2)}`],
  ["a Sentry token", `sntryu_${hex(64)}`],
  ["a Shopify token", `shpat_${hex(32)}`],
  ["a Slack token", ["xoxb", "4821395706", "9182736450918", noise(24)].join("-")],
  ["a Slack webhook", `hooks.slack.com/services/T${upper(8)}/B${upper(10)}/${noise(24)}`],
  ["a Square credential", `sq0atp-${noise(22)}`],
  ["a Stripe live key", `sk_live_${noise(24)}`],
  ["a Stripe test key", `sk_test_${noise(24)}`],
  ["a Stripe webhook secret", `whsec_${noise(32)}`],
  ["a Supabase secret", `sbp_${hex(40)}`],
  ["a Tailscale key", `tskey-auth-${noise(12)}-${noise(32, 2)}`],
  ["a Tavily API key", `tvly-dev-${noise(32)}`],
  ["a Telegram bot token", `4821395706:AA${noise(33)}`],
  ["a Vercel token", `vcp_${noise(40)}`],
  ["an xAI API key", `xai-${noise(80)}`],
  ["a JSON web token", `eyJ${noise(30)}.eyJ${noise(60, 2)}.${noise(43, 3)}`],
];
