import Linefree.Check.Bound
import Linefree.Check.Count
import Linefree.Check.Packing
import Linefree.Sweep

/-! The checker: from a certificate of any kind to a claim that holds. -/

/-- A certificate without its board. A witness is a set of marks, as in the definition of F. -/
inductive Certificate where
  | atLeast (k count : Nat) (witnesses : List Nat)
  | packing (k : Nat) (packing : List Line)
  | bound (k : Nat) (groups : List (Group × List Node)) (proof : List Node)
  | count (fixed : List (Nat × Bool)) (k count : Nat) (witnesses order : List Nat)
    (refutation : Std.Sat.CNF Nat → Array Std.Tactic.BVDecide.LRAT.IntAction)
  | table (counts order : List Nat)

def Certificate.claim : Certificate → Claim
  | .atLeast k number _ => .atLeast k number
  | .packing k _ | .bound k _ _ => .noneFrom k
  | .count fixed k number _ _ _ => .exactly fixed k number
  | .table counts _ => .table [] counts

/-- The lines as proofs number them: each ascending, none twice, and in lexicographic order. -/
def canonical (lines : List Line) : List Line :=
  (Std.HashSet.ofList (lines.map (·.mergeSort))).toList.mergeSort

theorem lineFree_canonical (lines : List Line) : lineFree (canonical lines) = lineFree lines := by
  funext s
  rw [Bool.eq_iff_iff]
  simp [lineFree, canonical]

def check (n : Nat) (lines : List Line) (certificate : Certificate) : Except String Unit :=
  let lines := canonical lines
  match certificate with
  | .atLeast k number witnesses => checkWitnesses [] n lines k number witnesses
  | .packing k packing => checkPacking n lines k (packing.map (·.mergeSort))
  | .bound k groups proof => checkBound n lines k groups proof
  | .count fixed k number witnesses order refutation =>
    checkCount fixed n lines k number witnesses order refutation
  | .table counts order =>
    need (count [] n lines order == some counts) "counting again gives another table"

theorem holds_canonical (n : Nat) (lines : List Line) (claim : Claim) :
    claim.Holds n (canonical lines) ↔ claim.Holds n lines := by
  unfold Claim.Holds F Fwith
  rw [lineFree_canonical]

/-- Whatever certificate the checker accepts, its claim is true. -/
theorem check_sound {n lines certificate} (h : check n lines certificate = .ok ()) :
    certificate.claim.Holds n lines := by
  rw [← holds_canonical]
  cases certificate with
  | atLeast => simpa only [Certificate.claim, Claim.Holds, Fwith_nil] using checkWitnesses_sound h
  | packing => exact checkPacking_sound h
  | bound => exact checkBound_sound h
  | count => exact checkCount_sound h
  | table => exact count_sound (eq_of_beq (need_ok.mp h))
