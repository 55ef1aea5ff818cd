import { checkGraph, checkOutline, checkUses } from "../support/graph.ts";

Deno.test("powershell: the usual ways to dot-source or run a script", async () => {
  const idioms = [
    ". $PSScriptRoot\\..\\lib\\Util.ps1",
    '. "$PSScriptRoot/../LIB/util.ps1" -Quiet',
    '. "$($PSScriptRoot)\\..\\lib\\Util.ps1"',
    ". (Join-Path $PSScriptRoot '..\\lib\\Util.ps1')",
    '. (Join-Path -Path (Split-Path $PSScriptRoot -Parent) -ChildPath "lib/Util.ps1")',
    '$here = Split-Path -Parent $MyInvocation.MyCommand.Path\n. "$here\\..\\lib\\Util.ps1"',
    '. ($PSScriptRoot + "/../lib/Util.ps1")',
    ". ./lib/Util.ps1",
    "& ..\\lib\\Util.ps1 -Name x",
    "function Broken( {\n. $PSScriptRoot/../lib/Util.ps1",
  ];
  const scripts = Object.fromEntries(idioms.map((idiom, i) => [`bin/s${i}.ps1`, `${idiom}\n`]));
  await checkGraph(
    { ...scripts, "lib/Util.ps1": "", "bin/Util.ps1": "" },
    Object.keys(scripts).map((path) => `${path} -> lib/Util.ps1`),
  );
});

Deno.test("powershell: modules by path, folder and name; those installed elsewhere are no edges", () =>
  checkGraph(
    {
      "run.ps1": `
      #Requires -Modules Audit, Az.Storage
      using module ./types/Shapes.psm1
      using namespace System.IO
      Import-Module -Name "$PSScriptRoot/my modules/Net" -Prefix Old -Force
      import-module Log
      Import-Module Log -Scope Global
      Import-Module Pester -MinimumVersion 5.0
      Import-Module ./Gone.psm1
      # Import-Module Old
      <#
      . ./Old.psm1
      #>
      Write-Host "Import-Module Old"
      . { Get-Date }
      & $command`,
      "types/Shapes.psm1": "",
      "my modules/Net/Net.psd1": "@{}",
      "my modules/Net/Net.psm1": "",
      "src/Log/Log.psm1": "",
      "src/Audit/Audit.psd1": "@{}",
      "Old.psm1": "",
      "src/Global/Global.psm1": "",
    },
    [
      "types/Shapes.psm1",
      "my modules/Net/Net.psd1",
      "src/Log/Log.psm1",
      "src/Audit/Audit.psd1",
      "unresolved ./Gone.psm1",
    ]
      .map((to) => `run.ps1 -> ${to}`),
  ));

Deno.test("powershell: a manifest, and a module that loads its own folders", () =>
  checkGraph({
    "Shop/Shop.psd1": `
      @{
        RootModule = 'Shop.psm1'
        NestedModules = @(
          'parts\\Tax.psm1', # 'parts\\Old.psm1'
          'Native.dll'
        )
        RequiredModules = @(@{ ModuleName = 'Log'; ModuleVersion = '1.0' }, 'Pester')
        Description = 'parts\\Old.psm1'
      }`,
    "Shop/Shop.psm1": `
      $public = @(Get-ChildItem -Path $PSScriptRoot\\Public\\*.ps1 -ErrorAction SilentlyContinue)
      foreach ($file in $public) { . $file.FullName }`,
    "Shop/Public/Get-Cart.ps1": "",
    "Shop/Tests/Cart.Tests.ps1": "",
    "Shop/parts/Tax.psm1": "",
    "Shop/parts/Old.psm1": "",
    "Log/Log.psd1": "@{}",
  }, [
    "Shop/Shop.psd1 -> Shop/Shop.psm1",
    "Shop/Shop.psd1 -> Shop/parts/Tax.psm1",
    "Shop/Shop.psd1 -> Log/Log.psd1",
    "Shop/Shop.psm1 -> Shop/Public/Get-Cart.ps1",
  ]));

Deno.test("powershell: outline", () =>
  checkOutline(
    "a.psm1",
    `
    function Get-Cart {
      param($Id)
    }
    class Cart : Base {
      [int] Total() { return 1 }
    }
    enum Size { Small }`,
    ["function Get-Cart 1-3", "class Cart 4-6", "method Total 5-5", "enum Size 7-7"],
  ));

Deno.test("powershell: uses of a function, in any case and through a manifest", () =>
  checkUses(
    {
      "Shop.psd1": "@{ RootModule = 'Shop.psm1' }",
      "Shop.psm1": "function Get-Cart { 1 }",
      "a.ps1": "Import-Module ./Shop.psd1\nget-cart -Id 1\nGet-CartItem\n# Get-Cart\n",
      "b.ps1": "Get-Cart\n",
    },
    "Shop.psm1",
    "Get-Cart",
    ["a.ps1:2"],
  ));
