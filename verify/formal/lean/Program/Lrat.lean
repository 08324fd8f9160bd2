import Std.Data.HashMap.Basic
import Std.Tactic.BVDecide.LRAT.Actions

/-! Reading an LRAT proof. Nothing here is trusted: a misread proof can only fail to check. -/

open Std.Tactic.BVDecide.LRAT

inductive Row where
  | step (id : Nat) (literals : Array Int) (hints : Array Nat)
  | deletion (ids : Array Nat)

/-- The words of a row that is not blank and no comment. -/
def readRow (words : List String.Slice) : Option Row := do
  let id :: rest := words | none
  guard (rest.getLast?.bind (·.toInt?) == some 0)
  let naturals (words : List String.Slice) := words.toArray.mapM (·.toNat?)
  if rest.head? == some "d".toSlice then
    return .deletion (← naturals rest.tail.dropLast)
  let (literals, _ :: hints) := rest.dropLast.span (·.toInt? != some 0) | none
  return .step (← id.toNat?) (← literals.toArray.mapM (·.toInt?)) (← naturals hints)

/-- The rows up to the first step with no literals. -/
def readLrat (text : String) : Except String (Array Row) := do
  let mut rows := #[]
  for line in text.split (fun c => c == '\n' || c == '\r') do
    let words := (line.split fun (c : Char) => c ≤ ' ').toList.filter (!·.isEmpty)
    if words.isEmpty || words.head? == some "c".toSlice then continue
    let some row := readRow words | throw "a row of the LRAT proof is no step and no deletion"
    rows := rows.push row
    if row matches .step _ #[] _ then return rows
  throw "the LRAT proof ends before the empty clause"

/-- Lean's checker numbers the steps itself, one after another, and passes over a step that has a
variable both ways or an unknown variable. So the ids are translated, the first kind of step is
left out, and unknown variables are dropped. Neither can help to refute the CNF. -/
def renumber (rows : Array Row) (cnf : Std.Sat.CNF Nat) : Array IntAction := Id.run do
  let variables := cnf.numLiterals
  let mut last := cnf.clauses.size
  let mut numbers : Std.HashMap Nat Nat := .ofList ((List.range' 1 last).map fun id => (id, id))
  let mut actions := #[]
  for row in rows do
    match row with
    | .deletion ids =>
      actions := actions.push (.del (ids.filterMap (numbers[·]?)))
      numbers := ids.foldl (·.erase ·) numbers
    | .step id literals hints =>
      if literals.any fun literal => literals.contains (-literal) then continue
      let literals := literals.filter (·.natAbs ≤ variables)
      let hints := hints.filterMap (numbers[·]?)
      last := last + 1
      numbers := numbers.insert id last
      let action := if literals.isEmpty then .addEmpty last hints else .addRup last literals hints
      actions := actions.push action
  return actions
