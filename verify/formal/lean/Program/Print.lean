import Lean.Data.Json.Printer
import Program.Read

/-! Printing what was shown, as one JSON object. Counts are decimal strings. -/

open Lean

def cellsWith (mark : Bool) (fixed : List (Nat × Bool)) : List Nat :=
  (fixed.filter (·.2 == mark)).map (·.1)

def condition (fixed : List (Nat × Bool)) : String :=
  s!"among the sets with {cellsWith true fixed} marked and {cellsWith false fixed} unmarked"

def Claim.statement : Claim → String
  | .atLeast k number => s!"F({k}) >= {number}"
  | .exactly [] k number => s!"F({k}) = {number}"
  | .exactly fixed k number => s!"{condition fixed}, {number} sets of size {k} are line-free"
  | .noneFrom k => s!"F(k) = 0 for every k >= {k}"
  | .table [] counts => s!"every F(k), {counts.sum} sets in all"
  | .table fixed counts => s!"{condition fixed}, {counts.sum} are line-free"

def fixedFields (fixed : List (Nat × Bool)) : List (String × Json) :=
  [("marked", toJson (cellsWith true fixed)), ("unmarked", toJson (cellsWith false fixed))]

def Claim.fields : Claim → List (String × Json)
  | .atLeast k number => [("k", toJson k), ("count", toString number)]
  | .exactly fixed k number => [("k", toJson k), ("count", toString number)] ++ fixedFields fixed
  | .noneFrom k => [("k", toJson k), ("count", "0")]
  | .table fixed counts => [("counts", toJson (counts.map toString))] ++ fixedFields fixed

def accepted (kind : String) (board : Board) (claim : Claim) : Json :=
  .mkObj <| claim.fields ++ [
    ("outcome", .str "accepted"),
    ("kind", .str kind),
    ("statement", .str claim.statement),
    ("spec", toJson board.name),
    ("cells", toJson board.cells),
    ("lines", toJson board.lines)]

def Failure.json : Failure → Json
  | .rejected reason => .mkObj [("outcome", "rejected"), ("reason", reason)]
  | .unreadable reason => .mkObj [("outcome", "unreadable"), ("reason", reason)]

def Failure.status : Failure → UInt8
  | .rejected _ => 1
  | .unreadable _ => 2
