import assert from "node:assert/strict";
import * as fc from "fast-check";
import { plainKind } from "../../src/languages/plain/kinds.ts";
import { plainOutline } from "../../src/languages/plain/outline.ts";
import { dedent } from "../support/graph.ts";

/** By path: a text, and its outline. */
const CASES = {
  "Cart.swift": [
    `
    import Foundation
    // func commented() {
    public final class Cart: Base {
        private(set) var items: [Item] = []
        @discardableResult public func add(
            _ item: Item
        ) -> Int {
            let brace = "}"
    #if DEBUG
            if item.isFree {
                log(item)
            }
    #endif
            return 1
        }
        class func make() -> Cart { Cart() }
    }`,
    ["block Cart 3-17", "field items 4-4", "function add 5-15", "function make 16-16"],
  ],
  "Price.scala": [
    `
    object Price:
      val rate = 2
      def total(n: Int): Int =
        val local = n
        local * rate

      case class Line(n: Int)`,
    ["block Price 1-7", "field rate 2-2", "function total 3-5", "block Line 7-7"],
  ],
  "cart.dart": [
    `
    class Cart
    {
      final int size;
      Future<void> save(String to) async {
        await write(to);
      }
      int get count => 1;
    }`,
    ["block Cart 1-8", "field size 3-3", "function save 4-6", "function count 7-7"],
  ],
  "cart.lua": [
    `
    local M = {}
    --[[ function M.old()
    end ]]
    function M.add(a)
      if a then
        return 1
      end
    end
    M.drop = function(a)
      return a
    end
    register(M)`,
    ["field M 1-1", "function add 4-8", "function drop 9-11"],
  ],
  "cart.ex": [
    `
    defmodule Shop.Cart do
      @doc """
      def example(a) do
      """
      def add(cart) do
        cart
      rescue
        _ -> nil
      end
      defp empty?(cart), do: cart == []
    end`,
    ["block Cart 1-11", "function add 5-9", "function empty 10-10"],
  ],
  "main.tf": [
    `
    variable "bucket_name" {
      type = string # a { in a comment
    }
    resource "aws_s3_bucket" "logs" {
    bucket = var.bucket_name
    }`,
    ["block bucket_name 1-3", "field type 2-2", "block logs 4-6", "field bucket 5-5"],
  ],
  "schema.sql": [
    `
    CREATE TABLE IF NOT EXISTS public."orders" (
      "total" INTEGER NOT NULL, -- in cents )
      PRIMARY KEY (id)
    );
    ALTER TABLE orders
    DROP COLUMN note;
    create or replace function tax(n int) returns int as $$
    begin
    return n;
    end;
    $$ language plpgsql;
    SELECT 1;`,
    ["block orders 1-4", "field total 2-2", "block orders 5-6", "field note 6-6", "function tax 7-11"],
  ],
  "schema.prisma": [
    `
    model Booking {
      id     Int @id @default(1)
      /// paid Boolean
      type   String?
      @@index([id])
    }
    enum Status {
      OPEN
    }`,
    ["block Booking 1-6", "field id 2-2", "field type 4-4", "block Status 7-9", "field OPEN 8-8"],
  ],
  "shop.proto": [
    `
    syntax = "proto3";
    package shop;
    message Order {
      repeated string item_ids = 1;
      map<string, int32> counts = 2;
    }
    service Shop {
      rpc PlaceOrder (Order) returns (Order);
    }`,
    ["block Order 3-6", "field item_ids 4-4", "field counts 5-5", "block Shop 7-9", "function PlaceOrder 8-8"],
  ],
  "shop.graphql": [
    `
    type Order implements Node {
      # old: Int
      total: Int!
      items(first: Int): [Item]
    }`,
    ["block Order 1-5", "field total 3-3", "function items 4-4"],
  ],
  "deploy.yaml": [
    `
    server:
      max-retries: 3 # it's few
      hosts:
      - name: a
      - b
    end: true`,
    ["block server 1-5", "field max-retries 2-2", "block hosts 3-5", "field name 4-4", "field end 6-6"],
  ],
  "app.json": [
    `
    {
      "limits": {
        "url": "http://a/{"
      },
      "debug": true
    }`,
    ["block { … 1-6", "block limits 2-4", "field url 3-3", "field debug 5-5"],
  ],
  "app.toml": [
    `
    [server]
    port = 80

    [client.retry]
    times = 2`,
    ["block server 1-2", "field port 2-2", "block client.retry 4-5", "field times 5-5"],
  ],
  "page.html": [
    `
    <ul>
      <li>a (</li>
    </ul>
    <p>b )</p>`,
    ["block <ul> … 1-3"],
  ],
  "notes.md": ["def add(a):\n  b\n", []],
};

for (const [path, [text, expected]] of Object.entries(CASES)) {
  Deno.test(`the blocks of ${path}, with either line end`, () => {
    for (const saved of [dedent(text), dedent(text).replaceAll("\n", "\r\n")]) {
      const outline = plainOutline(path, saved);
      assert.deepEqual(outline.map((each) => `${each.kind} ${each.name} ${each.startLine}-${each.endLine}`), expected);
    }
  });
}

Deno.test("an unknown extension is code, and prose and assets are nothing", () => {
  const paths = ["a.swift", "a.unheard", "Makefile", "a.proto", "a.YML", ".env.example", "a.md", "a.png", "LICENSE"];
  const kinds = ["code", "code", "code", "schema", "config", "config", undefined, undefined, undefined];
  assert.deepEqual(paths.map(plainKind), kinds);
});

Deno.test("blocks of any text lie within it, in order, and nest", () => {
  const pieces = ["{", "}", "(", ")", "\n", "\n", "\n  ", '"', "'", "/*", "#", "def a", "b:", "end", "$$", ";", "[c]"];
  const texts = fc.array(fc.constantFrom(...pieces), { maxLength: 40 }).map((parts) => parts.join(""));
  const nests = (path, text) => {
    const outline = plainOutline(path, text);
    for (const [index, { startLine, endLine }] of outline.entries()) {
      assert.ok(1 <= startLine && startLine <= endLine && endLine <= text.split("\n").length);
      for (const later of outline.slice(index + 1)) {
        assert.ok(later.startLine > startLine && (later.startLine > endLine || later.endLine <= endLine));
      }
    }
  };
  fc.assert(fc.property(fc.constantFrom(...Object.keys(CASES)), texts, nests), { seed: 1, numRuns: 500 });
});
