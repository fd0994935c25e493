import { type CitedDocument, present } from "../../fact.ts";
import type { Candidate } from "../../projects/project.ts";
import type { Site } from "../../projects/site.ts";
import type { Metadata } from "./metadata.ts";

export interface PythonProject {
  site: Site;
  manager: string;
  pyproject?: CitedDocument;
  files: Metadata[];
}

const VIRTUAL_ENVIRONMENT = "python3 -m venv .venv && . .venv/bin/activate";
const DEVELOPMENT_NAMES = ["test", "tests", "testing", "dev"];
const PLAIN_PROGRAM = /^(\w[\w.-]{0,40}) ?=/;

const INSTALLS: Record<string, string> = {
  uv: "uv sync",
  poetry: "poetry install",
  pdm: "pdm install",
  pipenv: "pipenv install --dev",
};

export function pythonCandidates(project: PythonProject): Candidate[] {
  const { site, manager, pyproject, files } = project;
  const at = `${files[0].path}:1`;
  const declared = new Set(files.flatMap((file) => [...file.dependencies, ...file.tools]).map(({ value }) => value));
  const settingsOf = (tool: string, ...names: string[]): string | undefined =>
    pyproject?.get("tool", tool) === undefined ? site.files(names)[0]?.at : pyproject.at("tool", tool);
  const run = (command: string): string => manager === "pip" ? command : `${manager} run ${command}`;
  const runTool = (tool: string, rest = ""): string =>
    manager === "uv" && !declared.has(tool) ? `uv run --with ${tool} ${tool}${rest}` : run(tool + rest);

  const [django] = site.files(["manage.py"]);
  const hasTests = site.hasFolder("tests") || site.hasFolder("test") || declared.has("pytest");
  const pytest = settingsOf("pytest", "pytest.ini", "conftest.py") ?? (hasTests && !django ? at : undefined);
  const tox = settingsOf("tox", "tox.ini", "tox.toml");
  const ruff = settingsOf("ruff", "ruff.toml", ".ruff.toml");
  const flake8 = settingsOf("flake8", ".flake8");
  const tools = present([pytest && "pytest", tox && "tox", ruff ? "ruff" : flake8 && "flake8"]);
  const [program] = files.flatMap((file) => file.programs).filter(({ value }) => PLAIN_PROGRAM.test(value));
  const [script] = site.files(["main.py", "app.py"]);

  return present<Candidate>([
    manager === "pip"
      ? { task: "install", command: pipInstall(project, tools), at }
      : { task: "install", command: INSTALLS[manager], at, inCi: new RegExp(`^${manager} (sync|install)\\b`) },
    pyproject?.get("build-system") !== undefined && ["uv", "poetry", "pdm"].includes(manager) &&
    { task: "build", command: `${manager} build`, at: pyproject.at("build-system") },
    manager === "pip" && files.some((file) => file.isPackage) &&
    { task: "build", command: "pip wheel --no-deps .", at },
    pytest && {
      task: "test",
      command: manager === "pip" ? "python -m pytest" : runTool("pytest"),
      at: pytest,
      inCi: calls("pytest"),
    },
    django && { task: "test", command: run("python manage.py test"), at: django.at, inCi: /\bmanage\.py test\b/ },
    tox && { task: "test", command: "uvx tox -e py", at: tox, inCi: /^uvx (\S+ )*tox( |$)/, onlyInCi: true },
    tox && { task: "test", command: runTool("tox", " -e py"), at: tox, inCi: calls("tox") },
    { task: "test", command: run("python -m unittest"), at, inCi: calls("unittest"), onlyInCi: true },
    ruff && { task: "lint", command: runTool("ruff", " check"), at: ruff, inCi: calls("ruff") },
    flake8 && { task: "lint", command: runTool("flake8"), at: flake8, inCi: calls("flake8") },
    django && { task: "run", command: run("python manage.py runserver"), at: django.at },
    program && { task: "run", command: run(PLAIN_PROGRAM.exec(program.value)![1]), at: program.at },
    script && { task: "run", command: run(`python ${site.word(script.value)}`), at: script.at },
  ]);
}

/** Recognises a tool that is called by name, as a module, or through a package manager. */
function calls(tool: string): RegExp {
  return new RegExp(`^(\\w+ run (\\S+ )*)?((python[\\d.]*|coverage run) -m )?${tool}( |$)`);
}

/** Many systems refuse pip outside a virtual environment. The tools are those that the other commands call. */
function pipInstall({ site, pyproject, files }: PythonProject, tools: readonly string[]): string {
  const extra = DEVELOPMENT_NAMES.find((name) => pyproject?.get("project", "optional-dependencies", name));
  const lists = site.files([
    "requirements.txt",
    ...DEVELOPMENT_NAMES.flatMap((name) => [`requirements-${name}.txt`, `${name}-requirements.txt`]),
  ]);
  const wanted = [
    ...(files.some((file) => file.isPackage) ? [extra ? `-e '.[${extra}]'` : "-e ."] : []),
    ...lists.map(({ value }) => `-r ${site.word(value)}`),
    ...tools,
  ];
  return wanted.length > 0 ? `${VIRTUAL_ENVIRONMENT} && pip install ${wanted.join(" ")}` : VIRTUAL_ENVIRONMENT;
}
