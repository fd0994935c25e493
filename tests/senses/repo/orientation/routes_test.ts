import { deepEqual } from "assert";
import { routesIn } from "../../../../senses/repo/orientation/routes/mod.ts";
import { languageOf } from "../../../../senses/repo/orientation/language.ts";
import { SourceFile } from "../../../../senses/repo/orientation/source/source_file.ts";
import { lines, orient } from "./orient.ts";

const CASES = [
  ["Express", "server.js", ["GET /a", "GET /b", "POST /b"], [
    'const express = require("express");',
    'app.get("/a", show); app.get("query parser fn"); axios.post("/out", body);',
    '/* app.get("/gone", show) */',
    'router.route("/b").get(list).post(add);',
  ]],
  ["NestJS", "a.ts", ["GET /cats", "POST /cats/:id"], ['@Controller("cats")', "@Get()", '@Post(":id")']],
  ["Next.js", "app/(shop)/api/[id]/route.ts", ["PUT /api/[id]"], ["export async function PUT() {}"]],
  ["SvelteKit", "src/routes/about/+page.svelte", ["GET /about"], ["<h1>About</h1>"]],
  ["Flask", "a.py", ["GET /auth/in", "POST /auth/in"], [
    "from flask import Blueprint",
    'bp = Blueprint("a", __name__, url_prefix="/auth")',
    '@bp.route("/in", methods=["GET", "POST"])',
    '"""@app.route("/docstring")"""',
  ]],
  ["FastAPI", "a.py", ["GET /items/{id}"], ["import fastapi", 'r = APIRouter(prefix="/items")', '@r.get("/{id}")']],
  ["Django", "urls.py", ["ANY /polls/"], ['urlpatterns = [path("polls/", view), path("x/", include("x"))]']],
  ["Spring", "A.java", ["GET /owners", "POST /owners/a", "POST /owners/b", "PUT /owners/c"], [
    '@RequestMapping("/owners")',
    "class A {",
    '@GetMapping @PostMapping({ "/a", "/b" })',
    '@RequestMapping(produces = "x", value = "/c", method = RequestMethod.PUT)',
  ]],
  ["Sinatra", "app.rb", ["GET /hi"], ["get '/hi' do", "# get '/gone' do"]],
  ["Rails", "config/routes.rb", ["GET /", "GET /admin/posts/:id", "POST /admin/posts/:id/pin", "GET /up"], [
    '  root "home#index"',
    "  namespace :admin do",
    "    resources :posts, only: [:show] do",
    "      member do",
    "        post :pin",
    "      end",
    "    end",
    "  end",
    '  get "up" => "health#show"',
  ]],
  ["Laravel", "routes/web.php", ["POST /login"], ["Route::post('login', $handler);"]],
  ["Symfony", "A.php", ["GET /blog/{id}"], ["#[Route('/blog')]", "class A {", "#[Route('/{id}', methods: ['GET'])]"]],
  ["Gin", "a.go", ["GET /v1/ping"], ['import "one/gin-gonic/gin"', 'v1 := r.Group("/v1")', 'v1.GET("/ping", ping)']],
  ["net/http", "a.go", ["POST /a"], ['import "net/http"', 'mux.HandleFunc("POST /a", a)', 'client.Post("/b", b)']],
  ["axum", "a.rs", ["GET /", "POST /", "PUT /b"], [
    '.route("/", get(a).post(b)).route("/b", put(c));',
    "#[cfg(test)]",
    'mod tests { r.route("/test", get(a)); }',
  ]],
  ["Actix Web", "a.rs", ["GET /hey"], ['#[get("/hey")]']],
  ["ASP.NET Core", "A.cs", ["GET /health", "GET /api/Pets/{id}"], [
    'app.MapGet("/health", check);',
    '[Route("api/[controller]")] class PetsController {',
    '[HttpGet("{id}")]',
  ]],
];

for (const [framework, path, expected, code] of CASES) {
  Deno.test(`the routes of ${framework} are found`, () => {
    const routes = routesIn(new SourceFile(path, languageOf(path), lines(...code)));
    deepEqual(routes.map((route) => `${route.method} ${route.path}`), expected);
    deepEqual([...new Set(routes.map((route) => route.framework))], [framework]);
  });
}

Deno.test("a route cites its line, and those of tests and examples are left out", async () => {
  const code = lines("/*", " * A server.", " */", 'app.get("/a", show);');
  const { codeMap } = await orient({ "src/a.js": code, "test/a.js": code, "examples/a.js": code });
  deepEqual(codeMap.routes.map(({ file, line }) => [file, line]), [["src/a.js", 4]]);
});
