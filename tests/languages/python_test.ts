import assert from "node:assert/strict";
import { join } from "node:path";
import { openIndex, openWorkspace } from "../../src/review/open_project.ts";
import { writeFiles } from "../support/files.ts";
import { checkGraph, checkOutline, checkUses, project } from "../support/graph.ts";

Deno.test("python: relative imports, and `from p import x` to the module x or else to p", () =>
  checkGraph({
    "shop/__init__.py": "VERSION = 1",
    "shop/price.py": "",
    "shop/tax.py": "",
    "shop/unused.py": "",
    "shop/web/__init__.py": "",
    "shop/web/forms.py": "from shop import price as p",
    "shop/web/views.py": `
      from . import forms
      from .. import (VERSION,  # unused
          tax)
      from .gone import a, b
      # from .. import unused
      HELP = """
      import shop.unused
      """
      def show():
          from ..price import total`,
  }, [
    "shop/web/forms.py -> shop/price.py",
    "shop/web/views.py -> shop/web/forms.py",
    "shop/web/views.py -> shop/__init__.py",
    "shop/web/views.py -> shop/tax.py",
    "shop/web/views.py -> shop/price.py",
    "shop/web/views.py -> unresolved .gone",
  ]));

Deno.test("python: a blank line inside an import or a string does not end the search for imports", () =>
  checkGraph({
    "a.py": "",
    "b.py": "",
    "spaced.py": "from . import (a,\n\n    b)\n\nx = 1\n",
    "quoted.py": 'import a\n\nHELP = """\nimport b\n\nand more"""\n',
    "late.py": 'x = 1\n\ndef load():\n    return import_module("b")\n\ny = 2\n',
  }, ["spaced.py -> a.py", "spaced.py -> b.py", "quoted.py -> a.py", "late.py -> b.py"]));

Deno.test("python: src layouts, declared roots, and the other distributions of a workspace", () =>
  checkGraph({
    "api/pyproject.toml": "",
    "api/src/api/__init__.py": "import core.money, twice",
    "api/tests/test_api.py": "import api\nimport api.gone\nimport requests\nimport helpers",
    "api/tests/helpers.py": "",
    "core/pyproject.toml": `[tool.setuptools.packages.find]\nwhere = ["python"]`,
    "core/python/core/__init__.py": "",
    "core/python/core/money.py": "",
    "core/twice.py": "",
    "other/setup.cfg": "",
    "other/twice.py": "",
  }, [
    "api/src/api/__init__.py -> core/python/core/money.py",
    "api/src/api/__init__.py -> unresolved twice",
    "api/tests/test_api.py -> api/src/api/__init__.py",
    "api/tests/test_api.py -> api/tests/helpers.py",
    "api/tests/test_api.py -> unresolved api.gone",
  ]));

Deno.test("python: a namespace package spans roots, and a folder of data is no module", () =>
  checkGraph({
    "src/acme/web/app.py": "from acme.db import engine\nfrom acme.web import routes\nimport acme\nimport yaml",
    "src/acme/web/routes.py": "",
    "db/pyproject.toml": "",
    "db/acme/db/engine.py": "",
    "yaml/settings.yml": "",
  }, ["src/acme/web/app.py -> db/acme/db/engine.py", "src/acme/web/app.py -> src/acme/web/routes.py"]));

Deno.test("python: a sibling named like the standard library or a dependency is not what an absolute import means", () =>
  checkGraph({
    "app/__init__.py": "",
    "app/json.py": "",
    "app/redis.py": "",
    "app/main.py": "import json, redis, types\nfrom os import path",
    "app/own.py": "from . import json",
    "types.py": "",
    "tools/queue.py": "",
    "tools/run.py": "import queue",
    "email/__init__.py": "from email import utils",
    "email/utils.py": "",
  }, ["app/own.py -> app/json.py", "email/__init__.py -> email/utils.py"]));

Deno.test("python: scripts, stubs, import_module and files that do not parse", () =>
  checkGraph({
    "bin/run": `#!/usr/bin/env python3\nimport importlib\nimportlib.import_module("a")\n# import_module("b")`,
    "a.py": "def broken(:\n    x = [1,\nfrom b import c\nimport fast\n",
    "b.py": "",
    "b.pyi": "",
    "c.py": "",
    "fast.pyi": "",
  }, ["bin/run -> a.py", "a.py -> b.py", "a.py -> fast.pyi"]));

Deno.test("python: a workspace that is itself the package knows its own name", async () => {
  const { dir, services } = project({});
  writeFiles(dir, {
    "shop/__init__.py": "",
    "shop/a.py": "from shop import b\nfrom other import c",
    "shop/b.py": "",
    "shop/c.py": "",
  });
  const { edges } = await openIndex(services, openWorkspace(services, join(dir, "shop"))).graph();
  assert.deepEqual(edges["a.py"], ["b.py"]);
});

Deno.test("python: outline", () =>
  checkOutline(
    "a.py",
    `
    LIMIT = 3
    @dataclass
    class Cart:
        @property
        def total(self):
            def add(a): return a
    async def pay():
        local = 1`,
    ["variable LIMIT 1-1", "class Cart 2-6", "method total 4-6", "function add 6-6", "function pay 7-8"],
  ));

Deno.test("python: uses through re-exports, aliases and modules", () =>
  checkUses(
    {
      "shop/__init__.py": "from .price import total as amount",
      "shop/price.py": "def total(): pass",
      "a.py": "from shop import amount as cost\ncost()\ntotal()",
      "b.py": "import shop.price\nshop.price.total()\nother.total()\n# shop.price.total()",
      "c.py": "from shop.price import *\nshow(total=1)\ntotal()",
      "d.py": "from shop import price as p\np.total()",
    },
    "shop/price.py",
    "total",
    ["a.py:2", "b.py:2", "c.py:3", "d.py:2", "shop/__init__.py:1"],
  ));
