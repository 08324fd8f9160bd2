import Lean.Data.Json.FromToJson.Basic
import Lean.Data.Json.Parser
import Linefree
import Program.Lrat

/-! Reading certificates, as docs/format.md specifies them. The reader is lenient about
form. What it understood is checked, and then printed, so a misreading cannot pass unseen. -/

open Lean

inductive Failure where
  /-- The certificate does not establish its claim. -/
  | rejected (reason : String)
  /-- The file is no certificate, or is past a limit. -/
  | unreadable (reason : String)

abbrev Reading := ExceptT Failure IO

def orReject {α : Type} (result : Except String α) : Reading α :=
  .mk (pure (result.mapError .rejected))

def mostCells := 10000

/-- A certificate needs only ASCII. Zero bytes are dropped and other bytes become spaces, so this
reads UTF-16 and byte order marks too. -/
def readAscii (path : System.FilePath) : IO String := do
  let keep (text : String) (byte : UInt8) :=
    if byte = 0 then text else text.push (if byte < 128 then Char.ofUInt8 byte else ' ')
  return (← IO.FS.readBinFile path).foldl keep ""

def field (object : Json) (α : Type) [FromJson α] (key : String) : Reading α :=
  orReject ((object.getObjValAs? α key).mapError fun _ => s!"`{key}` is missing or malformed")

def decimal (text : String) : Reading Nat :=
  orReject (text.toNat?.elim (.error "a count must be a string of decimal digits") .ok)

structure Board where
  cells : Nat
  lines : List Line
  /-- If there is a name, the lines are those of `runs`. -/
  name : Option String := none

/-- The run, rows and columns of a spec that `runs` defines, such as `run4:6x7` or `8x8`. -/
def readSpec (spec : String) : Option (Nat × Nat × Nat) := do
  let plain := (spec.dropSuffix ",diagonals=all").copy
  let (run, sides) ← match plain.splitOn ":" with
    | [sides] => some (5, sides)
    | [family, sides] => do some (← (← family.dropPrefix? "run").toNat?, sides)
    | _ => none
  let [rows, cols] ← (sides.splitOn "x").mapM (·.toNat?) | none
  guard ([run, rows, cols].all fun number => 1 ≤ number && number ≤ mostCells)
  return (run, rows, cols)

/-- A board is named only by a spec that is defined here, and then it is built from that spec. -/
def readBoard (board : Json) : Reading Board := do
  let cells ← field board Nat "cells"
  if cells > mostCells then throw (.unreadable s!"too many cells: the limit is {mostCells}")
  let lines ← field board (List Line) "lines"
  orReject (need (lines.all (·.all (· < cells))) "a line leaves the board")
  let some (run, rows, cols) := (← field board (Option String) "spec").bind readSpec
    | return { cells, lines }
  unless cells == rows * cols && canonical lines == canonical (runs run rows cols) do
    throw (.rejected "the board is not that of its spec")
  return { cells, lines := runs run rows cols, name := s!"run{run}:{rows}x{cols}" }

def readWitnesses (board : Board) (claim : Json) : Reading (List Nat) := do
  let sets ← field claim (List (List Nat)) "witnesses"
  orReject (need (sets.all (·.all (· < board.cells))) "a witness leaves the board")
  return sets.map fun cells => union (cells.map (1 <<< ·))

def readFixed (claim : Json) : Reading (List (Nat × Bool)) := do
  let marked ← field claim (List Nat) "marked"
  let unmarked ← field claim (List Nat) "unmarked"
  orReject (need (!marked.any unmarked.contains) "a cell is both marked and unmarked")
  return marked.mergeSort.map (·, true) ++ unmarked.mergeSort.map (·, false)

/-- Only the LRAT file is read. The checker builds the CNF itself. -/
def readRefutation (folder : System.FilePath) (claim : Json) : Reading (Array Row) := do
  let stem ← field claim String "proof"
  let isPlain := stem.all fun (c : Char) => c.isAlphanum || "_.-".contains c
  orReject (need isPlain "the proof's stem must be a plain file name")
  let path := folder / s!"{stem}.lrat"
  orReject (need (← path.pathExists) s!"the side file {stem}.lrat is missing")
  orReject (readLrat (← readAscii path))

instance : FromJson Node where
  fromJson?
    | .arr #[scale, weights] => return .leaf (← fromJson? scale) (← fromJson? weights)
    | cell => return .fork (← fromJson? cell)

def readGroup (group : Json) : Reading (Group × List Node) :=
  return (⟨← field group _ "cells", ← field group _ "most"⟩, ← field group _ "proof")

/-- `order` is the hint for counting a table again. -/
def readCertificate (folder : System.FilePath) (board : Board) (order : List Nat) (claim : Json) :
    (kind : String) → Reading Certificate
  | "packing" => return .packing (← field claim _ "k") (← field claim _ "packing")
  | "bound" => do
    let groups ← (← field claim (List Json) "groups").mapM readGroup
    return .bound (← field claim _ "k") groups (← field claim _ "proof")
  | "at-least" => do
    let number ← decimal (← field claim _ "count")
    return .atLeast (← field claim _ "k") number (← readWitnesses board claim)
  | "count" => do
    let number ← decimal (← field claim _ "count")
    return .count (← readFixed claim) (← field claim _ "k") number (← readWitnesses board claim)
      (← field claim _ "order") (renumber (← readRefutation folder claim))
  | "table" => return .table (← (← field claim (List String) "counts").mapM decimal) order
  | _ => throw (.rejected "its kind is unknown")

def readDocument (path : System.FilePath) : Reading Json := do
  let .ok document := Json.parse (← readAscii path) | throw (.unreadable "it is not JSON")
  unless document.getObjValD "format" matches .str "linefree-certificate" do
    throw (.unreadable "it is no certificate")
  if (← field document Nat "version") == 3 then
    throw (.unreadable "it reads no certificate of version 3, the one with sums, quotas and weights")
  orReject (need ([1, 2].contains (← field document Nat "version")) "its version is unknown")
  return document
